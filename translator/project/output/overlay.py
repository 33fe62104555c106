"""Where the library headers that the program reads go in OUT."""

import os
import posixpath
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..paths import is_within, is_within_any, relative
from ..tree import PRIVATE_FOLDER

OVERLAY_FOLDER = f"{PRIVATE_FOLDER}/overlay"


@dataclass(frozen=True)
class Overlay:
    folders: dict[str, str]
    """The place that stands in for each include folder."""
    files: dict[str, str]
    """The real path of the header at each place."""
    unplaced: tuple[str, ...]
    """Changed headers that lie under no include folder."""


def lay_out_overlay(
    includes: Iterable[tuple[str, str]], search: Sequence[str], standard_roots: Sequence[str], changed: Collection[str]
) -> Overlay:
    """`includes` are the library's headers, each as the path that was opened and the real one."""
    headers: dict[str, str] = {}
    homes: set[str] = set()
    for opened, real in includes:
        if real not in changed and _wraps_its_namesake(real):
            continue
        folders = standard_roots if is_within_any(real, standard_roots) else search
        path = os.path.normpath(opened) if is_within_any(os.path.normpath(opened), folders) else real
        if holders := [folder for folder in folders if is_within(path, folder)]:
            headers[path] = real
            homes.update(holders)
    # Nested include folders stay nested, so that a header with two names is still one file.
    outermost = [folder for folder in search if folder in homes and not is_within_any(folder, homes - {folder})]

    def place_of(path: str) -> str:
        number, home = next((number, home) for number, home in enumerate(outermost) if is_within(path, home))
        return posixpath.normpath(f"{OVERLAY_FOLDER}/{number}/{relative(path, home)}")

    return Overlay(
        folders={folder: place_of(folder) for folder in search if folder in homes},
        files={place_of(path): real for path, real in headers.items()},
        unplaced=tuple(sorted(set(changed) - set(headers.values()))),
    )


def _wraps_its_namesake(path: str) -> bool:
    """A copy of such a header would find the original next, and its include guard would end the chain there."""
    included = re.findall(rb'include_next\s*[<"](?:[^>"\n]*/)?([^>"/\n]*)[>"]', Path(path).read_bytes())
    return os.fsencode(os.path.basename(path)) in included
