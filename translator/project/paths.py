"""Questions about absolute paths, and atomic writes."""

import os
from collections.abc import Iterable
from pathlib import Path


def is_within(path: str, root: str) -> bool:
    return path == root or path.startswith(root.rstrip("/") + "/")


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


def write_atomically(path: Path, content: bytes, *, scratch: Path | None = None, executable: bool = False) -> None:
    """A reader sees the old content or the new. `scratch` is a folder on the same file system."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = (scratch or path.parent) / f"{os.urandom(8).hex()}.partial"
    mode = 0o777 if executable else 0o666
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
        partial.replace(path)
    except OSError:
        partial.unlink(missing_ok=True)
        raise
