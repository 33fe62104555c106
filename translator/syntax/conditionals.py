"""Rewrites #if lines, so that a parse takes given branches. Every byte keeps its offset."""

import re
from collections.abc import Collection

from .source import CONDITIONALS, Directive, Source


def taking_branches(source: Source, lines: Collection[int]) -> bytes:
    """The text in which those lines, which the preprocessor left out, are active."""
    text = bytearray(source.text)
    for line in lines:
        for *refused, taken in chains_around(source, line):
            if not source.is_active(taken.end):
                for directive in refused:
                    _decide(text, directive, False)
                _decide(text, taken, True)
    return bytes(text)


def chains_around(source: Source, line: int) -> list[list[Directive]]:
    """For each conditional around the line, its directives from the #if to the one whose branch holds the line."""
    chains: list[list[Directive]] = []
    for directive in (each for each in source.directives if each.name in CONDITIONALS):
        if source.line_and_column(directive.start)[0] >= line:
            break
        if directive.name.startswith(b"if"):
            chains.append([directive])
        elif directive.name == b"endif":
            chains.pop()
        else:
            chains[-1].append(directive)
    return chains


def _decide(text: bytearray, directive: Directive, is_taken: bool) -> None:
    if directive.name != b"else":
        head = b"#%s %d" % (b"if" if directive.name.startswith(b"if") else b"elif", is_taken)
        rest = slice(directive.start + len(head), directive.end)
        text[directive.start : directive.end] = head + re.sub(rb"[^\r\n]", b" ", text[rest])
