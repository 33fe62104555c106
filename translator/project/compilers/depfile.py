"""The Make syntax in which compilers list the files that they read."""

import re
from collections.abc import Iterable

_WORD = re.compile(r"(?:\\[ \t#]|\S)+")


def read_depfile(text: str) -> tuple[str, list[str]]:
    """The first rule's targets as they are written, and its prerequisites."""
    targets, *rest = re.split(r":(?:\s|$)", text.replace("\\\n", " ").partition("\n")[0], maxsplit=1)
    return targets, [re.sub(r"\\([ \t#])", r"\1", word).replace("$$", "$") for word in _WORD.findall("".join(rest))]


def spell_depfile(targets: str, paths: Iterable[str], *, with_phony_rules: bool) -> str:
    words = [re.sub(r"([ \t#])", r"\\\1", path).replace("$", "$$") for path in paths]
    phony = [f"{word}:\n" for word in words[1:]] if with_phony_rules else []
    return "".join([" \\\n ".join([f"{targets}:", *words]), "\n", *phony])
