"""Brings OUT up to date. It is checked in full before the first write."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ...diagnostics import Code
from ..errors import Refusal
from ..paths import lock_for, write_atomically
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


@dataclass(frozen=True)
class _Update:
    old: Manifest
    new: Manifest
    stale: set[str]
    outdated: list[str]
    obstacles: set[Path]

    @property
    def is_needed(self) -> bool:
        return bool(self.outdated or self.stale) or self.new != self.old


def write_out(layout: Layout, out: Path) -> Changes:
    wanted = {place: _wanted_digest(place, layout) for place in (*layout.originals, *layout.links)}
    private = out / PRIVATE_FOLDER
    # Most runs have nothing to write, and need no lock. Another writer can make this look fail, but not pass.
    with suppress(FileNotFoundError):
        update = _plan_update(layout, wanted, out)
        if update.obstacles and (private.is_symlink() or not private.is_dir()):
            raise _refusal(update)
        if not update.is_needed and not _confused_twins(layout, wanted, out):
            return Changes(0, 0)
    with lock_for(private):
        update = _plan_update(layout, wanted, out)
        if update.obstacles:
            raise _refusal(update)
        if update.outdated or update.stale:
            # Claim the files first, so that the run after an interrupted one knows them for its own.
            claims = {place: [*update.old.files.get(place, ()), wanted[place]] for place in update.outdated}
            replace(update.old, files=update.old.files | claims, is_complete=False).write(out)
            _apply(layout, out, update.stale, update.outdated)
        for place, seconds in _confused_twins(layout, wanted, out).items():
            os.utime(out / place, (seconds, seconds))
        if update.is_needed:
            update.new.write(out)
    return Changes(len(update.outdated), len(update.stale))


def outdated_places(layout: Layout, out: Path) -> list[str]:
    return [place for place in layout.originals if _present_digest(out / place) != _wanted_digest(place, layout)]


def _plan_update(layout: Layout, wanted: dict[str, str], out: Path) -> _Update:
    old = read_manifest(out) or Manifest()
    present = {place: _present_digest(out / place) for place in wanted.keys() | old.files.keys()}
    # A stale file that was edited has become the user's.
    stale = {place for place, digests in old.files.items() if place not in wanted and present[place] in digests}
    outdated = [place for place in wanted if present[place] != wanted[place] or _lies_under(place, stale)]
    obstacles = {path for place in outdated for path in _obstacles(place, out, old, stale)}
    # A foreign file that happens to have the right content stays foreign.
    ours = sorted({*outdated, *(wanted.keys() & old.files.keys())})
    flags = [*layout.search_flags, *layout.other_flags]
    new = Manifest({place: [wanted[place]] for place in ours}, flags, layout.link_flags, True)
    return _Update(old, new, stale, outdated, obstacles)


def _refusal(update: _Update) -> Refusal:
    return Refusal(*(IN_THE_WAY.at(str(path)) for path in sorted(update.obstacles)))


def _confused_twins(layout: Layout, wanted: dict[str, str], out: Path) -> dict[str, int]:
    """GCC's `#pragma once` takes files with the same content and the same second for one.

    So such copies must share a second just where their originals do. Returns the seconds for those that do not yet.
    """
    twins: dict[str, list[str]] = defaultdict(list)
    for place in layout.originals:
        twins[wanted[place]].append(place)
    times: dict[str, int] = {}
    for places in twins.values():
        if len(places) > 1 and b"once" in _content(places[0], layout):
            before = [int(os.stat(layout.originals[place]).st_mtime) for place in places]
            now = [int((out / place).stat().st_mtime) for place in places]
            if not len(set(before)) == len(set(now)) == len(set(zip(before, now, strict=True))):
                order = sorted(set(before), reverse=True)
                times |= {place: max(now) - order.index(time) for place, time in zip(places, before, strict=True)}
    return times


def _content(place: str, layout: Layout) -> bytes:
    return layout.texts[place] if place in layout.texts else Path(layout.originals[place]).read_bytes()


def _is_executable(path: str | Path) -> bool:
    # Windows infers the bit from the name.
    return os.name != "nt" and bool(os.stat(path).st_mode & 0o100)


def _wanted_digest(place: str, layout: Layout) -> str:
    if place in layout.links:
        return f"-> {layout.links[place]}"
    return digest(_content(place, layout)) + "*" * _is_executable(layout.originals[place])


def _present_digest(path: Path) -> str | None:
    if path.is_symlink():
        return f"-> {os.readlink(path)}"
    return digest(path.read_bytes()) + "*" * _is_executable(path) if path.is_file() else None


def _lies_under(place: str, places: set[str]) -> bool:
    return bool(places) and any(parent.as_posix() in places for parent in Path(place).parents)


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
        if not inside or any(inner.relative_to(out).as_posix() not in stale for inner in inside):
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
