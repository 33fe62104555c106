"""Chooses, from what all units found, the edits to make."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from pathlib import Path

from ..diagnostics import Code, Diagnostic
from ..edits.model import Change, Edit, Findings, Role, Text
from ..syntax.source import Position

CONFLICT = Code(
    "DT103",
    "error",
    "this text needs two translations that exclude each other: {first} and {second}",
    "it is read in two ways, through a macro or under different flags; give each use its own text",
)


def conflict(first: Edit, second: Edit) -> Diagnostic:
    before = Path(first.path).read_bytes()[: first.start]
    line, column = before.count(b"\n") + 1, len(before) - before.rfind(b"\n")
    first_text, second_text = (f"`{each.text.split(chr(0))[0] or each.role.name.lower()}`" for each in (first, second))
    return CONFLICT.at(first.path, line, column, first=first_text, second=second_text)


def select(units: Sequence[Findings]) -> tuple[dict[str, list[Edit]], list[Diagnostic]]:
    allowed: Counter[Change] = Counter()
    instances: Counter[Hashable] = Counter()
    needed: dict[Change, Diagnostic | None] = {}
    obstacles: set[Hashable] = set()
    objects: dict[Position, set[str]] = {}
    contested: set[Position] = set()
    readings: dict[Text, set[str]] = defaultdict(set)
    for unit in units:
        for text, ways in unit.readings.items():
            readings[text] |= ways
        contested.update(place for place, made in unit.objects.items() if objects.setdefault(place, made) != made)
        allowed.update(unit.allowed)
        instances.update(unit.instances)
        needed.update(unit.needed)
        obstacles |= unit.obstacles

    def is_right(change: Change) -> bool:
        unanimous = change.template is None or allowed[change] == instances[change.template]
        is_obstructed = not obstacles.isdisjoint(change.obstacles)
        texts = ((edit.path, edit.start, edit.end) for edit in change.edits if change.is_particular)
        is_ambiguous = any(len(readings.get(text, ())) > 1 for text in texts)
        return unanimous and not is_obstructed and not is_ambiguous and change.expression not in contested

    chosen = set(filter(is_right, needed))
    diagnostics = []
    for rivals in _rivals(chosen):
        optional = {change for change, _ in rivals if needed[change]}
        chosen -= optional
        settled = sorted({edit for change, edit in rivals if change not in optional}, key=lambda edit: edit.text)
        if len(settled) > 1:
            diagnostics.append(conflict(settled[0], settled[1]))

    best = _best(chosen)
    for change, complaint in needed.items():
        if complaint and change not in chosen and change.edits[0].key not in best:
            diagnostics.append(complaint)
    edits: dict[str, list[Edit]] = defaultdict(list)
    for contenders in best.values():
        edits[contenders[0][1].path].append(contenders[0][1])
    includes = {path: edit for unit in units for path, edit in unit.includes.items()}
    for path, chosen_edits in edits.items():
        if path in includes and all(edit.role != Role.INCLUDE or edit.subject for edit in chosen_edits):
            chosen_edits.append(includes[path])
    return edits, diagnostics


def _best(changes: set[Change]) -> dict[Hashable, list[tuple[Change, Edit]]]:
    best: dict[Hashable, list[tuple[Change, Edit]]] = {}
    for change in changes:
        for edit in change.edits:
            others = best.get(edit.key)
            if others is None or edit.rank > others[0][1].rank:
                best[edit.key] = [(change, edit)]
            elif edit.rank == others[0][1].rank:
                others.append((change, edit))
    return best


def _rivals(changes: set[Change]) -> list[list[tuple[Change, Edit]]]:
    return [group for group in _best(changes).values() if len({edit.text for _, edit in group}) > 1]
