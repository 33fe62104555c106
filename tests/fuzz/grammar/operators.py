"""Overloaded operators, conversions and proxies, whose calls no name shows."""

from .forms import INTEGERS, STATEMENTS, Table, integer
from .model import Scope

NUMBERS: Table[[], str] = Table()


def number(scope: Scope) -> str:
    return NUMBERS.write(scope.inner())


@NUMBERS.form(3, plain=True)
def made(scope: Scope) -> str:
    return f"Number({integer(scope)})"


@NUMBERS.form(3)
def binary(scope: Scope) -> str:
    right = number(scope) if scope.chance(0.6) else integer(scope)
    return f"({number(scope)} {scope.choose('+-*')} {right})"


@NUMBERS.form(1.5)
def unary(scope: Scope) -> str:
    return scope.choose(("(-{})", "{}++", "{}[1]")).format(number(scope))


@INTEGERS.form(1.5, "operators", "temporaries")
def reading(scope: Scope) -> str:
    form = scope.choose(("{0}->get()", "int({0})", "int({0} == 2)", "use({0})", "consume<Item>({0})"))
    return form.format(number(scope))


@STATEMENTS.form(1.5, "operators")
def updating(scope: Scope) -> str:
    name = scope.name("v")
    change = scope.choose(("{} += {};", "{} = {};", "{} << {} << 3;")).format(name, number(scope))
    return f"Number {name} = {number(scope)};\n{change}"
