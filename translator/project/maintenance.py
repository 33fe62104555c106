"""Finds what converted code has come to lack. Translating it again changes nothing while it is up to date."""

import difflib
import re
from collections.abc import Iterator, Sequence
from functools import cache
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

_SUSPECT = "DT310"
"""The engine gives this for each object that needs a guard, since its parse cannot see whether one is there."""
_BY_HAND = re.compile(rb"FW_DECLARE_(AUTO|CLASS)|tcu__Xsc|tcu_Rtti|TCU_RTTI_DECLARE")
_BY_THE_TRANSLATOR = re.compile(rb"DETHROW_(?!VOLATILE)[A-Z_]+\(")
_USES_A_DIALECT = re.compile(rb"\b(FW|TCU_X|TCU_RTTI|DETHROW)_[A-Z]|\btcu_|FWExcDef\.h|tcuexc\.h")
_TOKEN = re.compile(rb"\w+|\S")
_MOST_FOR_A_FILE = 20
_MOST_CHARACTERS = 160


def with_what_is_lacking(tree: Tree, plan: Plan) -> Iterator[Diagnostic]:
    """The plan's diagnostics, and those about code that uses the runtime and is not up to date."""
    converted, hand_written = _users_of_the_runtime(plan)
    converted.update(path for path in plan.changed if _was_converted_in_place(path))
    changes = {path: _additions(path, plan.changed[path]) for path in plan.changed.keys() & (converted | hand_written)}
    for path in converted & changes.keys():
        yield from changes[path][:_MOST_FOR_A_FILE]
    for each in plan.diagnostics:
        is_in_doubt = each.code == _SUSPECT
        if not is_in_doubt or (each.path not in converted and _is_confirmed(each, changes.get(each.path, ()))):
            yield each
    home = Path(tree.base)
    if (home / IN_PLACE_MARK).exists() and tree.base in tree.mirrored:
        places = outdated_places(private_part(plan.layout), home)
        if count := sum(is_within(place, OVERLAY_FOLDER) for place in places):
            yield OVERLAY_OUT_OF_DATE.at(str(home / MANIFEST), count=count)


def _was_converted_in_place(path: str) -> bool:
    return any((folder / IN_PLACE_MARK).exists() for folder in Path(path).parents)


def _users_of_the_runtime(plan: Plan) -> tuple[set[str], set[str]]:
    """The converted files and the hand-written ones. Each set also has all that its sources read.

    Hand-written classes register themselves. That is right as it stands, although a translation would replace it.
    """
    own = {path for place, path in plan.layout.originals.items() if not is_within(place, PRIVATE_FOLDER)}
    converted: set[str] = set()
    hand_written: set[str] = set()
    for job, analysis in plan.coverage.analyses:
        if not any(map(_is_runtime_header, analysis.result.files)):
            continue
        read = {path for path in (job.unit.path, *analysis.result.files) if path in own}
        texts = {path: Path(path).read_bytes() for path in read if not _is_runtime_header(path)}
        for found, sign in ((hand_written, _USES_A_DIALECT), (converted, _BY_THE_TRANSLATOR)):
            if found is hand_written or not any(map(_BY_HAND.search, texts.values())):
                signed = {path for path, text in texts.items() if sign.search(text)}
                found.update(texts if job.unit.path in signed else signed)
    return converted, hand_written


def _is_confirmed(suspect: Diagnostic, changes: Sequence[Diagnostic]) -> bool:
    """A translation would add to the statement that it points at."""
    lines = Path(suspect.path).read_bytes().splitlines()[suspect.line - 1 :] if changes else []
    length = next((count for count, line in enumerate(lines) if re.search(rb"[;{]\s*(/[/*].*)?$", line)), 0)
    return any(suspect.line <= change.line <= suspect.line + length for change in changes)


@cache
def _is_runtime_header(path: str) -> bool:
    """It may be in a copy of the runtime, even one within the tree."""
    return any((folder / "dethrow/macros.hpp").exists() for folder in Path(path).parents[:3])


def _additions(path: str, text: bytes) -> list[Diagnostic]:
    """One for each line to which `text` adds something. A guard that is no longer needed does no harm."""
    old, new = Path(path).read_bytes().splitlines(), text.splitlines()
    if len(old) == len(new):
        pairs = [(number, number) for number in range(len(old)) if old[number] != new[number]]
    else:
        steps = difflib.SequenceMatcher(None, old, new).get_opcodes()
        pairs = [
            (min(at + step, max(at, old_end - 1), len(old) - 1), to + step)
            for kind, at, old_end, to, new_end in steps
            if kind != "equal"
            for step in range(new_end - to)
        ]
    pairs = [(at, to) for at, to in pairs if not _lies_within(new[to], old[at])]
    # A new #include only follows from the other changes.
    in_code = [(at, to) for at, to in pairs if not re.match(rb"(\xef\xbb\xbf)?#(include|line)", new[to])]
    return [_lack(path, at + 1, old[at], new[to]) for at, to in in_code or pairs]


def _lies_within(shorter: bytes, line: bytes) -> bool:
    tokens = iter(_TOKEN.findall(line))
    return all(token in tokens for token in _TOKEN.findall(shorter))


def _lack(path: str, number: int, old: bytes, new: bytes) -> Diagnostic:
    same = next((index for index, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(old))
    wanted = new[max(0, same - _MOST_CHARACTERS // 2) :][:_MOST_CHARACTERS].decode(errors="replace").strip()
    return OUT_OF_DATE.at(path, number, same + 1, wanted=f"`{wanted}`")
