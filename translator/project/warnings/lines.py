"""The lines that diagnostics point at."""

import os
from pathlib import Path

from ..limits import is_too_large


class SourceLines:
    """Reads each file once."""

    def __init__(self) -> None:
        self._files: dict[str, list[bytes]] = {}

    def at(self, path: str, number: int) -> bytes:
        """Empty if there is no such line."""
        if path not in self._files:
            is_readable = os.path.isfile(path) and not is_too_large(path)
            self._files[path] = Path(path).read_bytes().splitlines() if is_readable else []
        lines = self._files[path]
        return lines[number - 1] if 1 <= number <= len(lines) else b""
