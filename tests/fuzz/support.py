"""Picks the pieces of support.txt that a program names, so that no program carries more than it needs."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Piece:
    names: frozenset[str]
    code: str


@cache
def pieces() -> tuple[Piece, ...]:
    text = Path(__file__).with_name("support.txt").read_text()
    _, *sections = re.split(r"^--- (.*)\n", text, flags=re.M)
    return tuple(
        Piece(frozenset(names.split()), code.strip()) for names, code in zip(sections[::2], sections[1::2], strict=True)
    )


def support_for(code: str) -> str:
    words, needed = set(re.findall(r"\w+", code)), []
    for piece in reversed(pieces()):
        if piece.names & words:
            needed.append(piece.code)
            words.update(re.findall(r"\w+", piece.code))
    return "".join(f"{code}\n" for code in reversed(needed))
