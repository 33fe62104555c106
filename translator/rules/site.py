"""What a rule is given: the unit's facts, the code being looked at, and a way to record edits and diagnostics."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Any

from ..analysis.origins import TRANSLATED, Origin, Origins
from ..analysis.throws import Throws
from ..diagnostics import Code, Diagnostic
from ..edits.emitter import COMMON, Emitter, emitter
from ..edits.model import Change, Edit, Findings, Role, kept
from ..frontend.declarations import Declaration, Definition
from ..frontend.nodes import Node
from ..frontend.places import Places
from ..frontend.program import Program
from ..syntax.source import Position, report
from ..syntax.tokens import Span, Token
from ..units import Style
from . import codes

Place = Node | Declaration | Token | Span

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
    findings: Findings = field(default_factory=Findings)
    diagnostics: set[Diagnostic] = field(default_factory=set)
    readings: dict[Span, set[str]] = field(default_factory=dict)
    done: set[Hashable] = field(default_factory=set)

    def emitter_for(self, path: str) -> Emitter:
        """Headers in the overlay are the same whatever the dialect."""
        dialect = self.style.dialect if self.origins(path) is Origin.TREE else COMMON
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
    template: Hashable = None
    """What this is an instance of."""
    allows_lambdas: bool = True
    expression: Position | None = None
    """The full-expression that is being looked at, unless this is an instance."""
    _proposed: set[Change] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.places = self.workspace.places
        self.throws = self.workspace.throws
        self.macros = self.workspace.program.macros

    @property
    def is_instance(self) -> bool:
        return self.template is not None

    @property
    def overriding(self) -> int:
        """The rank for an edit that replaces a plainer one, even in a template's own text."""
        return BY_TREE + 1 - self.rank

    def of(self, declaration: Declaration) -> Site:
        """The site of another declaration, for an edit that does not depend on who asks for it."""
        return Site(self.workspace, self.workspace.origin_of(declaration))

    def emit(self, near: Token, template: str, /, **values: Any) -> str:
        return self.workspace.emitter_for(near.run.source.path)(template, **values)

    def edit(self, span: Span | Token, role: Role, text: str, subject: str = "", rank: int = 0) -> Edit:
        first, last = (span, span) if isinstance(span, Token) else (span.first, span.last)
        return Edit(first.run.source.path, first.start, last.end, role, text, subject, self.rank + rank)

    def replace(self, span: Span | Token, role: Role, template: str, /, rank: int = 0, **values: Any) -> Edit:
        return self.edit(span, role, self.emit(_first(span), template, **values), rank=rank)

    def wrap(self, span: Span, role: Role, template: str, /, rank: int = 0, **values: Any) -> Edit:
        return self.replace(span, role, template, rank=rank, operand=span, **values)

    def after(
        self, token: Token, role: Role, template: str, /, subject: str = "", rank: int = 0, **values: Any
    ) -> Edit:
        text = self.emit(token, template, **values)
        space = " " if text and text[0] not in ",;" else ""
        touches = text and token.next is not None and token.next.start == token.end and token.next.text not in b"};,"
        return self.edit(token, role, kept(Span(token, token)) + space + text + " " * bool(touches), subject, rank)

    def before(
        self, token: Token, role: Role, template: str, /, subject: str = "", rank: int = 0, **values: Any
    ) -> Edit:
        text = self.emit(token, template, **values)
        touches = token.previous is not None and token.previous.end == token.start and token.text == b"}"
        spaced = " " * touches + text + " " * (token.text not in (b",", b")", b"]")) if text else ""
        return self.edit(token, role, spaced + kept(Span(token, token)), subject, rank)

    def add(
        self,
        *edits: Edit,
        needed: bool = True,
        unanimous: bool = False,
        obstacles: tuple[Hashable, ...] = (),
        otherwise: Diagnostic | None = None,
    ) -> None:
        """`unanimous` says that the edits suit these types only, so every reading of the text must agree."""
        edits = tuple(each for each in edits if len(edits) > 1 or each.text != f"\0K{each.start},{each.end}\0")
        origins = {self.workspace.origins(edit.path) for edit in edits}
        if not edits or Origin.RUNTIME in origins:
            return
        if not origins.issubset(TRANSLATED):
            if needed:
                self._report_untranslated(next(e for e in edits if self.workspace.origins(e.path) is Origin.FOREIGN))
            return
        template, expression = (self.template, self.expression) if unanimous else (None, None)
        change = Change(edits, template, obstacles, expression, is_particular=unanimous)
        findings = self.workspace.findings
        if change.template is not None and change not in self._proposed:
            self._proposed.add(change)
            findings.allowed[change] = findings.allowed.get(change, 0) + 1
        if needed:
            findings.needed[change] = otherwise

    def _report_untranslated(self, edit: Edit) -> None:
        is_keyword = edit.role in (Role.KEYWORD, Role.END_TRY, Role.ARM)
        if edit.role in (Role.HERITAGE, Role.REGISTER, Role.BARRIER, Role.NOTHROW):
            return
        if self.workspace.first_time("untranslated", edit.path):
            position = self.workspace.program.source(edit.path).line_and_column(edit.start)
            does = "throws, catches or allocates" if is_keyword else "holds objects across calls that may throw"
            self.workspace.diagnostics.add(codes.UNTRANSLATED.at(edit.path, *position, does=does))

    def report_untranslated(self, declaration: Declaration) -> None:
        if self.workspace.origin_of(declaration) is Origin.FOREIGN and (name := self.places.written(declaration.place)):
            self._report_untranslated(self.edit(name, Role.GUARD, ""))

    def is_translated(self, token: Token) -> bool:
        return self.workspace.origins(token.run.source.path) in TRANSLATED

    def diagnose(self, code: Code, place: Place, **details: object) -> Diagnostic | None:
        """Nothing is said of code that the user can do nothing about."""
        if self.origin not in (Origin.TREE, Origin.LIBRARY) and code.severity == "warning":
            return None
        if isinstance(place, Token | Span):
            return report(code, place, **details)
        program = self.workspace.program
        path, offset = program.written_at(place.start or place.place)
        if not path and self.definition:
            path, offset = program.written_at(self.definition.place)
        return code.at(path, *program.source(path).line_and_column(offset), **details) if path else None

    def report(self, code: Code, place: Place, **details: object) -> None:
        if diagnostic := self.diagnose(code, place, **details):
            self.workspace.diagnostics.add(diagnostic)

    def cannot_edit(self, place: Node | Declaration, consequence: str) -> None:
        if not self.is_from_runtime(place):
            self.report(codes.NO_TEXT, place, consequence=consequence)

    def is_from_runtime(self, place: Node | Declaration) -> bool:
        """Does it start in one of our macros, in source that has been translated before?"""
        return self.workspace.origins(self.workspace.program.spelled_at(place.start)[0]) is Origin.RUNTIME

    def can_edit(self, keyword: Token, node: Node, construct: str) -> bool:
        """A keyword in an untranslated header stays, and then the program does not build."""
        path = keyword.run.source.path
        origin = self.workspace.origins(path)
        if origin is Origin.FOREIGN and self.origin is Origin.FOREIGN:
            self._report_untranslated(self.edit(keyword, Role.KEYWORD, ""))
        elif origin is Origin.FOREIGN:
            self.report(codes.UNTRANSLATED_KEYWORD, node, construct=construct, header=path)
        return origin in TRANSLATED

    def without_lambdas(self) -> Site:
        return replace(self, allows_lambdas=False)


def _first(span: Span | Token) -> Token:
    return span if isinstance(span, Token) else span.first
