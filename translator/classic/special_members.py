"""Writes out the constructors and the destructor that the compiler would have, so that they can hold a macro."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..analysis.classes import virtual_bases
from ..edits.model import Edit, Role
from ..frontend.declarations import Field, Record
from ..frontend.functions import Function
from ..frontend.kinds import Kind
from ..frontend.types import Specification
from ..lint.written import defaulting, has_written_body
from ..rules.classes.bases import base_names
from ..syntax.grammar import first_of
from ..syntax.tokens import Span, Token
from . import codes
from .registry import Registry

_MOST_ELEMENTS = 32


class _CannotWrite(Exception):
    """Its text is the reason."""


@dataclass(frozen=True)
class Part:
    name: str
    source: str
    """What initialises it: `value`, `parameter`, or the other object's `base`, `member`, `elements` or `bytes`."""
    can_move: bool = False
    length: int = 0


class SpecialMembers:
    def __init__(self, registry: Registry, record: Record) -> None:
        self._registry, self._site, self._record = registry, registry.site, record
        self._written = [each for each in record.methods if not each.is_implicit and not each.is_inherited]

    def edits(self, element_counts: set[int]) -> Iterator[list[Edit]]:
        """Only constructors that the program uses are written, since the others may not compile."""
        site, record = self._site, self._record
        made: list[list[Edit]] = []
        for constructor in self._registry.reach.called:
            owner = constructor.owner if constructor.kind == Kind.CONSTRUCTOR else None
            if owner and owner.pattern is record and not has_written_body(site, constructor):
                made.append(self._attempt(constructor))
        made += [self._from_braces(count) for count in element_counts]
        made += [self._attempt(each) for each in record.written_constructors if self._is_defaulted_outside(each)]
        made.append(self._destructor())
        yield from made
        subjects = {edit.subject for edits in made for edit in edits}
        for member in self._implicit(subjects):
            yield [self._registry.at_end(record, Role.GENERATED, "defaulted", member, name=record.name, member=member)]

    def _is_defaulted_outside(self, function: Function) -> bool:
        return not function.is_defaulted and defaulting(self._site, function) is not None

    def _implicit(self, generated: set[str]) -> list[str]:
        """The implicit members that the generated ones take away."""
        constructors = [each for each in self._written if each.kind == Kind.CONSTRUCTOR]
        copy, move = any(each.is_copy for each in constructors), any(each.is_move for each in constructors)
        copy_assignment = any(each.is_copy_assignment for each in self._written)
        moves = move or any(each.is_move_assignment for each in self._written)
        has_destructor = any(each.kind == Kind.DESTRUCTOR for each in self._written)
        is_disturbed = not generated.isdisjoint(("copy", "move", "destructor"))
        has_moves = is_disturbed and not (copy or copy_assignment or moves or has_destructor)
        implicit = {
            "default": not self._record.written_constructors and bool(generated - {"destructor"}),
            "copy": is_disturbed and not copy and not moves,
            "move": has_moves,
            "copy_assignment": is_disturbed and not copy_assignment and not moves,
            "move_assignment": has_moves,
        }
        return [name for name, is_implicit in implicit.items() if is_implicit]

    def _destructor(self) -> list[Edit]:
        if self._registry.dialect.uses_bases:
            return []
        written = next((each for each in self._written if each.kind == Kind.DESTRUCTOR), None)
        if written is None:
            name = self._record.name
            return [self._registry.at_end(self._record, Role.GENERATED, "classic_destructor", "destructor", name=name)]
        span = self._default_text(written)
        return [self._site.replace(span, Role.GENERATED, "classic_destructor_body")] if span else []

    def _default_text(self, function: Function) -> Span | None:
        sign = defaulting(self._site, function)
        end = sign.next.followed_by(b";") if sign and sign.next else None
        return Span(sign, end) if sign and end else None

    def _attempt(self, constructor: Function) -> list[Edit]:
        kind = "inherited" if constructor.is_inherited else _kind(constructor)
        try:
            if constructor.is_inherited:
                return self._inherited(constructor)
            if kind == "copy" and not constructor.type.parameters[0].pointee.is_const:
                raise _CannotWrite("it copies from an object that is not const")
            is_nothrow = constructor.specification is Specification.NOTHROW
            return self._constructor(kind, self._parts(kind), is_nothrow)
        except _CannotWrite as reason:
            self._report(kind, reason)
            return []

    def _inherited(self, constructor: Function) -> list[Edit]:
        """One with the same parameters hides it, and does the same unless passing them on can be observed."""
        record = self._record
        initializers = constructor.definition.initializers if constructor.definition else []
        calls = [each for each in initializers if each.value.spelled().kind == Kind.CONSTRUCT_INHERITED]
        original = calls[0].value.spelled().function if len(calls) == 1 else None
        types = constructor.type.parameters
        names = base_names(self._site, record)
        bases = [
            name for name, base in zip(names or (), record.bases, strict=False) if calls and base.type is calls[0].base
        ]
        are_simple = all(not each.record and each.spelling and "(" not in each.spelling for each in types)
        if not original or original.is_inherited or record.is_dependent or virtual_bases(record) or not bases:
            raise _CannotWrite("it has no body for the macro")
        if not are_simple or not original.is_public or any(each.initializer for each in original.parameters):
            raise _CannotWrite("its parameters cannot be passed on as they are")
        name = self._site.places.name(original)
        values = {
            "name": record.name,
            "base": bases[0],
            "types": [each.spelling for each in types],
            "is_explicit": bool(name and name.preceded_by(b"explicit")),
            "is_nothrow": constructor.specification is Specification.NOTHROW,
        }
        subject = f"inherited {values['types']}"
        return [self._registry.at_end(record, Role.GENERATED, "classic_inherited", subject, 0, **values)]

    def _from_braces(self, count: int) -> list[Edit]:
        """An aggregate that gains a constructor is none, so each list of elements needs one."""
        try:
            parts = self._parts("default", count)
            return self._constructor(f"elements {count}" if count else "default", parts, is_nothrow=False)
        except _CannotWrite as reason:
            self._report("braced", reason)
            return []

    def _report(self, kind: str, reason: _CannotWrite) -> None:
        record = self._record
        objects = f"what the {kind} constructor of {record.name} makes"
        self._site.report(
            codes.CANNOT_REGISTER, self._site.places.name(record) or record, objects=objects, reason=reason
        )

    def _constructor(self, kind: str, parts: list[Part], is_nothrow: bool) -> list[Edit]:
        """If units or instances differ on whether it can throw, it can."""
        site, record = self._site, self._record
        written = next((each for each in record.written_constructors if _kind(each) == kind), None)
        rank = 1 + (not is_nothrow)
        values = {"name": record.name, "kind": kind, "parts": parts, "is_nothrow": is_nothrow, "other": "other"}
        if written is None:
            return [self._registry.at_end(record, Role.GENERATED, "classic_constructor", kind, rank, **values)]
        span = self._default_text(written)
        closer = _end_of_parameters(site.places.name(written.definition or written))
        if span is None and not written.is_defaulted:
            return []
        if span is None or closer is None or closer.previous is None:
            raise _CannotWrite("macros hide its declaration")
        edits = []
        if kind != "default" and closer.previous.is_name:
            values["other"] = closer.previous.text.decode()
        elif kind != "default":
            edits.append(site.before(closer, Role.SPLIT, "parameter_name", name=values["other"]))
        # Only a constructor that is defaulted in its class has a specification that nobody wrote.
        values["is_nothrow"] = is_nothrow and written.is_defaulted and closer.next is span.first
        return [site.replace(span, Role.GENERATED, "classic_constructor_body", rank, **values), *edits]

    def _parts(self, kind: str, given: int = 0) -> list[Part]:
        record = self._record
        names = base_names(self._site, record)
        if names is None or any(name.endswith("...") for name in names):
            raise _CannotWrite("its bases cannot be named")
        direct = {base.type.record for base in record.bases}
        indirect = [base.type.spelling for base in virtual_bases(record) if base not in direct]
        if not all(indirect):
            raise _CannotWrite("a virtual base cannot be named")
        bases = [*sorted(filter(None, indirect)), *(name.removeprefix("typename ") for name in names)]
        if kind != "default":
            return [*(Part(name, "base") for name in bases), *(_copied(field) for field in record.fields if field.name)]
        # `C()` zeroes the members of a class with no constructor of its own, so this one must.
        fields = [field for field in record.fields if not field.is_anonymous]
        zeroed = [field for field in fields[given:] if not _has_initializer(self._site.places.name(field))]
        return [
            *(Part(name, "value") for name in bases),
            *(Part(field.name, "parameter") for field in fields[:given]),
            *(Part(field.name, "value") for field in zeroed),
        ]


def _kind(constructor: Function) -> str:
    kinds = {"copy": constructor.is_copy, "move": constructor.is_move, "default": constructor.is_default}
    return next((kind for kind, holds in kinds.items() if holds), "other")


def _has_initializer(name: Token | None) -> bool:
    """By the tokens, since a member's last expression may be an array's bound or a bit-field's width."""
    end = first_of(name, b"=", b"{", b",", b";") if name else None
    return end is not None and end.text in (b"=", b"{")


def _copied(field: Field) -> Part:
    type_ = field.type
    element = type_.innermost
    can_move = bool(element.record) or element.is_unknown or element.is_reference
    if field.is_anonymous:
        raise _CannotWrite("it has an anonymous member")
    if not type_.is_array:
        return Part(field.name, "member", can_move)
    if not can_move and not element.is_const:
        return Part(field.name, "bytes")
    if type_.element.is_array or not 0 < type_.length <= _MOST_ELEMENTS:
        raise _CannotWrite(f"its array {field.name} cannot be copied element by element")
    return Part(field.name, "elements", can_move, type_.length)


def _end_of_parameters(name: Token | None) -> Token | None:
    opener = name.followed_by(b"(") if name else None
    return opener.partner if opener else None
