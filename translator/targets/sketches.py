"""Reads an Arduino sketch as the IDE builds it: Arduino.h, the tabs in order, and a prototype for each function.

void loop() { blink(); } void blink() {}   ->   void loop(); void blink(); void loop() { blink(); } void blink() {}
"""

from collections.abc import Iterator
from pathlib import Path

from ..frontend.program import Program
from ..resources import RUNTIME
from ..syntax.tokens import Token

SUFFIX = ".ino"
_NO_PROTOTYPE = {b"template", b"class", b"struct", b"union", b"enum", b"namespace", b"operator"}


def _tabs(path: str) -> list[str]:
    """The file that is named after its folder comes first. Without one, each file is a sketch of its own."""
    folder = Path(path).parent
    first = folder / f"{folder.name}{SUFFIX}"
    others = sorted(each for each in folder.glob(f"*{SUFFIX}") if each != first)
    return [str(each) for each in (first, *others)] if first.exists() else [path]


def ends_sketch(path: str) -> bool:
    """The last tab is the unit, and the others are included before it."""
    return path.endswith(SUFFIX) and _tabs(path)[-1] == path


def parse_arguments(path: str) -> list[str]:
    before = [str(RUNTIME / "dethrow/port/sketch.h"), *_tabs(path)[:-1]] if path.endswith(SUFFIX) else []
    return [word for each in before for word in ("-include", each)]


def with_prototypes(program: Program) -> dict[str, bytes]:
    """The new text of the tab that has the first function. Every line keeps its number."""
    heads = [(tab, head) for tab in _tabs(program.path) for head in _heads(program.source(tab).code.tokens)]
    if not heads:
        return {}
    tab, start = heads[0][0], heads[0][1][0].start
    prototypes = b"".join(_on_one_line(head) + b"; " for _, head in heads)
    return {tab: program.text(tab)[:start] + prototypes + program.text(tab)[start:]}


def _heads(tokens: list[Token]) -> Iterator[list[Token]]:
    """What stands before the body of each plain function of the global namespace."""
    start = index = 0
    while index < len(tokens):
        token = tokens[index]
        if token.text == b"{" and _is_plain_function(tokens[start:index]):
            yield tokens[start:index]
        index = (token.partner if token.text == b"{" and token.partner else token).index + 1
        if token.text in (b"{", b";"):
            start = index


def _is_plain_function(head: list[Token]) -> bool:
    words = [token.text for token in head]
    # `ISR(vector)` has no return type, and is a macro. A default argument may be given only once.
    opener = words.index(b"(") if b"(" in words else 0
    is_qualified = words[opener - 2 : opener - 1] == [b"::"]
    return opener >= 2 and not is_qualified and b"=" not in words and _NO_PROTOTYPE.isdisjoint(words[:opener])


def _on_one_line(head: list[Token]) -> bytes:
    apart = (token is not head[0] and token.previous is not None and token.previous.end < token.start for token in head)
    return b"".join(b" " * is_apart + token.text for is_apart, token in zip(apart, head, strict=True))
