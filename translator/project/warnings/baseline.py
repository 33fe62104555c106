"""A file of the warnings that a project has accepted for now.

An entry names a code, a file and the text of a line, so it outlives edits elsewhere in that file. It accepts one place.
"""

import json
import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ...diagnostics import Diagnostic
from ..errors import UsageError
from ..limits import MOST_LIST_BYTES, read_at_most
from ..paths import lock_for, write_atomically
from ..running.cache import key_of
from .catalogue import known_code
from .lines import SourceLines

_FORMAT = 1
_MOST_CHARACTERS = 200


class Entry(NamedTuple):
    path: str
    """Relative to the baseline's folder, but for the system's headers, which are not where the project is."""
    code: str
    text: str


class Baseline:
    def __init__(self, file: str | os.PathLike[str], lines: SourceLines) -> None:
        self._file, self._lines = Path(file).resolve(), lines

    def new_among(self, warnings: Sequence[Diagnostic], accepted: Counter[Entry]) -> list[Diagnostic]:
        left, new = accepted.copy(), set()
        for place, entry in self._entries(warnings).items():
            left[entry] -= 1
            if left[entry] < 0:
                new.add(place)
        return [warning for warning in warnings if _place_of(warning) in new]

    def replace_with(self, warnings: Iterable[Diagnostic]) -> None:
        self._write(Counter(self._entries(warnings).values()))

    def add(self, warnings: Iterable[Diagnostic]) -> None:
        """For one of the many compilations of a build."""
        with lock_for(Path(tempfile.gettempdir(), f"dethrow-{key_of(str(self._file))}")):
            known = self.read() if self._file.exists() else Counter()
            self._write(known | Counter(self._entries(warnings).values()))

    def _entries(self, warnings: Iterable[Diagnostic]) -> dict[tuple[str, int, int, str], Entry]:
        entries = {}
        for warning in sorted(warnings):
            text = self._lines.at(warning.path, warning.line).decode("utf-8-sig", "backslashreplace")
            entry = Entry(self._spelled(warning.path), warning.code, " ".join(text.split())[:_MOST_CHARACTERS])
            entries[_place_of(warning)] = entry
        return entries

    def _spelled(self, path: str) -> str:
        is_near = Path(path).parts[:2] == self._file.parts[:2]
        return Path(os.path.relpath(path, self._file.parent) if is_near else path).as_posix()

    def read(self) -> Counter[Entry]:
        if not self._file.exists():
            raise UsageError(f"there is no baseline {self._file}; `dethrow check --update-baseline` writes it")
        try:
            record = json.loads(read_at_most(self._file, MOST_LIST_BYTES))
            if (found := record["format"]) != _FORMAT:
                raise UsageError(f"the baseline {self._file} has format {found!r}; this dethrow reads {_FORMAT}")
            return Counter(
                Entry(
                    self._spelled(os.path.realpath(self._file.parent / each["path"])),
                    known_code(each["code"], f"{self._file}: "),
                    " ".join(str.split(each["text"])),
                )
                for each in record["warnings"]
            )
        except UnicodeDecodeError as error:
            raise UsageError(f"the baseline {self._file} is not saved as UTF-8") from error
        except KeyError as error:
            raise UsageError(f"the baseline {self._file} is damaged: {error} is missing") from error
        except (TypeError, AttributeError) as error:
            raise UsageError(f"the baseline {self._file} is damaged: each warning must have three strings") from error
        except (ValueError, RecursionError) as error:
            raise UsageError(f"the baseline {self._file} is damaged: {error}") from error

    def _write(self, entries: Counter[Entry]) -> None:
        # One entry on each line, so that two branches' changes merge.
        rows = ",".join(f"\n  {json.dumps(entry._asdict())}" for entry in sorted(entries.elements()))
        content = f'{{"format": {_FORMAT}, "warnings": [{rows}\n]}}\n'.encode()
        old = self._file.read_bytes() if self._file.exists() else b""
        if old.strip() and b'"warnings"' not in old.replace(b"\0", b""):
            raise UsageError(f"{self._file} is not a baseline, so it is not replaced")
        if old != content:
            write_atomically(self._file, content)


def _place_of(warning: Diagnostic) -> tuple[str, int, int, str]:
    return warning.path, warning.line, warning.column, warning.code
