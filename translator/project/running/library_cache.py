"""What the standard library's headers need whatever the program, kept from one run to the next."""

from collections.abc import Mapping
from pathlib import Path

from ...plan.model import Findings
from ...units import Style
from .cache import Cache, digest, key_of


class LibraryCache:
    def __init__(self, folder: str | None, style: Style, skipped: Mapping[str, list[tuple[int, int]]]) -> None:
        self._cache = Cache(Path(folder)) if folder and not style.template_folders else None
        self._skipped = skipped

    def _key(self, header: str) -> str:
        """A header that takes other branches is another header."""
        return key_of(header, digest(Path(header).read_bytes()), self._skipped[header])

    def load(self, headers: list[str]) -> tuple[list[Findings], list[str]]:
        """What is known, and the headers of which nothing is."""
        known, missing = [], []
        for header in headers:
            findings = self._cache.load(Findings, self._key(header)) if self._cache else None
            if findings is not None:
                known.append(findings)
            else:
                missing.append(header)
        return known, missing

    def store(self, headers: list[str], findings: Findings) -> list[Findings]:
        by_header = {header: Findings() for header in headers}
        for need in (each for each in findings.needs if each.ways):
            path = need.ways[0].edits[0].path
            share = by_header.setdefault(path, Findings())
            share.needs[need] = None
            if path in findings.includes:
                share.includes[path] = findings.includes[path]
        if self._cache:
            for header in headers:
                self._cache.store(self._key(header), by_header[header])
        return list(by_header.values())
