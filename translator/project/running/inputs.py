"""What a parse depended on, so that a later run can tell whether it would come out the same."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..limits import is_too_large

_INCLUDED_NAME = re.compile(rb'include(?:_next)?[ \t(]*[<"]([^>"\r\n\0]+)[>"]')
_PROBED_NAME = re.compile(rb'(?i:has_include)\w*[ \t(]+[<"]([^>"\r\n\0]+)[>"]')
# A macro may bring any of these to __has_include.
_POSSIBLE_NAME = re.compile(rb'[<"(=]([\w./+-]{1,255})(?=[>")\\]|$)')


@dataclass(frozen=True)
class Inputs:
    digests: tuple[tuple[str, str | None], ...]
    """By the path that was opened, so that a link that now leads elsewhere is noticed."""
    folders: tuple[str, ...]
    names: frozenset[str]
    candidates: tuple[str, ...]
    """What `folders` held under `names`. A new one may hide a header, or answer a __has_include."""
    absent: tuple[str, ...]
    """Where the compiler's own folders lacked a header that the user's files name, or that any file asks for."""


class Disk:
    """Reads each file and folder once in a run."""

    def __init__(self) -> None:
        self._digests: dict[str, str | None] = {}
        self._listings: dict[str, frozenset[str]] = {}
        self._included: dict[str, tuple[str, ...]] = {}
        self._exists = cache(os.path.exists)

    def digest_of(self, path: str) -> str | None:
        if path not in self._digests:
            self._digests[path] = _digest_of_file(path) if os.path.isfile(path) else None
        return self._digests[path]

    def names_included_by(self, path: str) -> tuple[str, ...]:
        """By the text alone: comments and inactive branches count too."""
        if path not in self._included:
            self._included[path] = tuple(_names_in(path, _INCLUDED_NAME))
        return self._included[path]

    def record(
        self,
        files: Iterable[str],
        own_files: Iterable[str],
        search: Iterable[str],
        system_folders: Iterable[str],
        flags: Iterable[str],
    ) -> Inputs:
        files, own_files = sorted(set(files)), sorted(set(own_files))
        spelled = {name for path in own_files for name in self.names_included_by(path)}
        spelled.update(name for path in files for name in _names_in(path, _PROBED_NAME))
        possible = {name for path in own_files for name in _names_in(path, _POSSIBLE_NAME)}
        possible.update(os.fsdecode(name) for flag in flags for name in _POSSIBLE_NAME.findall(os.fsencode(flag)))
        parts = (part for name in spelled | possible for part in name.split("/"))
        names = frozenset([*parts, *map(os.path.basename, files)])
        homes = {*search, *map(os.path.dirname, own_files)}
        climbs = {found[0] for name in spelled if (found := re.match(r"(\.\./)+", name))}
        folders = tuple(sorted(homes | {os.path.normpath(f"{home}/{climb}") for home in homes for climb in climbs}))
        digests = tuple((path, self.digest_of(path)) for path in files)
        places = (f"{folder}/{name}" for folder in system_folders for name in sorted(spelled))
        absent = tuple(path for path in places if not self._exists(path))
        return Inputs(digests, folders, names, self._candidates(folders, names), absent)

    def still_has(self, inputs: Inputs) -> bool:
        return (
            all(self.digest_of(path) == known for path, known in inputs.digests)
            and self._candidates(inputs.folders, inputs.names) == inputs.candidates
            and not any(map(self._exists, inputs.absent))
        )

    def _candidates(self, folders: Iterable[str], names: frozenset[str]) -> tuple[str, ...]:
        return tuple(path for folder in folders for path in self._matches(folder, names, depth=4))

    def _matches(self, folder: str, names: frozenset[str], depth: int) -> Iterator[str]:
        if folder not in self._listings:
            try:
                self._listings[folder] = frozenset(os.listdir(folder))
            except OSError:
                self._listings[folder] = frozenset()
        for name in sorted(self._listings[folder] & names):
            yield f"{folder}/{name}"
            if depth:
                yield from self._matches(f"{folder}/{name}", names, depth - 1)


def _digest_of_file(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _names_in(path: str, pattern: re.Pattern[bytes]) -> Iterator[str]:
    text = Path(path).read_bytes() if os.path.isfile(path) and not is_too_large(path) else b""
    # The search for a probe is slow, and most files have none.
    if pattern is not _PROBED_NAME or b"has_include" in text or b"HAS_INCLUDE" in text:
        yield from map(os.fsdecode, dict.fromkeys(pattern.findall(text)))
