"""Reads a compiler's preprocessed output."""

import os
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ... import resources

AS_NATIVE = ("-fexceptions", "-frtti", "-DDETHROW_NATIVE", "-idirafter", str(resources.RUNTIME))
"""With these the original compiles, whether it is plain C++ or already uses the runtime."""
# It starts with a literal, which is searched for far faster than the start of a line.
_LINE_MARKER = re.compile(rb'# (?<![^\n]# )(\d+) "([^"\\]*(?:\\.[^"\\]*)*)"( 1)?.*\n')


class Stretch(NamedTuple):
    """What lies between two line markers."""

    name: str
    """The file's, as in __FILE__."""
    line: int
    is_entered: bool
    """It follows an #include of the file."""
    text: bytes


def stretches(output: bytes) -> Iterator[Stretch]:
    _, *parts = _LINE_MARKER.split(output)
    for line, quoted, is_entered, text in zip(*(parts[start::4] for start in range(4)), strict=True):
        yield Stretch(_unquoted(quoted), int(line), bool(is_entered), text)


@cache
def _unquoted(name: bytes) -> str:
    return os.fsdecode(name.decode("unicode_escape").encode("latin-1"))
