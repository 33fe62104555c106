"""The sizes past which input is refused, before time and memory go into it. docs/command-line.md states them."""

import os
from collections.abc import Iterable

from ..diagnostics import Code
from .errors import Refusal, UsageError

MEGABYTE = 1 << 20
MOST_SOURCE_BYTES = 64 * MEGABYTE
MOST_SETTINGS_BYTES = 1 * MEGABYTE
MOST_LIST_BYTES = 512 * MEGABYTE
"""For compile_commands.json and the baseline."""
MOST_ARGUMENTS = 200_000

TOO_LARGE = Code(
    "DT014",
    "error",
    f"this file is larger than {MOST_SOURCE_BYTES // MEGABYTE} MB, the most that dethrow parses",
    "split it, or move its data to a C file",
)


def is_too_large(path: str) -> bool:
    return os.path.getsize(path) > MOST_SOURCE_BYTES


def refuse_large_sources(paths: Iterable[str]) -> None:
    if found := [TOO_LARGE.at(path) for path in paths if is_too_large(path)]:
        raise Refusal(*found)


def read_at_most(path: str | os.PathLike[str], most_bytes: int) -> bytes:
    if os.path.getsize(path) > most_bytes:
        raise UsageError(f"{os.fspath(path)} is larger than {most_bytes // MEGABYTE} MB, the most that dethrow reads")
    with open(path, "rb") as file:
        return file.read()
