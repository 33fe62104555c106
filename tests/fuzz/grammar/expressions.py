"""Expressions of type int, prvalues of class type, and the statements that only evaluate one."""

from .forms import INTEGERS, PRVALUES, STATEMENTS, any_class, arguments, integer, prvalue, value, values
from .model import Class, Scope


def read(scope: Scope, expression: str, kind: Class) -> str:
    return f"use({expression})" if kind.fields or scope.chance(0.4) else f"{expression}.get()"


@INTEGERS.form(14, plain=True)
def literal(scope: Scope) -> str:
    return str(scope.between(0, 9))


@INTEGERS.form(4, plain=True)
def step(scope: Scope) -> str:
    return f"step({scope.between(0, 9)})"


@INTEGERS.form(7, plain=True)
def variable(scope: Scope) -> str | None:
    if not scope.variables:
        return None
    chosen = scope.choose(scope.variables)
    return read(scope, chosen.name, chosen.type) if chosen.type else chosen.name


@INTEGERS.form(5, "temporaries")
def temporary(scope: Scope) -> str:
    kind = any_class(scope)
    return read(scope, prvalue(scope, kind), kind)


@INTEGERS.form(2.5)
def operator(scope: Scope) -> str:
    form = scope.choose(("({} + {})", "(flip() ? {} : {})", "(show({}), {})", "int({} && {})", "int({} || {})"))
    return form.format(integer(scope), integer(scope))


@INTEGERS.form(0.5, "parameters", "templates")
def pack(scope: Scope) -> str:
    return f"consume({value(scope, any_class(scope))}, {value(scope, any_class(scope))})"


@INTEGERS.form(0.5, "initializer-lists")
def list_argument(scope: Scope) -> str:
    kind = any_class(scope, lambda kind: kind.copyable)
    return f"count<{kind.name}>({{{values(scope, kind, scope.between(2, 3))}}})"


@INTEGERS.form(0.2, "throw")
def constexpr_that_throws(scope: Scope) -> str:
    return f"checked({integer(scope)})"


@INTEGERS.form(0.5, "parameters", since=17)
def immovable_argument(scope: Scope) -> str | None:
    return f"locked(Lock({integer(scope)}))" if scope.corner() else None


@PRVALUES.form(10, plain=True)
def construction(scope: Scope, kind: Class) -> str:
    given = arguments(scope, kind)
    return kind.name + ("()" if given == "{}" and scope.chance(0.7) else given)


@PRVALUES.form(0.7)
def conditional(scope: Scope, kind: Class) -> str:
    return f"(flip() ? {prvalue(scope, kind)} : {prvalue(scope, kind)})"


@PRVALUES.form(0.2)
def after_comma(scope: Scope, kind: Class) -> str | None:
    if not kind.takes_int:  # It may be an aggregate, whose finished elements g++ loses here.
        return None
    return f"(show({integer(scope)}), {prvalue(scope, kind)})"


@STATEMENTS.form(4, plain=True)
def point(scope: Scope) -> str:
    return "point();"


@STATEMENTS.form(8, plain=True)
def evaluation(scope: Scope) -> str:
    return f"{scope.choose(('show', 'step'))}({integer(scope)});"


@STATEMENTS.form(3, "temporaries")
def temporary_statement(scope: Scope) -> str:
    # A temporary whose destructor throws stays out of initializers, where Clang may lose the object just built.
    kind = any_class(scope, loud=True)
    made = kind.name + arguments(scope, kind)
    return scope.choose((f"(void){made};", f"use({made});", f"step(use({made}));"))


@STATEMENTS.form(0.2, "parameters", "throwing-destructors")
def loud_argument(scope: Scope) -> str:
    return f"consume(Loud({integer(scope)}), {value(scope, any_class(scope))});"


@STATEMENTS.form(4, "try-locals", plain=True)
def assignment(scope: Scope) -> str | None:
    # Only a statement assigns, so no value depends on the order in which operands are evaluated.
    targets = [variable for variable in scope.variables if not variable.type and not variable.const]
    if not targets:
        return None
    name = scope.choose(targets).name
    return scope.choose((f"++{name};", f"{name} += 3;", f"{name} = {integer(scope)} % 50;"))
