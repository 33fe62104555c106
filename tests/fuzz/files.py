"""Deals a program's text out to a header and two units.

Text belongs to the header unless `in_unit` has bracketed it.
"""

import re

UNITS = ("main", "other")
_MARKER = re.compile(r"^ *//: (\w+)\n", re.M)


def in_unit(unit: str, text: str) -> str:
    return f"//: {unit}\n{text}//: header\n"


def joined(text: str) -> str:
    return _MARKER.sub("", text)


def dealt(text: str) -> dict[str, str]:
    parts = dict.fromkeys(("header", *UNITS), "")
    pieces = ["header", *_MARKER.split(text)]
    for part, piece in zip(pieces[::2], pieces[1::2], strict=True):
        parts[part] += piece
    return parts
