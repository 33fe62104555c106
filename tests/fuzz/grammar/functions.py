"""Functions and function templates, defined where a call first needs one."""

from dataclasses import replace

from .callees import Signature, free_function, indirect_call, instantiate, member_operator, spelled_type
from .control import return_statement
from .declarations import declarator
from .forms import INTEGERS, PRVALUES, STATEMENTS, any_class, integer, prvalue, shielded, statements, value
from .handlers import handlers
from .model import PARAMETER, Class, Function, Result, Scope, Variable


def body(scope: Scope) -> str:
    result = scope.result
    if isinstance(result, Class) and scope.chance(0.5):
        declared, name = declarator(scope, result), scope.variables[-1].name
        return f"{result.name} {declared};\n{statements(scope)}return {name};\n"
    return statements(scope) + ("" if result == "void" else return_statement(scope) + "\n")


def define(outer: Scope, result: Result) -> Function:
    unit = outer.unit
    unit.functions_left -= 1
    caller_fuel, unit.fuel = unit.fuel, 5
    scope = Scope(unit, depth=1, result=result, in_template=outer.chance(0.25, "templates"))
    name, parameters, declared = scope.name("f"), [], []
    for _ in range(scope.between(0, 3)):
        kind = any_class(scope) if scope.chance(0.7) else None
        passing = "" if not kind or scope.chance(0.6, "parameters") else scope.choose(("const&", "const&", "&&"))
        spelled = spelled_type(kind, passing)
        parameters.append((kind, passing))
        if scope.chance(0.9):
            scope.variables.append(Variable(scope.name("p"), kind, const=passing == "const&"))
            spelled += f" {scope.variables[-1].name}"
        declared.append(spelled)
    default = promise = ""
    if parameters and scope.chance(0.2):
        nothing, last = Scope(unit, depth=4, in_class=True), parameters[-1][0]
        default = f" = {prvalue(nothing, last) if last else integer(nothing)}"
    if not isinstance(result, Class) and scope.chance(0.12, "noexcept"):
        promise = " throw()" if unit.standard < 20 and scope.chance(0.25) else " noexcept"
        text = f"{{\n{shielded(scope)}{'return 0;' * (result == 'int')}\n}}"
    elif scope.has("try") and scope.chance(0.12, "function-try"):
        last_words = "" if result == "void" else return_statement(scope) + "\n"
        text = f"try {{\n{body(scope.inner())}}}{handlers(scope, last=last_words)}"
    else:
        text = f"{{\n{body(scope)}}}"
    signature = Signature(result.name if isinstance(result, Class) else result, declared, default, promise)
    is_free = not scope.chance(0.25, "operators")
    pattern = (free_function if is_free else member_operator)(scope, name, signature, text)
    unit.functions.append(Function(name, pattern, result, tuple(parameters), bool(default), scope.in_template, is_free))
    unit.fuel = caller_fuel
    return unit.functions[-1]


def argument(scope: Scope, kind: Class | None, passing: str) -> str:
    if not kind:
        return integer(scope)
    return prvalue(scope, kind) if passing == "&&" else value(scope, kind)


def call(scope: Scope, result: Result) -> str | None:
    if scope.in_class or result == PARAMETER:
        return None
    known = [function for function in scope.unit.functions if function.result == result]
    if known and (scope.unit.functions_left <= 0 or scope.chance(0.5)):
        function = scope.choose(known)
    elif scope.unit.functions_left > 0:
        function = define(scope, result)
    else:
        return None
    template, parameters = "", function.parameters
    if function.template:
        actual = any_class(scope, lambda kind: kind.takes_int and kind.copyable and not kind.allocates)
        template = f"<{actual.name}>"
        parameters = tuple((actual if kind == PARAMETER else kind, passing) for kind, passing in parameters)
    callee, types = function.name + template, ", ".join(spelled_type(*each) for each in parameters)
    if function.template and not scope.in_template:
        spelled = result.name if isinstance(result, Class) else result
        instantiate(scope, f"{spelled} {callee}({types})" if function.is_free else f"struct {callee}")
    is_indirect = function.is_free and scope.chance(0.3)
    given = parameters[:-1] if function.has_default and not is_indirect and scope.chance(0.7) else parameters
    inner = replace(scope, depth=scope.depth + 1)
    arguments = ", ".join(argument(inner, kind, passing) for kind, passing in given)
    if is_indirect:
        return indirect_call(scope, replace(function, parameters=parameters), callee, types, arguments)
    return function.call.format(template=template, arguments=arguments)


@STATEMENTS.form(6)
def call_statement(scope: Scope) -> str | None:
    text = call(scope, any_class(scope) if scope.chance(0.2, "returns") else "void")
    return text and f"{text};"


@INTEGERS.form(2)
def call_for_integer(scope: Scope) -> str | None:
    return call(scope, "int")


@PRVALUES.form(3, "returns")
def call_for_object(scope: Scope, kind: Class) -> str | None:
    return call(scope, kind)
