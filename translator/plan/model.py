"""What a rule answers, and what a unit hands on to the merge."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Generator, Hashable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from ..analysis.obligations import Obligation
from ..analysis.shapes import Shapes, all_may_match
from ..diagnostics import Code, Diagnostic
from ..edits.model import Edit
from ..frontend.declarations import Declaration
from ..frontend.nodes import Node
from ..syntax.source import Position
from ..syntax.tokens import Span, Token

Place = Node | Declaration | Token | Span

ALIKE = "alike"
"""As a premise's meaning: any will do, if all uses have the same."""


class Premise(NamedTuple):
    """That every use of something, in every unit, means this. With no meaning: that there is no use at all."""

    subject: Hashable
    meaning: Hashable = None
    among: Shapes | None = None
    """Only the instances that may have these shapes count."""


class Objects(NamedTuple):
    """As a subject: what one full-expression makes."""

    written: Position
    spelled: Position
    is_initializer: bool
    """A condition that declares a variable starts where its initializer does."""


class Uncovered:
    def __init__(self, code: Code, place: Place, **details: object) -> None:
        self.code, self.place, self.details = code, place, details


class Covered:
    """Edits that are made together or not at all. With none, something else already meets the obligation."""

    def __init__(
        self,
        *edits: Edit,
        is_particular: bool = False,
        among: Shapes | None = None,
        premises: tuple[Premise, ...] = (),
        otherwise: Covered | Uncovered | None = None,
        is_needed: bool = True,
    ) -> None:
        self.edits = edits
        self.is_particular = is_particular
        """The edits suit these types alone, so every instance, use of a macro and set of flags must agree to them."""
        self.among = among
        """They act only in the instances that have these shapes, so only those must agree."""
        self.premises = premises
        self.otherwise = otherwise
        """The next way, or what to say, if a premise does not hold."""
        self.is_needed = is_needed
        """If not, this instance only agrees to what another may need."""


class Use(NamedTuple):
    """Evidence for or against the premises about this subject."""

    subject: Hashable
    meaning: Hashable = "objection"


Outcome = Covered | Uncovered | Use | Obligation
"""An obligation is one that the rule's own edits bring about."""
Outcomes = Iterator[Outcome]
Attempt = Generator[Outcome, None, bool]
"""Outcomes, and then whether they do what was asked."""


def as_votes(outcomes: Outcomes) -> Outcomes:
    """For an instance that needs none of these edits, but can agree to them."""
    for outcome in outcomes:
        if isinstance(outcome, Covered):
            outcome.is_needed = False
            yield outcome


class Change(NamedTuple):
    edits: tuple[Edit, ...]
    premises: tuple[Premise, ...] = ()


class Need(NamedTuple):
    """An obligation, in terms that outlive the parse."""

    ways: tuple[Change, ...]
    """The most readable first."""
    complaint: Diagnostic | None = None
    """What to say if none can be taken."""
    macro_use: Position | None = None
    """Expanding the macro that is used here may open another way."""


@dataclass
class Tally:
    uses: Counter[Hashable] = field(default_factory=Counter)
    meanings: defaultdict[Hashable, Counter[Hashable]] = field(default_factory=lambda: defaultdict(Counter))

    def note(self, subject: Hashable, meaning: Hashable) -> None:
        self.uses[subject] += 1
        self.meanings[subject][meaning] += 1

    def update(self, other: Tally) -> None:
        self.uses.update(other.uses)
        for subject, meanings in other.meanings.items():
            self.meanings[subject].update(meanings)

    def holds(self, premise: Premise) -> bool:
        meanings = self.meanings.get(premise.subject) or Counter()
        if premise.among is not None:
            counts = self.meanings["shapes", premise.subject].items()
            alike = (count for shapes, count in counts if all_may_match(premise.among, cast(Shapes, shapes)))
            return meanings[premise.meaning] == sum(alike)
        return len(meanings) <= 1 if premise.meaning == ALIKE else (
            meanings.get(premise.meaning, 0) == self.uses[premise.subject]
        )  # fmt: skip


@dataclass
class Findings:
    """What one unit has to say about the files it read."""

    needs: dict[Need, None] = field(default_factory=dict)
    """A set that keeps its order."""
    tally: Tally = field(default_factory=Tally)
    includes: dict[str, Edit] = field(default_factory=dict)
    """For each file, the edit that it needs if it has any other."""
    texts: dict[str, bytes] = field(default_factory=dict)
    """The files that were changed before the parse. The edits address these texts."""
    unseen: dict[str, list[tuple[int, int]]] = field(default_factory=dict)
    """For each of those, the byte ranges that the preprocessor left out."""
    tree_files: set[str] = field(default_factory=set)
    inactive_lines: dict[str, set[int]] = field(default_factory=dict)
    """For each of those, and each library header, the statements that the preprocessor left out."""

    varying_lines: set[tuple[str, int]] = field(default_factory=set)
    """The active ones that other switches would have translated in another way."""

    def edits(self) -> Iterator[Edit]:
        return (edit for need in self.needs for way in need.ways for edit in way.edits)
