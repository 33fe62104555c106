"""Questions about absolute paths, atomic writes and locks."""

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path

LOCK_NAME = "lock"


def is_within(path: str, root: str) -> bool:
    if os.sep != "/":
        path, root = os.path.normcase(path), os.path.normcase(root)
    return path == root or path.startswith(root.rstrip(os.sep) + os.sep)


def relative(path: str, start: str) -> str:
    """With `/` between the folders on every system, as places and #include lines have it."""
    return os.path.relpath(path, start).replace(os.sep, "/")


def is_within_any(path: str, roots: Iterable[str]) -> bool:
    return any(is_within(path, root) for root in roots)


def without(root: str, holes: Iterable[str]) -> list[str]:
    """The files and folders that together make up `root`, less the `holes` inside it."""
    inside = [hole for hole in holes if is_within(hole, root)]
    if not inside:
        return [root]
    if root in inside:
        return []
    return [part for name in sorted(os.listdir(root)) for part in without(os.path.join(root, name), inside)]


def unique(items: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items))


def write_atomically(
    path: Path, content: bytes, *, scratch: Path | None = None, executable: bool = False, mode: int | None = None
) -> None:
    """A reader sees the old content or the new. `scratch` is a folder on the same file system."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = (scratch or path.parent) / f"{os.urandom(8).hex()}.partial"
    before_umask = 0o777 if executable else 0o666
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, before_umask)) as file:
            file.write(content)
        if mode is not None:
            partial.chmod(mode)
        partial.replace(path)
    except OSError:
        partial.unlink(missing_ok=True)
        raise


def lock_for(folder: Path) -> AbstractContextManager[object]:
    """Waits until no other process holds the folder's lock."""
    # This import takes as long as all the rest of a run that finds nothing to do.
    from filelock import FileLock

    folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / LOCK_NAME)
