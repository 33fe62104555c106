"""Writes a translation over its originals, once git can bring each of them back."""

import os
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ...diagnostics import Code, Diagnostic
from ..errors import Refusal, UsageError
from ..paths import is_within, write_atomically
from ..pipeline import Plan
from ..running.inputs import Disk
from ..tree import IN_PLACE_MARK, PRIVATE_FOLDER, Tree
from .layout import Layout
from .manifest import read_manifest
from .writing import Changes, write_out

UNSAVED = Code(
    "DT019",
    "error",
    "translating in place would lose this file's present text: {reason}",
    "commit it or `git add` it, or keep a copy yourself and pass --force",
)
SAVED_MEANWHILE = Code(
    "DT020",
    "error",
    "this file changed while dethrow was translating it",
    "run the command again",
)


def write_in_place(tree: Tree, plan: Plan, *, force: bool) -> Changes:
    """The runtime, the overlay and the flags go into the tree's private folder, so that it builds as an OUT does."""
    home = Path(tree.base)
    manifest = read_manifest(home)
    if manifest and any(not is_within(place, PRIVATE_FOLDER) for place in manifest.files):
        raise UsageError(
            f"{home} is an OUT, which its next translation overwrites; "
            f"to maintain it as source, delete {home / PRIVATE_FOLDER} first"
        )
    if unsaved := [] if force else list(_unsaved(plan.changed)):
        raise Refusal(*unsaved)
    parsed = {pair for _, analysis in plan.coverage.analyses for pair in analysis.inputs.digests}
    disk = Disk()
    if moved := {path for path, known in parsed if path in plan.changed and disk.digest_of(path) != known}:
        raise Refusal(*(SAVED_MEANWHILE.at(path) for path in sorted(moved)))
    for path in plan.changed:
        if not os.access(path, os.W_OK) or not os.access(os.path.dirname(path), os.W_OK):
            raise UsageError(f"{path} is read-only, so nothing was written")

    changes = write_private_part(tree, plan)
    for path, text in plan.changed.items():
        write_atomically(Path(path), text, mode=os.stat(path).st_mode & 0o7777)
    return Changes(changes.written + len(plan.changed), changes.removed)


def write_private_part(tree: Tree, plan: Plan) -> Changes:
    if not (mark := Path(tree.base, IN_PLACE_MARK)).exists():
        write_atomically(mark, b"")
    return write_out(private_part(plan.layout), Path(tree.base))


def private_part(layout: Layout) -> Layout:
    originals = {place: path for place, path in layout.originals.items() if is_within(place, PRIVATE_FOLDER)}
    return replace(layout, originals=originals, links={})


def _unsaved(paths: Iterable[str]) -> Iterator[Diagnostic]:
    names: dict[str, list[str]] = defaultdict(list)
    for path in paths:
        names[os.path.dirname(path)].append(os.path.basename(path))
    for folder, inside in names.items():
        for name, reason in _reasons(folder, inside):
            yield UNSAVED.at(os.path.join(folder, name), reason=reason)


def _reasons(folder: str, names: list[str]) -> Iterator[tuple[str, str]]:
    """Content is compared, since `git status` can be told to overlook a file."""
    if shutil.which("git") is None:
        yield from ((name, "git is not installed") for name in names)
        return
    listing, hashes = _git(folder, "ls-files", "--stage", "-z", "--", *names), _git(folder, "hash-object", "--", *names)
    if listing.returncode or hashes.returncode:
        complaint = os.fsdecode(listing.stderr or hashes.stderr).strip().partition("\n")[0].removeprefix("fatal: ")
        yield from ((name, f"git says: {complaint}") for name in names)
        return
    entries = (entry.split(b"\t", 1) for entry in listing.stdout.split(b"\0") if entry)
    kept = {os.fsdecode(name): facts.split()[1] for facts, name in entries}
    for name, present in zip(names, hashes.stdout.split(), strict=True):
        if name not in kept:
            yield name, "git does not track it"
        # Git does not convert the line ends of a file that it holds with CRLF, although hash-object would.
        elif kept[name] not in (present, _git(folder, "hash-object", "--no-filters", "--", name).stdout.strip()):
            yield name, "it has changes that git does not hold"


def _git(folder: str, *words: str) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(["git", "--literal-pathspecs", *words], cwd=folder, capture_output=True)
