"""Weighted tables of forms. The grammar's modules reach each other through these, so any form nests in any other."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Concatenate, Generic, ParamSpec, TypeVar

from ..tree import mark, parse
from .model import HANDLE, ITEM, LOUD, NAMED, PARAMETER, QUIET, TEXT, Class, Scope

Arguments = ParamSpec("Arguments")
Made = TypeVar("Made")
MAX_DEPTH = 6


@dataclass(frozen=True)
class Form(Generic[Arguments, Made]):
    write: Callable[Concatenate[Scope, Arguments], Made | None]  # None where the form does not fit.
    weight: float
    families: tuple[str, ...]
    since: int
    plain: bool  # It nests little or nothing, so it may be chosen when fuel or depth has run out.


class Table(Generic[Arguments, Made]):
    def __init__(self) -> None:
        self.forms: list[Form[Arguments, Made]] = []

    def form(
        self, weight: float, *families: str, since: int = 11, plain: bool = False
    ) -> Callable[[Callable[Concatenate[Scope, Arguments], Made | None]], None]:
        return lambda write: self.forms.append(Form(write, weight, families, since, plain))

    def write(self, scope: Scope, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Made:
        unit = scope.unit
        spent = unit.fuel <= 0 or scope.depth >= MAX_DEPTH
        forms = [
            form
            for form in self.forms
            if form.since <= unit.standard and all(map(scope.has, form.families)) and (form.plain or not spent)
        ]
        while True:
            (form,) = unit.random.choices(forms, [form.weight for form in forms])
            unit.fuel -= not form.plain
            if (made := form.write(scope, *arguments, **keywords)) is not None:
                return made
            unit.fuel += not form.plain
            forms.remove(form)


STATEMENTS: Table[[], str] = Table()
INTEGERS: Table[[], str] = Table()
PRVALUES: Table[[Class], str] = Table()
CLASSES: Table[[], Class] = Table()


def statement(scope: Scope) -> str:
    return mark("statement", STATEMENTS.write(scope) + "\n")


def statements(scope: Scope, most: int = 3) -> str:
    """Adds what they declare to `scope`."""
    return "".join(statement(scope) for _ in range(scope.between(1, most)))


def block(scope: Scope, most: int = 3) -> str:
    return f"{{\n{statements(scope.inner(), most)}}}"


def shielded(scope: Scope) -> str:
    """Statements that let no exception out."""
    if not scope.has("try"):
        return 'note("shielded");\n'
    return mark("shield", f'try {block(scope, 2)} catch (...) {{\nnote("swallowed");\n}}\n')


def integer(scope: Scope) -> str:
    return mark("int", INTEGERS.write(scope.inner()), "1")


def prvalue(scope: Scope, kind: Class) -> str:
    return mark(kind.name, PRVALUES.write(scope.inner(), kind), f"{kind.name}{{}}" if kind.fields else f"{kind.name}()")


def value(scope: Scope, kind: Class) -> str:
    """An expression that can initialize a `kind`."""
    variables = scope.objects(kind)
    if variables and (scope.corner() if kind.fields else scope.chance(0.4)):
        variable = scope.choose(variables)
        if not variable.const and (not kind.copyable or scope.chance(0.3)):
            return mark(kind.name, f"moved({variable.name})", f"{kind.name}()")
        if kind.copyable:
            return mark(kind.name, variable.name, f"{kind.name}()")
    return prvalue(scope, kind)


def values(scope: Scope, kind: Class, count: int) -> str:
    return ", ".join(value(scope, kind) for _ in range(count))


def arguments(scope: Scope, kind: Class) -> str:
    """What one of its constructors takes, in brackets. An aggregate gets its elements."""
    if kind.fields:
        given = kind.fields if scope.chance(0.8) else kind.fields[:1]
        elements = (
            f"{{{values(scope, field.type, field.length)}}}" if field.length else value(scope, field.type)
            for field in given
        )
        if scope.unit.standard >= 20 and scope.chance(0.25):
            elements = (f".{field.name} = {element}" for field, element in zip(given, elements, strict=True))
        return f"{{{', '.join(elements)}}}"
    if kind.takes_object and scope.chance(0.6):
        inside = f"{integer(scope)}, {value(scope, kind.takes_object)}"
    elif kind.takes_int and scope.chance(0.85):
        inside = integer(scope)
    else:
        return "{}"
    return f"{{{inside}}}" if scope.chance(0.2) else f"({inside})"


def unvexed(brackets: str) -> str:
    """After a variable's name, `(int(x))` would declare a function."""
    may_be_parameter = re.match(r"\((int|Number|f\d+(<.*>)?)\(", parse(brackets).text())
    return f"(+{brackets[1:]}" if may_be_parameter else brackets


def leaf(scope: Scope) -> Class:
    if scope.chance(0.1, "library"):
        return NAMED
    return scope.choose((ITEM, ITEM, ITEM, TEXT, TEXT, QUIET, HANDLE))


def any_class(scope: Scope, fits: Callable[[Class], bool] = lambda kind: True, loud: bool = False) -> Class:
    """A class that fits, perhaps defined for the purpose. `Item` must fit."""
    if loud and scope.chance(0.06, "throwing-destructors") and fits(LOUD):
        return LOUD
    if scope.in_template and scope.chance(0.5) and fits(PARAMETER):
        return PARAMETER
    if not scope.in_class and scope.chance(0.6, "classes"):
        if scope.unit.classes_left > 0 and scope.chance(0.5 if scope.unit.classes else 1):
            CLASSES.write(Scope(scope.unit))
        if known := [kind for kind in scope.unit.classes if fits(kind) and (loud or not kind.loud)]:
            return scope.choose(known[-3:])
    kind = leaf(scope)
    return kind if fits(kind) else ITEM
