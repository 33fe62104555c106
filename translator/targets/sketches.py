"""Reads an Arduino sketch as the IDE builds it: Arduino.h, the tabs in order, and a prototype for each function.

void loop() { blink(); } void blink() {}   ->   void loop(); void blink(); void loop() { blink(); } void blink() {}
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from ..resources import RUNTIME

# The project layer loads libclang only if there is something to parse.
if TYPE_CHECKING:
    from ..frontend.program import Program
    from ..syntax.tokens import Token

SUFFIX = ".ino"
_NO_PROTOTYPE = {b"=", b"class", b"struct", b"union", b"enum", b"namespace", b"operator"}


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
    """The new text of the tab where the IDE would declare the functions. Every line keeps its number."""
    tabs = _tabs(program.path) if program.path.endswith(SUFFIX) else []
    found = [each for tab in tabs for each in _declarations(program.source(tab).code.tokens)]
    declared = {tuple(_words(head)) for head, has_body in found if not has_body}
    functions = [head for head, has_body in found if has_body and _name(head)]
    missing = [head for head in functions if tuple(_words(head)) not in declared and b"=" not in _words(head)]
    if not missing:
        return {}
    # A variable's initializer may name a function before the first one is defined.
    names = set(map(_name, missing))
    first = next(head[0] for head, _ in found if head is functions[0] or _passes_one_of(names, head))
    tab, prototypes = first.run.source.path, b"".join(_on_one_line(head) + b"; " for head in missing)
    return {tab: program.text(tab)[: first.start] + prototypes + program.text(tab)[first.start :]}


def _declarations(tokens: list[Token]) -> Iterator[tuple[list[Token], bool]]:
    """Those of the global namespace, each up to its semicolon or its first brace, and whether it has a brace."""
    start = index = 0
    while index < len(tokens):
        token = tokens[index]
        ends = token.text in (b"{", b";")
        if ends and index > start:
            yield tokens[start:index], token.text == b"{"
        index = (token.partner if token.text in (b"{", b"(") and token.partner else token).index + 1
        if ends:
            start = index


def _words(head: list[Token]) -> list[bytes]:
    return [token.text for token in head]


def _name(head: list[Token]) -> bytes | None:
    """Of a plain function. `ISR(vector)` has no return type, and is a macro."""
    words = _words(head)
    if words[0] == b"template" and b">" in words:
        words = words[words.index(b">") + 1 :]
    opener = words.index(b"(") if b"(" in words else 0
    is_plain = opener >= 2 and words[opener - 2] != b"::" and _NO_PROTOTYPE.isdisjoint(words[:opener])
    return words[opener - 1] if is_plain else None


def _passes_one_of(names: set[bytes | None], head: list[Token]) -> bool:
    return any(token.text in names and not token.followed_by(b"(") for token in head)


def _on_one_line(head: list[Token]) -> bytes:
    apart = (token is not head[0] and token.previous is not None and token.previous.end < token.start for token in head)
    return b"".join(b" " * is_apart + token.text for is_apart, token in zip(apart, head, strict=True))
