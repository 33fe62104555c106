"""Lambdas and their captures."""

from dataclasses import replace

from .control import return_statement
from .forms import INTEGERS, PRVALUES, STATEMENTS, any_class, prvalue, shielded, statements, value
from .model import Class, Result, Scope, Variable


def captures(scope: Scope, may_assign: bool) -> tuple[str, list[Variable]]:
    """A capture list, and the variables that the body may then name."""
    visible = [variable for variable in scope.variables if variable.local]
    by_reference = [replace(variable, const=variable.const or not may_assign) for variable in scope.variables]
    by_copy = [
        replace(variable, const=True)
        for variable in visible
        if not variable.type or (variable.type.copyable and not variable.type.loud)
    ]
    if by_reference and scope.chance(0.35):
        return "&", by_reference
    if by_copy and scope.chance(0.25):
        return "=", by_copy
    listed, inside = [], []
    for variable in by_copy[-3:]:
        listed.append(("&" if scope.chance(0.25) else "") + variable.name)
        inside.append(variable)
    for _ in range(scope.between(0, 2) if scope.unit.standard >= 14 else 0):
        kind, name = any_class(scope), scope.name("c")
        listed.append(f"{name} = {value(scope, kind)}")
        inside.append(Variable(name, kind, const=True))
    return ", ".join(listed), inside


def body_scope(scope: Scope, variables: list[Variable], result: Result) -> Scope:
    return replace(scope.inner(), variables=variables, result=result, jumps=(), in_handler=False)


def closure(
    scope: Scope, result: Result, parameter: Variable | None = None, may_assign: bool = False, converts: bool = False
) -> str:
    """`converts` says that its argument will not have the parameter's type."""
    listed, inside = captures(scope, may_assign)
    declared = ""
    if parameter and parameter.type:
        generic = scope.unit.standard >= 14 and not converts and scope.chance(0.3, "templates")
        declared = f"{'auto' if generic else parameter.type.name} {parameter.name}"
        inside = [*inside, parameter]
    inner = body_scope(scope, inside, result)
    body = statements(inner, 2) + ("" if result == "void" else return_statement(inner) + "\n")
    spelled = result.name if isinstance(result, Class) else result
    return f"[{listed}]({declared}){' mutable' * scope.chance(0.1)} -> {spelled} {{\n{body}}}"


@STATEMENTS.form(3, "lambdas")
def named_lambda(scope: Scope) -> str:
    name, kind = scope.name("l"), any_class(scope) if scope.chance(0.4, "parameters") else None
    text = closure(scope, "void", Variable(scope.name("p"), kind), may_assign=True)
    return f"auto {name} = {text};\n{name}({value(scope, kind) if kind else ''});"


@STATEMENTS.form(1, "lambdas")
def copied_closure(scope: Scope) -> str | None:
    if not scope.corner():
        return None
    first, second, name = scope.name("v"), scope.name("v"), scope.name("l")
    made = f"auto {name} = [{first}, {second}] {{ return {first}.get() + {second}.get(); }};"
    return f"Item {first}(1), {second}(2);\n{made}\ncall({name});"


@STATEMENTS.form(0.7, "lambdas", "noexcept")
def scope_exit(scope: Scope) -> str:
    name, visible = scope.name("l"), [variable for variable in scope.variables if variable.local]
    # It can run in the middle of a return statement, so it changes nothing.
    body = shielded(body_scope(scope, [replace(variable, const=True) for variable in visible], "void"))
    action = f"auto {name} = [&]() noexcept {{\n{body}}};"
    return f"{action}\nDeferred<decltype({name})> {scope.name('v')}{{{name}}};"


@INTEGERS.form(1, "lambdas")
def lambda_call(scope: Scope) -> str | None:
    if scope.result is None:
        return None
    return scope.choose(("call({})", "({}())")).format(closure(scope, "int"))


@PRVALUES.form(0.3, "lambdas", "returns")
def lambda_result(scope: Scope, kind: Class) -> str | None:
    if scope.result is None:
        return None
    if scope.chance(0.3):
        return f"([] {{ return {prvalue(body_scope(scope, [], kind), kind)}; }}())"
    return f"({closure(scope, kind)}())"
