"""Whose code a file is, and the policy that follows from that."""

import os
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache

from ..resources import RUNTIME
from ..stdlibs.known import is_standard_folder


class Origin(Enum):
    TREE = auto()
    LIBRARY = auto()
    """Named for the overlay. Compiled code may share its classes."""
    STANDARD = auto()
    """In the overlay too."""
    RUNTIME = auto()
    FOREIGN = auto()

    @property
    def is_edited(self) -> bool:
        return self in TRANSLATED

    @property
    def is_read_whole(self) -> bool:
        """Its templates are translated as they are written, and it is where warnings point.

        Of any other code only what the program uses is looked at, and a warning points to that use.
        """
        return self is Origin.TREE or self is Origin.LIBRARY

    @property
    def has_scaffolding(self) -> bool:
        """It is written in the dialect, and gets generated constructors."""
        return self is Origin.TREE


TRANSLATED = (Origin.TREE, Origin.LIBRARY, Origin.STANDARD)


class Origins:
    def __init__(self, tree_roots: Sequence[str], library_roots: Sequence[str]) -> None:
        def library(root: str) -> Origin:
            return Origin.STANDARD if is_standard_folder(root) else Origin.LIBRARY

        roots = [(root, Origin.TREE) for root in tree_roots] + [(root, library(root)) for root in library_roots]
        self._roots = sorted(roots, key=lambda pair: (pair[1] is not Origin.STANDARD, -len(pair[0])))
        self._known: dict[str, Origin] = {"": Origin.FOREIGN}

    def __call__(self, path: str) -> Origin:
        if path not in self._known:
            self._known[path] = self._classify(path)
        return self._known[path]

    def _classify(self, path: str) -> Origin:
        if _is_of_runtime(path):
            return Origin.RUNTIME
        holders = (
            origin for root, origin in self._roots if path == root or path.startswith(root.rstrip(os.sep) + os.sep)
        )
        return next(holders, Origin.FOREIGN)


@cache
def _runtime_headers() -> tuple[str, ...]:
    return tuple(os.sep + str(path.relative_to(RUNTIME)) for path in RUNTIME.rglob("*.h*"))


def _is_of_runtime(path: str) -> bool:
    """The runtime may be a copy, even one within the tree: a folder with its headers at their own paths."""
    folders = (path.removesuffix(header) for header in _runtime_headers()) if path.endswith(_runtime_headers()) else ()
    return any(os.path.exists(os.path.join(folder, "dethrow", "runtime.hpp")) for folder in folders)
