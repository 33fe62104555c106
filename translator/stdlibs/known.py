"""The standard libraries that dethrow can translate."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from . import libcxx, libstdcxx_headers
from .model import Header

LIBRARIES = (libstdcxx_headers.LIBRARY, libcxx.LIBRARY)


def is_standard_folder(folder: str) -> bool:
    return any(library.is_at(folder) for library in LIBRARIES)


def is_configuration(path: str) -> bool:
    return any(library.holds(path, library.configuration) for library in LIBRARIES)


def header_at(path: str) -> Header | None:
    return next(filter(None, (library.header_at(path) for library in LIBRARIES)), None)


def texts_for_parse(folders: Iterable[str]) -> dict[str, bytes]:
    """The parse must instantiate all that the build will, so it sees no extern templates. Every offset stays."""
    patterns = {
        os.path.join(folder, name): header.removed
        for folder in folders
        for library in LIBRARIES
        if library.is_at(folder)
        for name, header in library.headers.items()
    }
    return {
        path: re.sub(pattern, lambda match: re.sub(rb"[^\r\n]", b" ", match[0]), Path(path).read_bytes())
        for path, pattern in patterns.items()
        if pattern and os.path.exists(path)
    }
