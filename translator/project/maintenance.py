"""Finds what converted code has come to lack. Translating it again changes nothing while it is up to date."""

import difflib
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path

from ..diagnostics import Code, Diagnostic
from .output.in_place import private_part
from .output.manifest import MANIFEST
from .output.overlay import OVERLAY_FOLDER
from .output.writing import outdated_places
from .paths import is_within
from .pipeline import Plan
from .tree import IN_PLACE_MARK, PRIVATE_FOLDER, Tree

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

_BY_HAND = re.compile(rb"FW_DECLARE_(AUTO|CLASS)|tcu__Xsc|tcu_Rtti|TCU_RTTI_DECLARE")
_BY_THE_TRANSLATOR = re.compile(rb"DETHROW_(?!VOLATILE)[A-Z_]+\(")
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
    """The files with macros that only the translator writes, and all that such a source reads.

    Hand-written classes register themselves. That is right as it stands, although a translation would replace it.
    """
    own = {path for place, path in plan.layout.originals.items() if not is_within(place, PRIVATE_FOLDER)}
    converted: set[str] = set()
    for job, analysis in plan.coverage.analyses:
        if not any(map(_is_runtime_header, analysis.result.files)):
            continue
        read = {path for path in (job.unit.path, *analysis.result.files) if path in own}
        texts = {path: Path(path).read_bytes() for path in read if not _is_runtime_header(path)}
        if not any(map(_BY_HAND.search, texts.values())):
            translated = {path for path, text in texts.items() if _BY_THE_TRANSLATOR.search(text)}
            converted |= read if job.unit.path in translated else translated
    return converted


@cache
def _is_runtime_header(path: str) -> bool:
    """It may be in a copy of the runtime, even one within the tree."""
    return any((folder / "dethrow/macros.hpp").exists() for folder in Path(path).parents[:3])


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
