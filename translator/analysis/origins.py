"""Whose code a file is, which decides what may be done to it."""

import os
from collections.abc import Sequence
from enum import Enum, auto


class Origin(Enum):
    TREE = auto()
    LIBRARY = auto()
    """Named for the overlay. Compiled code may share its classes."""
    STANDARD = auto()
    """In the overlay too, but only what the program uses of it is translated."""
    RUNTIME = auto()
    FOREIGN = auto()


TRANSLATED = (Origin.TREE, Origin.LIBRARY, Origin.STANDARD)
_STANDARD_LANDMARKS = ("bits/c++config.h", "bits/stl_vector.h")


class Origins:
    def __init__(self, tree_roots: Sequence[str], library_roots: Sequence[str]) -> None:
        def library(root: str) -> Origin:
            is_standard = any(os.path.exists(os.path.join(root, name)) for name in _STANDARD_LANDMARKS)
            return Origin.STANDARD if is_standard else Origin.LIBRARY

        roots = [(root, Origin.TREE) for root in tree_roots] + [(root, library(root)) for root in library_roots]
        self._roots = sorted(roots, key=lambda pair: (pair[1] is not Origin.STANDARD, -len(pair[0])))
        self._known: dict[str, Origin] = {"": Origin.FOREIGN}

    def __call__(self, path: str) -> Origin:
        if path not in self._known:
            self._known[path] = self._classify(path)
        return self._known[path]

    def _classify(self, path: str) -> Origin:
        # The runtime may be a copy, even one within the tree.
        folder = os.path.dirname(path)
        for _ in range(3):
            if os.path.exists(os.path.join(folder, "dethrow", "macros.hpp")):
                return Origin.RUNTIME
            folder = os.path.dirname(folder)
        holders = (
            origin for root, origin in self._roots if path == root or path.startswith(root.rstrip(os.sep) + os.sep)
        )
        return next(holders, Origin.FOREIGN)
