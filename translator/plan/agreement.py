"""Chooses, from what all units found, the edits to make.

One text may be compiled many times: in each instance of a template, in each use of a macro, under each unit's flags.
An edit is made only if its premises hold for all of them, and no other edit claims the same place.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..edits.model import Edit, Side
from ..edits.rendering import Renderer
from .model import Change, Findings, Need, Tally


@dataclass(frozen=True)
class Agreement:
    edits: list[Edit]
    unmet: list[Need]
    clashes: list[tuple[Edit, Edit, list[Need]]]
    """Two edits for one place, neither of which may be left out, and who needs them."""


def agree(units: Sequence[Findings], render: Renderer) -> Agreement:
    tally = Tally()
    for unit in units:
        tally.update(unit.tally)
    ways = {
        need: [way for way in need.ways if all(map(tally.holds, way.premises))]
        for need in dict.fromkeys(need for unit in units for need in unit.needs)
        if not _says_nothing(need, render)
    }
    while True:
        best = _best((need, left[0]) for need, left in ways.items() if left)
        rivals = [group for group in best.values() if _differ(group, render)]
        yielding = {need for group in rivals for need, _ in group if need.complaint or len(ways[need]) > 1}
        if not yielding:
            break
        for need in yielding:
            del ways[need][0]
    return Agreement(
        [_joined([edit for _, edit in group]) for group in best.values()],
        [need for need, left in ways.items() if not left and not _is_met_by_another(need, best, render)],
        [(*_extremes(group, render), [need for need, _ in group]) for group in rivals],
    )


def _joined(edits: list[Edit]) -> Edit:
    first = edits[0]
    if not first.items or isinstance(first.form, str):
        return first
    items = tuple(sorted({item for edit in edits for item in edit.items}, key=repr))
    return first._replace(form=first.form._replace(values=(*first.form.values, ("items", items))), items=())


def _is_met_by_another(need: Need, made: Mapping[Hashable, list[tuple[Need, Edit]]], render: Renderer) -> bool:
    """Another reading of the text, with other premises, may have made the very edits of one of its ways."""

    def is_made(edit: Edit) -> bool:
        group = made.get(edit.key)
        return not edit.items and group is not None and not _differ([*group, (need, edit)], render)

    return any(all(map(is_made, way.edits)) for way in need.ways)


def _says_nothing(need: Need, render: Renderer) -> bool:
    """A dialect may have no words for a form. Then it must not take the place of an edit that has some."""
    edits = need.ways[0].edits if need.ways else ()
    return len(edits) == 1 and edits[0].side is not Side.INSTEAD and not render.text(edits[0])


def _best(chosen: Iterable[tuple[Need, Change]]) -> dict[Hashable, list[tuple[Need, Edit]]]:
    best: dict[Hashable, list[tuple[Need, Edit]]] = defaultdict(list)
    for need, change in chosen:
        for edit in change.edits:
            others = best[edit.key]
            if others and edit.rank > others[0][1].rank:
                others.clear()
            if not others or edit.rank == others[0][1].rank:
                others.append((need, edit))
    return best


def _differ(group: list[tuple[Need, Edit]], render: Renderer) -> bool:
    """A dialect may spell two forms alike."""
    edits = {edit for _, edit in group}
    return len(edits) > 1 and len({(edit.end, render.text(edit)) for edit in edits}) > 1


def _extremes(group: list[tuple[Need, Edit]], render: Renderer) -> tuple[Edit, Edit]:
    first, *_, last = sorted((edit for _, edit in group), key=render.text)
    return first, last
