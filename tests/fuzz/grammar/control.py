"""Blocks, branches, loops and jumps. No loop runs more than three times, and no body can change its counter."""

from ..tree import optional
from .declarations import declarator
from .forms import STATEMENTS, any_class, arguments, block, integer, statements, value, values
from .model import ITEM, Class, Scope, Variable

LOOP_JUMPS = ("break;", "continue;")


def return_statement(scope: Scope) -> str:
    result = scope.result
    if not isinstance(result, Class):
        return "return;" if result == "void" else f"return {integer(scope)};"
    named = [variable for variable in scope.objects(result) if result.copyable]
    if named and scope.chance(0.6):
        return f"return {scope.choose(named).name};"
    return f"return {arguments(scope, result) if result.fields else value(scope, result)};"


def jump(scope: Scope) -> str | None:
    if scope.jumps and scope.chance(0.75):
        return scope.choose(scope.jumps)
    return return_statement(scope) if scope.result else None


def loop_body(scope: Scope, *variables: Variable) -> str:
    return f"{{\n{statements(scope.inner(*variables, jumps=LOOP_JUMPS))}}}"


@STATEMENTS.form(4, "jumps")
def conditional_jump(scope: Scope) -> str | None:
    leaving = jump(scope) if scope.depth else None
    return leaving and f"if (flip()) {leaving}"


@STATEMENTS.form(1.5)
def nested_block(scope: Scope) -> str:
    return block(scope)


@STATEMENTS.form(3)
def branch(scope: Scope) -> str:
    condition = "flip()" if scope.chance(0.6) else integer(scope)
    return f"if ({condition}) {block(scope)}" + (optional(f" else {block(scope, 2)}") if scope.chance(0.4) else "")


@STATEMENTS.form(0.7)
def unbraced_branches(scope: Scope) -> str:
    kind = any_class(scope)
    first = f"{kind.name} {declarator(scope.inner(), kind)};"
    if scope.chance(0.7, "try"):
        first = f'try {block(scope, 2)} catch (const Error&) {{\nnote("handled");\n}}'
    return f"if (flip()) {first}\nelse step({integer(scope)});"


@STATEMENTS.form(3)
def counted_loop(scope: Scope) -> str:
    index = scope.name("i")
    body = loop_body(scope, Variable(index, const=True))
    if scope.chance(0.2):
        return f"int {index} = 0;\ndo {body} while (++{index} < 2);"
    return f"for (int {index} = 0; {index} < 2; ++{index}) {body}"


@STATEMENTS.form(1.2)
def switch(scope: Scope) -> str:
    header, inner = f"{integer(scope)} % 3", scope.inner(jumps=("break;",))
    if scope.chance(0.3, "headers"):
        header = f"Choice {scope.name('v')} = {integer(scope)}"
    elif scope.unit.standard >= 17 and scope.chance(0.3, "headers"):
        header = f"Item {declarator(inner, ITEM)}; {header}"
    cases = "".join(
        optional(f"{label}: {block(inner, 2)}\n" + "break;\n" * scope.chance(0.7))
        for label in ("case 0", "case 1", "default")
    )
    return f"switch ({header}) {{\n{cases}}}"


@STATEMENTS.form(0.8, "jumps")
def forward_goto(scope: Scope) -> str:
    label = scope.name("done_")
    inner = scope.inner(jumps=(f"goto {label};",) * 2)
    return f"{{\n{statements(inner)}{optional(f'if (flip()) goto {label};')}\n{statements(inner, 1)}}}\n{label}:;"


@STATEMENTS.form(1.2, "headers")
def if_declaration(scope: Scope) -> str:
    name = scope.name("v")
    header, inner = f"Item {name} = {value(scope, ITEM)}", scope.inner(Variable(name, ITEM))
    return f"if ({header}) {block(inner, 2)}" + optional(f" else {block(inner, 1)}")


@STATEMENTS.form(1.2, "headers", since=17)
def if_initializer(scope: Scope) -> str:
    kind, inner = any_class(scope), scope.inner()
    header = f"{kind.name} {declarator(inner, kind)}; {integer(inner)}"
    return f"if ({header}) {block(inner, 2)}" + optional(f" else {block(inner, 1)}")


@STATEMENTS.form(0.8, "headers")
def loop_condition_declaration(scope: Scope) -> str:
    left, name = scope.name("i"), scope.name("v")
    body = loop_body(scope, Variable(name, ITEM, const=True))
    if scope.chance(0.7):
        return f"int {left} = 2;\nwhile (Item {name} = Item({left}--)) {body}"
    # The increment leaves no trace: g++ destroys the condition's variable before it.
    return f"for (int {left} = 2; Item {name} = {left}; --{left}) {body}"


@STATEMENTS.form(1, "headers")
def for_declaration(scope: Scope) -> str:
    name = scope.name("v")
    second = optional(f", {scope.name('v')}(+{integer(scope)})") if scope.chance(0.4, "declarators") else ""
    body = loop_body(scope, Variable(name, ITEM, const=True))
    return f"for (Item {name}(0){second}; {name}.get() < 2; ++{name}.value) {body}"


@STATEMENTS.form(2, "headers")
def range_for(scope: Scope) -> str:
    kind, before, sequence = ITEM, "", "Range(2)"
    if scope.chance(0.3, "arrays"):
        kind, sequence = any_class(scope, lambda kind: kind.copyable), scope.name("v")
        before = f"{kind.name} {sequence}[2];\n"
    elif scope.chance(0.3, "initializer-lists"):
        kind = any_class(scope, lambda kind: kind.copyable)
        sequence = f"std::initializer_list<{kind.name}>{{{values(scope, kind, 2)}}}"
    elif scope.chance(0.4):
        sequence = scope.name("v")
        before = f"Range {sequence}(2);\n"
    first = f"Text {scope.name('v')}(1); " if scope.unit.standard >= 20 and scope.chance(0.3) else ""
    name, declared = scope.name("v"), scope.choose((kind.name, "auto", "const auto&", "auto&&"))
    body = loop_body(scope, Variable(name, kind, const=True))
    return f"{before}for ({first}{declared} {name} : {sequence}) {body}"
