"""What a parse depended on, so that a later run can tell whether it would come out the same."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from .cache import digest

_INCLUDED_NAME = re.compile(rb'include(?:_next)?[ \t(]*[<"]([^>"\r\n\0]+)[>"]')


@dataclass(frozen=True)
class Inputs:
    digests: tuple[tuple[str, str | None], ...]
    """By the path that was opened, so that a link that now leads elsewhere is noticed."""
    folders: tuple[str, ...]
    names: frozenset[str]
    candidates: tuple[str, ...]
    """What `folders` held under `names`. A new one may hide a header, or answer a __has_include."""


class Disk:
    """Reads each file and folder once in a run."""

    def __init__(self) -> None:
        self._digests: dict[str, str | None] = {}
        self._listings: dict[str, frozenset[str]] = {}
        self._included: dict[str, tuple[str, ...]] = {}

    def digest_of(self, path: str) -> str | None:
        if path not in self._digests:
            self._digests[path] = digest(Path(path).read_bytes()) if os.path.isfile(path) else None
        return self._digests[path]

    def names_included_by(self, path: str) -> tuple[str, ...]:
        """By the text alone: comments and inactive branches count too."""
        if path not in self._included:
            text = Path(path).read_bytes() if os.path.isfile(path) else b""
            self._included[path] = tuple(os.fsdecode(name) for name in _INCLUDED_NAME.findall(text))
        return self._included[path]

    def record(self, files: Iterable[str], own_files: Iterable[str], search: Iterable[str]) -> Inputs:
        files, own_files = sorted(set(files)), sorted(set(own_files))
        spelled = [name for path in own_files for name in self.names_included_by(path)]
        names = frozenset([*(part for name in spelled for part in name.split("/")), *map(os.path.basename, files)])
        folders = tuple(sorted({*search, *map(os.path.dirname, own_files)}))
        digests = tuple((path, self.digest_of(path)) for path in files)
        return Inputs(digests, folders, names, self._candidates(folders, names))

    def still_has(self, inputs: Inputs) -> bool:
        return (
            all(self.digest_of(path) == known for path, known in inputs.digests)
            and self._candidates(inputs.folders, inputs.names) == inputs.candidates
        )

    def _candidates(self, folders: Iterable[str], names: frozenset[str]) -> tuple[str, ...]:
        return tuple(path for folder in folders for path in self._matches(folder, names, depth=4))

    def _matches(self, folder: str, names: frozenset[str], depth: int) -> Iterator[str]:
        if folder not in self._listings:
            self._listings[folder] = frozenset(os.listdir(folder) if os.path.isdir(folder) else ())
        for name in sorted(self._listings[folder] & names):
            yield f"{folder}/{name}"
            if depth:
                yield from self._matches(f"{folder}/{name}", names, depth - 1)
