"""Throws and try blocks. Each throw calls `raising` first, which tells throwing destructors to hold back."""

from dataclasses import dataclass, replace

from ..tree import mark, optional
from .control import jump
from .forms import INTEGERS, PRVALUES, STATEMENTS, block, integer, prvalue, shielded, statements
from .model import Class, Scope, Variable


@dataclass(frozen=True)
class Thrown:
    operand: str
    caught_as: tuple[str, ...]


BY_ERROR = ("const Error&", "Error&", "Error")
FAULT = Thrown("Fault({})", ("const Fault&", "Fault&", "Fault", *BY_ERROR))
THROWN = (
    *(FAULT,) * 6,
    *(Thrown("{}", ("int", "const int&")),) * 2,
    *(Thrown("Standard({})", ("const std::exception&", "Standard&")),) * 2,
    Thrown("Error{{{}}}", BY_ERROR),
    Thrown("Diamond({})", ("const Right&", "Left", *BY_ERROR)),
    Thrown("Ambiguous({})", ("const Fault&",)),
    Thrown("Hidden({})", ("Hidden&",)),
    Thrown("Huge({})", ("const Huge&", *BY_ERROR)),
    Thrown("Sole({})", ("Sole&", "const Error&")),
    Thrown("Plain{{{}, 2}}", ("Plain", "const Plain&")),
    Thrown("Status({} % 2)", ("Status",)),
    Thrown('({} ? "odd" : "nil")', ("const char*",)),
    Thrown("tagged({})", ("Tag*", "const Tag*", "Tagged* const&", "void*")),
    Thrown("((void){}, nullptr)", ("Tag*",)),
)
# How a handler shows what it caught, by a word in its parameter's type.
SHOWN = {
    "Tag": "show({0} ? {0}->code : -1);",
    "int": "show({});",
    "exception": "note({}.what());",
    "char": 'note({0} ? {0} : "null");',
    "Plain": "show({}.code);",
    **dict.fromkeys(("Error", "Fault", "Left", "Right", "Huge", "Sole"), "show({}.get());"),
}


def throw(scope: Scope, thrown: Thrown) -> str:
    return "throw " + thrown.operand.format(f"raising({integer(scope)})")


def throw_statement(scope: Scope, thrown: Thrown) -> str:
    if thrown.operand[0].isupper() and scope.chance(0.15):
        name = scope.name("e")
        return f"{{\nauto {name} = {thrown.operand.format(integer(scope))};\nraising();\nthrow {name};\n}}"
    return throw(scope, thrown) + ";"


def ending(scope: Scope, probability: float) -> str:
    leaving = jump(scope) if scope.chance(probability, "jumps") else None
    return mark("statement", f"{'if (flip()) ' * scope.chance(0.5)}{leaving}\n") if leaving else ""


def handler(scope: Scope, parameter: str, last: str = "") -> str:
    inner, body = replace(scope.inner(), in_handler=True), f'note("{scope.name("handler ")}");\n'
    shown = next((code for word, code in SHOWN.items() if word in parameter), None)
    if shown and scope.chance(0.75):
        name = scope.name("e")
        body += optional(shown.format(name) + "\n")
        if parameter in ("Error&", "Fault&"):
            body += optional(f"++{name}.code.value;\n")
        if parameter == "const Error&" and scope.chance(0.3, "casts"):
            body += optional(f"show(dynamic_cast<const Fault*>(&{name}) != nullptr);\n")
        if "exception" in parameter and scope.chance(0.3, "casts"):
            body += optional(f"show(dynamic_cast<const Standard*>(&{name}) != nullptr);\n")
        if parameter.endswith("Error&") and scope.chance(0.15, "typeid"):
            body += optional(f"show(typeid({name}) == typeid(Fault));\n")
        parameter += f" {name}"
    if scope.chance(0.6):
        body += statements(inner, 2)
    if scope.chance(0.2, "rethrow"):
        body += optional("raising();\nthrow;\n")
    else:
        body += ending(inner, 0.25)
    return f" catch ({parameter}) {{\n{body}{last}}}"


def handlers(scope: Scope, expected: Thrown = FAULT, last: str = "") -> str:
    """At least one handler; `last` ends each of them."""
    parameters = [scope.choose(scope.choose(THROWN).caught_as) for _ in range(scope.choose((0, 0, 0, 1, 1, 2)))]
    parameters.append(scope.choose(expected.caught_as) if scope.chance(0.75) else "...")
    if scope.chance(0.25):
        parameters.append("...")
    *earlier, final = dict.fromkeys(parameters)
    return "".join(optional(handler(scope, parameter, last)) for parameter in earlier) + handler(scope, final, last)


def try_block(scope: Scope, first: str = "", last: str = "") -> str:
    inner, expected = scope.inner(), FAULT
    body = first + statements(inner) + last
    if scope.chance(0.4, "throw"):
        expected = scope.choose(THROWN)
        body += mark("statement", f"{'if (flip()) ' * scope.chance(0.4)}{throw_statement(inner, expected)}\n")
    else:
        body += ending(inner, 0.3)
    return f"try {{\n{body}}}{handlers(scope, expected)}"


@STATEMENTS.form(9, "try")
def try_statement(scope: Scope) -> str:
    return try_block(scope)


@STATEMENTS.form(3, "try", "try-locals")
def local_changed_in_try(scope: Scope) -> str:
    name, alias = scope.name("n"), scope.name("a")
    routes = [
        *[("", f"++{name};")] * 3,
        (f"int& {alias} = {name};", f"{alias} += 2;"),
        (f"int* {alias} = &{name};", f"*{alias} += 2;"),
        *[(f"auto {alias} = [&] {{ {name} += 2; }};", f"{alias}();")] * scope.has("lambdas"),
    ]
    route, change = scope.choose(routes)
    kind = scope.choose(("int", "int", "long", "double")) if not route else "int"
    if kind == "int":
        scope.variables.append(Variable(name))
    attempt = try_block(scope, optional(change + "\n"), optional(f"{change}\npoint();\n"))
    return f"{kind} {name} = {scope.between(0, 9)};\n{route}\n{attempt}\nshow(int({name}));"


@STATEMENTS.form(0.5, "try", "jumps")
def retry(scope: Scope) -> str:
    tries, label = scope.name("i"), scope.name("again_")
    again = f"catch (const Error&) {{\nif (++{tries} < 2) goto {label};\n}}"
    return f"int {tries} = 0;\n{label}:\ntry {block(scope)} {again}"


@STATEMENTS.form(2, "throw")
def conditional_throw(scope: Scope) -> str:
    return f"if (seldom()) {throw_statement(scope, scope.choose(THROWN))}"


@STATEMENTS.form(6, "rethrow", "try")
def rethrow(scope: Scope) -> str | None:
    if not scope.in_handler:
        return None
    if scope.chance(0.5):
        return "classify();"
    return f"try {{\nraising();\nthrow;\n}}{handlers(scope)}"


@INTEGERS.form(0.4, "throw")
def integer_or_throw(scope: Scope) -> str:
    return f"(seldom() ? {throw(scope, scope.choose(THROWN))} : {integer(scope)})"


@PRVALUES.form(0.2, "throw")
def prvalue_or_throw(scope: Scope, kind: Class) -> str:
    return f"(!seldom() ? {prvalue(scope, kind)} : {throw(scope, FAULT)})"


@STATEMENTS.form(1.5, "macros", "throw", "try")
def macro(scope: Scope) -> str:
    form = scope.choose(
        ("REQUIRE(!seldom(), ({}));", "IGNORING(step({}))", "WHEN(seldom(), throw Fault(raising({})));")
    )
    return form.format(integer(scope))


@STATEMENTS.form(0.3, "threads", "try", "lambdas")
def thread(scope: Scope) -> str:
    own = Scope(scope.unit, scope.depth + 1, in_class=scope.in_class)
    return f"in_thread([](void*) -> void* {{\n{shielded(own)}return nullptr;\n}});"
