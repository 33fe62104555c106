"""Finds includes that would lead the build past OUT, to the original of a translated file."""

import os
from collections.abc import Collection, Iterable, Iterator

from ...diagnostics import Code, Diagnostic
from ..running.inputs import Disk
from ..tree import Tree

ORIGINAL_READ = Code(
    "DT011",
    "error",
    "the compiler would read this file and not its translation, since it is included as {spelling}",
    "include it through an include folder, or by a relative path from a file that is translated too",
)


def find_bypasses(
    tree: Tree, includes: Iterable[tuple[str, str]], includers: Iterable[str], changed: Collection[str], disk: Disk
) -> Iterator[Diagnostic]:
    for opened, real in includes:
        start, step_up, _ = opened.partition("/../")
        if real in changed and step_up and tree.place_of(start) is None:
            yield ORIGINAL_READ.at(real, spelling=opened)
    for includer in includers:
        for name in disk.names_included_by(includer):
            if os.path.isabs(name) and os.path.realpath(name) in changed:
                yield ORIGINAL_READ.at(os.path.realpath(name), spelling=f"{name} in {includer}")
