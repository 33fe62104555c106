"""Finds what converted code has come to lack. Translating it again changes nothing while it is up to date."""

import difflib
import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from .. import resources
from ..diagnostics import Code, Diagnostic
from .output.in_place import private_part
from .output.manifest import MANIFEST
from .output.overlay import OVERLAY_FOLDER
from .output.writing import outdated_places
from .paths import is_within
from .pipeline import Plan
from .running.cache import files_below
from .running.inputs import Disk
from .tree import IN_PLACE_MARK, Tree

OUT_OF_DATE = Code(
    "DT021",
    "warning",
    "this code uses the runtime, but lacks a guard or another part of its translation: {wanted}",
    "`dethrow translate --in-place` adds it, and `dethrow check --diff` shows it",
)
OVERLAY_OUT_OF_DATE = Code(
    "DT022",
    "warning",
    "the overlay does not fit the code or the compiler any more: {count} of its headers would change",
    "`dethrow translate --in-place` writes it again",
)
FAILING_CODES = (OUT_OF_DATE.name, OVERLAY_OUT_OF_DATE.name)

_MOST_FOR_A_FILE = 20
_MOST_CHARACTERS = 160


def find_out_of_date(tree: Tree, plan: Plan) -> Iterator[Diagnostic]:
    converted = _converted_files(plan)
    for path, text in plan.changed.items():
        if path in converted or any((folder / IN_PLACE_MARK).exists() for folder in Path(path).parents):
            yield from islice(_differences(path, text), _MOST_FOR_A_FILE)
    home = Path(tree.base)
    if (home / IN_PLACE_MARK).exists() and tree.base in tree.mirrored:
        places = outdated_places(private_part(plan.layout), home)
        if count := sum(is_within(place, OVERLAY_FOLDER) for place in places):
            yield OVERLAY_OUT_OF_DATE.at(str(home / MANIFEST), count=count)


def _converted_files(plan: Plan) -> set[str]:
    """Those that include the runtime, and all that is read by a source that does."""
    disk = Disk()
    runtime = {path.relative_to(resources.RUNTIME).as_posix() for path in files_below(resources.RUNTIME)}
    own = set(plan.layout.originals.values())

    def includes_runtime(path: str, read: set[str]) -> bool:
        # A project may have a catch.h of its own.
        names = {name for name in disk.names_included_by(path) if name in runtime}
        return any(Path(each).as_posix().endswith(f"/{name}") and _is_runtime(each) for name in names for each in read)

    converted: set[str] = set()
    for job, analysis in plan.coverage.analyses:
        read = set(analysis.result.files)
        if not any(map(_is_runtime, (each for each in read if os.path.basename(each) == "config.h"))):
            continue
        if includes_runtime(job.unit.path, read):
            converted |= read
        converted.update(
            path for path in read & own & plan.changed.keys() if includes_runtime(path, read) or _uses_macros(path)
        )
    return converted


def _is_runtime(path: str) -> bool:
    """It may be a copy, even one within the tree."""
    return any((folder / "dethrow/macros.hpp").exists() for folder in Path(path).parents[:3])


def _uses_macros(path: str) -> bool:
    text = Path(path).read_bytes()
    return any(prefix in text for prefix in (b"DETHROW_", b"FW_TRY", b"FW_THROW", b"TCU_X_"))


def _differences(path: str, text: bytes) -> Iterator[Diagnostic]:
    old, new = Path(path).read_bytes().splitlines(), text.splitlines()
    if len(old) == len(new):
        pairs = [(number, number) for number in range(len(old)) if old[number] != new[number]]
    else:
        steps = difflib.SequenceMatcher(None, old, new).get_opcodes()
        pairs = [(min(at, len(old) - 1), min(to, len(new) - 1)) for step, at, _, to, _ in steps if step != "equal"]
    # A new #include only follows from the other changes.
    for at, to in [pair for pair in pairs if not new[pair[1]].lstrip(b"\xef\xbb\xbf").startswith(b"#include")] or pairs:
        same = next((n for n, (a, b) in enumerate(zip(old[at], new[to], strict=False)) if a != b), len(old[at]))
        wanted = new[to][max(0, same - _MOST_CHARACTERS // 2) :][:_MOST_CHARACTERS].decode(errors="replace").strip()
        yield OUT_OF_DATE.at(path, at + 1, same + 1, wanted=f"`{wanted}`")
