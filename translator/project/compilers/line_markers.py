"""Reads a compiler's preprocessed output."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from ... import resources

AS_NATIVE = ("-fexceptions", "-frtti", "-DDETHROW_NATIVE", "-idirafter", str(resources.RUNTIME))
"""With these the original compiles, whether it is plain C++ or already uses the runtime."""
_LINE_MARKER = re.compile(rb'^# (\d+) "((?:[^"\\]|\\.)*)"( 1)?.*\n', re.MULTILINE)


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
        yield Stretch(os.fsdecode(quoted.decode("unicode_escape").encode("latin-1")), int(line), bool(is_entered), text)
