"""What the standard library's headers need whatever the program, kept from one run to the next."""

import hashlib
import os
import pickle
import tempfile
from collections.abc import Mapping
from pathlib import Path

from .edits.model import Findings
from .units import Style


class LibraryCache:
    def __init__(self, folder: str | None, style: Style, skipped: Mapping[str, list[tuple[int, int]]]) -> None:
        self._folder = Path(folder) if folder and not style.template_folders else None
        self._skipped = skipped

    def _entry(self, folder: Path, header: str) -> Path:
        """A header that takes other branches is another header."""
        digest = hashlib.sha256(Path(header).read_bytes())
        digest.update(repr((header, self._skipped[header])).encode())
        return folder / f"{digest.hexdigest()}.pickle"

    def load(self, headers: list[str]) -> tuple[list[Findings], list[str]]:
        """What is known, and the headers of which nothing is."""
        known, missing = [], []
        for header in headers:
            entry = self._entry(self._folder, header) if self._folder else None
            if entry and entry.exists():
                known.append(pickle.loads(entry.read_bytes()))
            else:
                missing.append(header)
        return known, missing

    def store(self, headers: list[str], findings: Findings) -> list[Findings]:
        by_header = {header: Findings() for header in headers}
        for change, complaint in findings.needed.items():
            path = change.edits[0].path
            share = by_header.setdefault(path, Findings())
            share.needed[change] = complaint
            if path in findings.includes:
                share.includes[path] = findings.includes[path]
        for header in headers if self._folder else ():
            assert self._folder
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as draft:
                pickle.dump(by_header[header], draft)
            os.replace(draft.name, self._entry(self._folder, header))
        return list(by_header.values())
