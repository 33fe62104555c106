"""Any statement or expression as a macro's argument or body, and macros that write parts of statements."""

from ..tree import mark
from .control import loop_body
from .forms import INTEGERS, PRVALUES, STATEMENTS, any_class, block, integer, prvalue, statement, statements
from .model import Class, Scope, Variable


def as_macro(scope: Scope, text: str, parameter: str = "") -> str:
    """Defines a macro with this body, and returns its name."""
    name = scope.name("M")
    body = text.replace("\n", " ")
    scope.unit.definitions.append(mark("", f"#define {name}{f'({parameter})' * bool(parameter)} {body}\n"))
    return name


def through_macro(scope: Scope, text: str) -> str:
    return as_macro(scope, text) if scope.chance(0.5) else f"{scope.choose(('SAME', 'TWICE_REMOVED'))}({text})"


@STATEMENTS.form(2, "macros")
def statement_in_macro(scope: Scope) -> str:
    return through_macro(scope, statement(scope))


@INTEGERS.form(0.8, "macros")
def integer_in_macro(scope: Scope) -> str:
    return f"SPELLED({integer(scope)})" if scope.chance(0.4) else through_macro(scope, integer(scope))


@PRVALUES.form(0.5, "macros")
def prvalue_in_macro(scope: Scope, kind: Class) -> str:
    return through_macro(scope, prvalue(scope, kind))


@STATEMENTS.form(0.6, "macros")
def one_macro_for_two_types(scope: Scope) -> str:
    """Its uses need different cleanups."""
    body = scope.choose(("{ type local{}; use(local); }", "use(type());", "consume(type(), type());"))
    name = as_macro(scope, body, "type")
    return f"{name}(int)\n{name}({any_class(scope).name})"


@STATEMENTS.form(0.6, "macros")
def pasted_name(scope: Scope) -> str:
    return f"SCOPED({any_class(scope, lambda kind: kind.takes_int).name}, {integer(scope)});"


@STATEMENTS.form(0.6, "macros")
def opened_loop(scope: Scope) -> str:
    name = scope.name("i")
    if scope.chance(0.5):
        return f"REPEAT({name}) {loop_body(scope, Variable(name, const=True))}"
    return f"HOLDING({integer(scope)}) {block(scope, 2)}"


@STATEMENTS.form(0.8, "macros", "try")
def try_in_pieces(scope: Scope) -> str:
    return f"BEGIN_ATTEMPT\n{statements(scope.inner(), 2)}{scope.choose(('END_ATTEMPT', 'ON_INT END_ATTEMPT'))}"
