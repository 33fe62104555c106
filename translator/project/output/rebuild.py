"""Turns the arguments that compile an original into those that compile its translation."""

import os
from collections.abc import Iterable, Iterator

from ..compilers.arguments import FORCED_OPTIONS, SEARCH_OPTIONS, Argument
from ..tree import Tree
from .layout import Layout


def translated_arguments(
    arguments: Iterable[Argument], directory: str, tree: Tree, layout: Layout, out: str
) -> Iterator[str]:
    """The source file is for the caller to leave out, and to add."""
    for argument in arguments:
        if argument.option in FORCED_OPTIONS:
            place = tree.place_of(os.path.realpath(os.path.join(directory, argument.value or "")))
            yield from (argument.option, f"{out}/{place}") if place in layout.originals else argument.words
        elif argument.option not in SEARCH_OPTIONS:
            yield from argument.words
    for flag in (*layout.search_flags, *layout.other_flags):
        yield flag.spelled(out)
