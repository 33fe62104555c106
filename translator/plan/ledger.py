"""Writes down what the rules answer in one unit, in terms that outlive its parse."""

import os
from collections.abc import Hashable
from dataclasses import dataclass, field, replace

from ..analysis.origins import Origin, Origins
from ..analysis.shapes import Shapes
from ..diagnostics import Diagnostic
from ..edits.model import Edit, Role
from ..frontend.kinds import VARIABLES, Kind
from ..frontend.nodes import Node
from ..frontend.program import Program
from ..rules import codes
from ..syntax.source import Position
from ..syntax.tokens import Span, Token
from .model import ALIKE, Change, Covered, Findings, Need, Objects, Place, Premise, Uncovered, Use
from .repeats import Repeats

_CURED_BY_EXPANDING = (
    codes.HIDDEN_KEYWORD,
    codes.NO_TEXT,
    codes.UNOWNED_VALUE,
    codes.INSTANCES_DIFFER,
    codes.PARTLY_BUILT,
)
_UNTRANSLATED_CODE_DOES = {
    **dict.fromkeys((Role.KEYWORD, Role.END_TRY, Role.ARM), "throws, catches or allocates"),
    **dict.fromkeys((Role.BARRIER, Role.NOTHROW), "promises not to throw, and calls what may"),
}


@dataclass
class Reading:
    """One pass over some code."""

    template: Position | None = None
    """What the code is an instance of."""
    use: int = 0
    """The raw location of the user's code that first led here."""
    shapes: Shapes = ()
    """What tells this instance from others."""
    node: Node | None = None
    """Of the obligation that is being answered."""
    voted: set[Hashable] = field(default_factory=set)
    repeats: Repeats | None = None
    """Of a function's instance."""


def branch_of(node: Node) -> Node | None:
    """An instance has no say in a branch that `if constexpr` has discarded from it."""
    around = (each for each in (node, *node.ancestors()) if each.parent and each.parent.kind == Kind.IF)
    return next((each for each in around if each.parent and each is not each.parent.children[0]), None)


def root_of(node: Node) -> Node:
    while node.parent and node.parent.is_expression:
        node = node.parent
    return node


class Ledger:
    def __init__(self, program: Program, origins: Origins) -> None:
        self.findings = Findings(
            texts=dict(program.texts), unseen={path: program.skipped[path] for path in program.texts}
        )
        self.diagnostics: set[Diagnostic] = set()
        """What no other unit, and no expansion, could change."""
        self._program, self._origins = program, origins
        self._untranslated: set[str] = set()

    def record(self, outcome: Covered | Uncovered | Use, reading: Reading) -> None:
        if isinstance(outcome, Use):
            self.findings.tally.note(*outcome)
        elif isinstance(outcome, Uncovered):
            complaint, use = self._complaint(outcome, reading), self._macro_use(outcome.place)
            if complaint and use and outcome.code in _CURED_BY_EXPANDING:
                self.findings.needs[Need((), complaint, use)] = None
            elif complaint:
                self.diagnostics.add(complaint)
        elif outcome.edits:
            self._cover(outcome, reading)

    def take_part(self, part: Position, reading: Reading) -> None:
        """From now on, a change to this part of a template needs this instance's vote."""
        if part not in reading.voted:
            reading.voted.add(part)
            self.findings.tally.uses["instances", part] += 1
            self.findings.tally.meanings["shapes", ("instances", part)][reading.shapes] += 1

    def take_part_in_branches(self, statement: Node, reading: Reading) -> None:
        for branch in statement.children[1:]:
            if branch.children and branch.start:
                self.take_part(self._program.spelled_at(branch.start), reading)

    def _cover(self, cover: Covered, reading: Reading) -> None:
        origins = {self._origins(edit.path): edit for edit in cover.edits}
        if Origin.RUNTIME in origins:
            return  # It was made by one of our macros, which sees to it.
        if Origin.FOREIGN in origins:
            if cover.is_needed:
                self._in_untranslated_header(origins[Origin.FOREIGN])
            return
        ways: list[Change] = []
        way: Covered | Uncovered | None = cover
        while isinstance(way, Covered):
            ways.append(
                Change(way.edits, (*way.premises, *(self._agreement(way, reading) if way.is_particular else ())))
            )
            way = way.otherwise
        if cover.is_needed:
            place = way.place if way else reading.node
            complaint = self._complaint(way, reading) if way else None
            self.findings.needs[Need(tuple(ways), complaint, self._macro_use(place) if place else None)] = None

    def _agreement(self, way: Covered, reading: Reading) -> list[Premise]:
        everywhere = way.edits if way.among is None else ()
        premises = [Premise(("text", edit.path, edit.start, edit.end), ALIKE) for edit in everywhere]
        node = reading.node
        if reading.template:
            branch = branch_of(node) if node else None
            part = self._program.spelled_at(branch.start) if branch else reading.template
            vote = Premise(("instances", part), way.edits, way.among)
            self.take_part(part, reading)
            is_whole = way.among is not None or not (node and reading.repeats) or reading.repeats.all_ask(node, vote)
            if is_whole and vote not in reading.voted:
                reading.voted.add(vote)
                self.findings.tally.meanings[vote.subject][vote.meaning] += 1
            return [*premises, vote]
        return [*premises, Premise(self.expression(root_of(node)), ALIKE)] if node and node.is_expression else premises

    def expression(self, root: Node) -> Objects:
        is_initializer = root.parent is not None and root.parent.kind in VARIABLES
        return Objects(self._program.written_at(root.start), self._program.spelled_at(root.start), is_initializer)

    def _in_untranslated_header(self, edit: Edit) -> None:
        self._untranslated_at((edit.path, edit.start), _UNTRANSLATED_CODE_DOES.get(edit.role))

    def _untranslated_at(self, position: Position, does: str | None) -> None:
        """One warning stands for all of a header's obligations."""
        path, offset = position
        if path not in self._untranslated:
            self._untranslated.add(path)
            where = self._program.source(path).line_and_column(offset)
            does = does or "holds objects across calls that may throw"
            self.diagnostics.add(codes.UNTRANSLATED.at(path, *where, does=does))

    def _position(self, place: Place) -> Position:
        if isinstance(place, Token | Span):
            token = place.first if isinstance(place, Span) else place
            return token.run.source.path, token.start
        around = (place, *place.ancestors()) if isinstance(place, Node) else (place,)
        positions = (self._program.written_at(each.start or each.place) for each in around)
        return next((each for each in positions if each[0]), ("", 0))

    def _complaint(self, uncovered: Uncovered, reading: Reading) -> Diagnostic | None:
        """None if a warning about the whole header says it."""
        program, code = self._program, uncovered.code
        own, use = self._position(uncovered.place), program.written_at(reading.use) if reading.use else ("", 0)
        origin = self._origins(own[0])
        if own[0] and origin is Origin.FOREIGN and code.severity == "warning":
            self._untranslated_at(own, None)
            return None
        is_here = origin.is_read_whole or code.severity == "error"
        path, offset = next((each for each in ((own, use) if is_here else (use, own)) if each[0]), (program.path, 0))
        said = code.at(path, *program.source(path).line_and_column(offset), **uncovered.details)
        if own[0] in (path, ""):
            return said
        within = f"{os.path.basename(own[0])}:{program.source(own[0]).line_and_column(own[1])[0]}"
        return replace(said, message=f"in {within}, which this line uses, {said.message}")

    def _macro_use(self, place: Place) -> Position | None:
        if isinstance(place, Token | Span):
            return None
        nodes = place.walk() if isinstance(place, Node) and place.kind != Kind.BLOCK else (place,)
        raws = (raw for each in nodes for raw in (each.start, each.place))
        use = next(filter(None, map(self._program.macro_use_at, raws)), None)
        return use if use and self._origins(use[0]).is_read_whole else None
