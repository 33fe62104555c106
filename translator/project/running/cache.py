"""Values kept between runs, in a folder particular to this very dethrow.

The cache never changes a result or stops a build: what cannot be read back intact is a miss, and what cannot be
written is dropped.
"""

import hashlib
import os
import pickle
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from ... import __version__, resources
from ..paths import write_atomically

Value = TypeVar("Value")

_DAY_SECONDS = 24 * 60 * 60
_LIFETIME_SECONDS = 30 * _DAY_SECONDS


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def key_of(*parts: object) -> str:
    return digest(ascii(parts).encode())


def _paths_below(folder: Path) -> list[str]:
    """Strings, since each run lists hundreds of dethrow's own files, and a Path is slow to make."""
    paths: list[str] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = (name for name in folders if name != "__pycache__")
        paths += filter(os.path.isfile, (parent + os.sep + name for name in names))
    return sorted(paths)


def files_below(folder: Path) -> list[Path]:
    return list(map(Path, _paths_below(folder)))


def key_of_folders(folders: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for folder in folders:
        for path in _paths_below(folder):
            with open(path, "rb", buffering=0) as file:
                content = file.read()
            total.update(b"%s\0%d\0%s" % (os.fsencode(path.removeprefix(str(folder))), len(content), content))
    return total.hexdigest()


def cache_root() -> Path:
    if chosen := os.environ.get("DETHROW_CACHE"):
        return Path(os.path.realpath(chosen))
    from platformdirs import user_cache_dir

    return Path(os.path.realpath(user_cache_dir("dethrow", appauthor=False)))


@dataclass(frozen=True)
class Cache:
    folder: Path

    def load(self, kind: type[Value], key: str) -> Value | None:
        try:
            seal, _, content = (self.folder / kind.__name__ / key).read_bytes().partition(b"\n")
        except OSError:
            return None
        value = pickle.loads(content) if seal == _seal(key, content) else None
        return value if isinstance(value, kind) else None

    def store(self, key: str, value: object) -> None:
        content = pickle.dumps(value)
        with suppress(OSError):
            write_atomically(self.folder / type(value).__name__ / key, _seal(key, content) + b"\n" + content)

    def library_folder(self, key: str) -> str:
        return str(self.folder / "libraries" / key)

    def sweep(self) -> None:
        """Drops old entries of every version, at most once a day."""
        marker, now = self.folder.parent / "dethrow.swept", time.time()
        with suppress(OSError):
            if marker.exists() and now - marker.stat().st_mtime < _DAY_SECONDS:
                return
            write_atomically(marker, b"")
            for entry in self.folder.parent.glob(f"dethrow-*-{'[0-9a-f]' * 12}/**/*"):
                with suppress(OSError):
                    if entry.is_file() and now - entry.stat().st_mtime > _LIFETIME_SECONDS:
                        entry.unlink()


def open_cache() -> Cache:
    own_files = key_of_folders([Path(resources.__file__).parent, resources.TEMPLATES, resources.RUNTIME])
    # A pickle names its modules, and a checkout's have another package than an installation's.
    mode = __package__, os.environ.get("DETHROW_GUARD_EVERYTHING")
    return Cache(cache_root() / f"dethrow-{__version__}-{key_of(own_files, mode)[:12]}")


def _seal(key: str, content: bytes) -> bytes:
    """An entry's first line. It fits neither a damaged entry nor one that was meant for another key."""
    return key_of(key, digest(content)).encode()
