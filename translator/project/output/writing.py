"""Brings OUT up to date. It is checked in full before the first write."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ...diagnostics import Code
from ..errors import Refusal
from ..paths import write_atomically
from ..running.cache import digest
from ..tree import PRIVATE_FOLDER
from .layout import Layout
from .manifest import Manifest, read_manifest

IN_THE_WAY = Code(
    "DT008",
    "error",
    "dethrow would have to replace this, and did not write it",
    "move it away, or translate into another folder",
)


@dataclass(frozen=True)
class Changes:
    written: int
    removed: int


def write_out(layout: Layout, out: Path) -> Changes:
    wanted = {place: _wanted_digest(place, layout) for place in (*layout.originals, *layout.links)}
    out.mkdir(parents=True, exist_ok=True)
    with _locked(out):
        old = read_manifest(out) or Manifest()
        present = {place: _present_digest(out / place) for place in wanted.keys() | old.files.keys()}
        # A stale file that was edited has become the user's.
        stale = {place for place, digests in old.files.items() if place not in wanted and present[place] in digests}
        outdated = [place for place in wanted if present[place] != wanted[place] or _lies_under(place, stale)]
        if obstacles := {path for place in outdated for path in _obstacles(place, out, old, stale)}:
            raise Refusal(*(IN_THE_WAY.at(str(path)) for path in sorted(obstacles)))

        flags = [*layout.search_flags, *layout.other_flags]
        # A foreign file that happens to have the right content stays foreign.
        ours = sorted({*outdated, *(wanted.keys() & old.files.keys())})
        new = Manifest({place: [wanted[place]] for place in ours}, flags, layout.link_flags, True)
        if outdated or stale:
            # Claim the files first, so that the run after an interrupted one knows them for its own.
            claims = {place: [*old.files.get(place, ()), wanted[place]] for place in outdated}
            replace(old, files=old.files | claims, is_complete=False).write(out)
            _apply(layout, out, stale, outdated)
        if outdated or stale or new != old:
            new.write(out)
    return Changes(len(outdated), len(stale))


@contextmanager
def _locked(out: Path) -> Iterator[None]:
    descriptor = os.open(out, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _content(place: str, layout: Layout) -> bytes:
    return layout.texts[place] if place in layout.texts else Path(layout.originals[place]).read_bytes()


def _is_executable(path: str | Path) -> bool:
    return bool(os.stat(path).st_mode & 0o100)


def _wanted_digest(place: str, layout: Layout) -> str:
    if place in layout.links:
        return f"-> {layout.links[place]}"
    return digest(_content(place, layout)) + "*" * _is_executable(layout.originals[place])


def _present_digest(path: Path) -> str | None:
    if path.is_symlink():
        return f"-> {os.readlink(path)}"
    return digest(path.read_bytes()) + "*" * _is_executable(path) if path.is_file() else None


def _lies_under(place: str, places: set[str]) -> bool:
    return bool(places) and any(str(parent) in places for parent in Path(place).parents)


def _obstacles(place: str, out: Path, old: Manifest, stale: set[str]) -> Iterator[Path]:
    if _lies_under(place, stale):
        return
    for parent in list(Path(place).parents)[:-1]:
        # A write through a link could land anywhere, even in SOURCE.
        if (out / parent).is_symlink() or (out / parent).is_file():
            yield out / parent
    path = out / place
    if path.is_dir() and not path.is_symlink():
        inside = [inner for inner in path.rglob("*") if inner.is_symlink() or not inner.is_dir()]
        if not inside or any(str(inner.relative_to(out)) not in stale for inner in inside):
            yield path
    elif os.path.lexists(path) and place not in old.files:
        yield path


def _apply(layout: Layout, out: Path, stale: set[str], outdated: list[str]) -> None:
    scratch = out / PRIVATE_FOLDER
    for leftover in scratch.glob("*.partial"):
        leftover.unlink()
    for place in stale:
        (out / place).unlink()
        with suppress(OSError):  # It stops at the first folder that is not empty.
            os.removedirs((out / place).parent)
    for place in outdated:
        path = out / place
        if place in layout.links:
            path.parent.mkdir(parents=True, exist_ok=True)
            (scratch / "link.partial").symlink_to(layout.links[place])
            (scratch / "link.partial").replace(path)
        else:
            executable = _is_executable(layout.originals[place])
            write_atomically(path, _content(place, layout), scratch=scratch, executable=executable)
