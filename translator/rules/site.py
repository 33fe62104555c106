"""What a rule is given: the unit's facts, the code being looked at, and ways to make edits."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from ..analysis.origins import Origin, Origins
from ..analysis.throws import Throws
from ..diagnostics import Code, Diagnostic
from ..edits.emitter import COMMON, Emitter, emitter
from ..edits.model import Edit, Form, Role, Side, form
from ..edits.rendering import Renderer
from ..frontend.declarations import Declaration
from ..frontend.functions import Definition
from ..frontend.nodes import Node
from ..frontend.places import Places
from ..frontend.program import Program
from ..plan.ledger import Ledger, Reading
from ..plan.model import Covered, Findings, Place, Premise, Uncovered
from ..syntax.tokens import Span, Token
from ..targets.facts import Target
from ..units import Style
from . import codes

# A reading of the tokens alone yields to one of a template's instance, and that to one of the code as written.
BY_TOKENS, BY_INSTANCE, BY_TREE = 0, 10, 20


@dataclass
class Workspace:
    """One unit."""

    program: Program
    places: Places
    throws: Throws
    origins: Origins
    style: Style
    standard: int
    before_cxx11: bool
    has_overlay: bool
    ledger: Ledger
    target: Target
    done: set[Hashable] = field(default_factory=set)
    fragments: dict[str, bool] = field(default_factory=dict)
    """Whether each file is included within a declaration, as far as that has been asked."""

    @property
    def findings(self) -> Findings:
        return self.ledger.findings

    @property
    def diagnostics(self) -> set[Diagnostic]:
        return self.ledger.diagnostics

    @property
    def render(self) -> Renderer:
        return Renderer(self.emitter_for, self.program.text)

    def emitter_for(self, path: str) -> Emitter:
        """Headers in the overlay are the same whatever the dialect."""
        dialect = self.style.dialect if self.origins(path).has_scaffolding else COMMON
        return emitter(dialect, self.style.template_folders)

    def origin_of(self, declaration: Declaration | Node) -> Origin:
        return self.origins(self.program.path_at(declaration.place))

    def first_time(self, *key: Hashable) -> bool:
        is_new = key not in self.done
        self.done.add(key)
        return is_new


@dataclass
class Site:
    """One function, class or file."""

    workspace: Workspace
    origin: Origin
    rank: int = BY_TREE
    definition: Definition | None = None
    reading: Reading = field(default_factory=Reading)

    def __post_init__(self) -> None:
        self.places = self.workspace.places
        self.throws = self.workspace.throws
        self.macros = self.workspace.program.macros

    @property
    def is_instance(self) -> bool:
        return self.reading.template is not None

    @property
    def overriding(self) -> int:
        """The rank for an edit that replaces a plainer one, even in a template's own text."""
        return BY_TREE + 1 - self.rank

    def of(self, declaration: Declaration | Node) -> Site:
        """The site of another declaration, for an edit that does not depend on who asks for it."""
        return Site(self.workspace, self.workspace.origin_of(declaration), reading=Reading(use=self.reading.use))

    def emit(self, near: Token, template: str, /, **values: Any) -> str:
        return self.workspace.emitter_for(near.run.source.path)(template, **values)

    def edit(self, span: Span | Token, role: Role, text: Form | str, subject: str = "", rank: int = 0) -> Edit:
        first, last = (span, span) if isinstance(span, Token) else (span.first, span.last)
        return Edit(first.run.source.path, first.start, last.end, role, text, subject, self.rank + rank)

    def replace(self, span: Span | Token, role: Role, template: str, /, rank: int = 0, **values: Any) -> Edit:
        return self.edit(span, role, form(template, **values), rank=rank)

    def wrap(self, span: Span, role: Role, template: str, /, rank: int = 0, **values: Any) -> Edit:
        return self.replace(span, role, template, rank=rank, operand=span, **values)

    def after(
        self, token: Token, role: Role, template: str, /, subject: str = "", rank: int = 0, **values: Any
    ) -> Edit:
        touches = token.next is not None and token.next.start == token.end and token.next.text not in b"};,"
        return self.edit(token, role, form(template, **values), subject, rank)._replace(
            side=Side.AFTER, touches=touches
        )

    def before(
        self, token: Token, role: Role, template: str, /, subject: str = "", rank: int = 0, **values: Any
    ) -> Edit:
        touches = token.previous is not None and token.previous.end == token.start and token.text == b"}"
        edit = self.edit(token, role, form(template, **values), subject, rank)
        return edit._replace(side=Side.BEFORE, touches=touches)

    def is_translated(self, token: Token) -> bool:
        return self.workspace.origins(token.run.source.path).is_edited

    def is_from_runtime(self, place: Node | Declaration) -> bool:
        """Does it start in one of our macros, in source that has been translated before?"""
        return self.workspace.origins(self.workspace.program.spelled_at(place.start)[0]) is Origin.RUNTIME

    def without_text(self, place: Node | Declaration, consequence: str) -> Covered | Uncovered:
        if self.is_from_runtime(place):
            return Covered()
        if isinstance(place, Node) and place.is_expression and not self.places.has_macro(place):
            return Uncovered(codes.NO_RULE, place, what="object")
        return Uncovered(codes.NO_TEXT, place, consequence=consequence)

    # The passes that read tokens, and those of --classic and `check`, answer no obligation. They record directly.

    def add(self, *edits: Edit, obstacles: tuple[Hashable, ...] = (), otherwise: Uncovered | None = None) -> None:
        covered = Covered(*edits, premises=tuple(map(Premise, obstacles)), otherwise=otherwise)
        self.workspace.ledger.record(covered, self.reading)

    def report(self, code: Code, place: Place, **details: object) -> None:
        self.workspace.ledger.record(Uncovered(code, place, **details), self.reading)
