"""Declaration statements."""

from ..tree import optional
from .forms import STATEMENTS, any_class, arguments, block, integer, leaf, prvalue, shielded, unvexed, value, values
from .model import ITEM, Class, Scope, Variable


def may_be_loud(scope: Scope) -> bool:
    # Clang loses a returned object if a local's destructor then throws.
    return not isinstance(scope.result, Class)


def initializer(scope: Scope, kind: Class) -> str:
    if scope.chance(0.15):
        return ""
    sources = scope.objects(kind)
    if sources and kind.copyable and scope.chance(0.5):
        return scope.choose(("({})", " = {}")).format(scope.choose(sources).name)
    if not kind.loud and scope.chance(0.3):
        return f" = {value(scope, kind)}"
    return (" = " if kind.fields and scope.chance(0.5) else "") + unvexed(arguments(scope, kind))


def declarator(scope: Scope, kind: Class) -> str:
    name = scope.name("v")
    text = name + initializer(scope, kind)
    scope.variables.append(Variable(name, kind))
    return text


@STATEMENTS.form(14, plain=True)
def local(scope: Scope) -> str:
    kind = any_class(scope, loud=may_be_loud(scope))
    return f"{kind.name} {declarator(scope, kind)};"


@STATEMENTS.form(2.5)
def deduced(scope: Scope) -> str:
    kind, name, const = any_class(scope), scope.name("v"), scope.chance(0.4)
    text = f"{'const ' * const}auto {name} = {value(scope, kind)};"
    scope.variables.append(Variable(name, kind, const))
    return text


@STATEMENTS.form(3)
def copied(scope: Scope) -> str:
    kind = any_class(scope, lambda kind: kind.copyable)
    original = declarator(scope, kind)
    return f"{kind.name} {original};\n{kind.name} {scope.name('v')}({scope.variables[-1].name});"


@STATEMENTS.form(3, plain=True)
def number(scope: Scope) -> str:
    name = scope.name("n")
    text = f"int {name} = {integer(scope)};"
    scope.variables.append(Variable(name))
    return text


@STATEMENTS.form(1)
def lock(scope: Scope) -> str:
    return f"Lock {scope.name('v')}(+{integer(scope)});"


@STATEMENTS.form(2, "declarators")
def several_declarators(scope: Scope) -> str:
    kind = any_class(scope, loud=may_be_loud(scope))
    text = f"{kind.name} {declarator(scope, kind)}"
    if scope.chance(0.3):
        first = scope.variables[-1].name
        text += optional(f", *{scope.name('p')} = &{first}")
    return text + "".join(optional(f", {declarator(scope, kind)}") for _ in range(scope.between(1, 2))) + ";"


@STATEMENTS.form(0.6, "classes")
def local_class(scope: Scope) -> str:
    own = Scope(scope.unit, scope.depth + 1, in_class=True, in_template=scope.in_template)
    members = f"{leaf(scope).name} {scope.name('m')};\n{leaf(scope).name} {scope.name('m')};\n"
    if scope.chance(0.3, "declarators"):
        return f"struct {{\n{members}}} {scope.name('v')}, {scope.name('v')};"
    name = scope.name("L")
    destructor = optional(f"~{name}() {{\n{shielded(own)}}}\n")
    return f"struct {name} {{\n{members}{name}() {block(own, 1)}\n{destructor}}} {scope.name('v')};"


@STATEMENTS.form(3, "arrays")
def array(scope: Scope) -> str:
    kind, name, length = any_class(scope, lambda kind: kind.weight <= 4), scope.name("v"), scope.between(2, 3)
    if scope.chance(0.15):
        # No initializer: g++ destroys a finished row twice if a later row throws.
        return f"{kind.name} {name}[2][2];"
    given = scope.choose((0, length - 1, length, length))
    bound = "" if given == length and scope.chance(0.5) else length
    text = f"{kind.name} {name}[{bound}]" + (f" = {{{values(scope, kind, given)}}};" if given else ";")
    scope.variables.append(Variable(f"{name}[1]", kind, local=False))
    return text


@STATEMENTS.form(0.2, "arrays", "throwing-destructors")
def loud_array(scope: Scope) -> str | None:
    return f"Loud {scope.name('v')}[3];" if may_be_loud(scope) else None


@STATEMENTS.form(2.5, "extension")
def extended_temporary(scope: Scope) -> str:
    kind, name = any_class(scope), scope.name("r")
    made = prvalue(scope, kind)
    if scope.chance(0.2):
        scope.variables.append(Variable(name, kind))
        return f"auto&& {name} = {made};"
    if kind.fields and not kind.fields[0].length and scope.chance(0.3):
        made, kind = f"{kind.name}{arguments(scope, kind)}.{kind.fields[0].name}", kind.fields[0].type
    elif kind.convertible_to() and scope.chance(0.5):
        kind = scope.choose(kind.convertible_to())
    reference = scope.choose((f"const {kind.name}&", f"const {kind.name}&", f"{kind.name}&&"))
    scope.variables.append(Variable(name, kind, const=reference.startswith("const")))
    return f"{reference} {name} = {made};"


@STATEMENTS.form(0.2, "extension", "aggregates")
def reference_members(scope: Scope) -> str:
    # g++ loses the first temporary if the second one throws.
    return f"Views {scope.name('v')}{{{prvalue(scope, ITEM)}, Quiet(2)}};"


@STATEMENTS.form(1.5, "initializer-lists")
def initializer_list(scope: Scope) -> str:
    kind = any_class(scope, lambda kind: kind.copyable and kind.weight <= 4)
    holder = scope.choose(("std::initializer_list<{}> {} = ", "Bag<{}> {}", "Bag<{}> {} = "))
    return f"{holder.format(kind.name, scope.name('v'))}{{{values(scope, kind, scope.between(2, 3))}}};"


@STATEMENTS.form(2, "bindings", since=17)
def structured_binding(scope: Scope) -> str | None:
    if scope.corner():
        return f"auto [{scope.name('b')}, {scope.name('b')}] = Pair({integer(scope)});"
    kind = any_class(scope, lambda kind: bool(kind.fields) or kind == ITEM)
    if not kind.fields:
        if not scope.chance(0.3, "arrays"):
            return None
        source = scope.name("v")
        return f"Item {source}[2];\nauto [{scope.name('b')}, {scope.name('b')}] = {source};"
    names, made = [scope.name("b") for _ in kind.fields], value(scope, kind)
    if not kind.fields[0].length:
        scope.variables.append(Variable(names[0], kind.fields[0].type, const=True, local=False))
    return f"{scope.choose(('auto', 'auto', 'const auto&', 'auto&&'))} [{', '.join(names)}] = {made};"


@STATEMENTS.form(1.2, "statics")
def static_local(scope: Scope) -> str:
    kind, name = any_class(scope), scope.name("s")
    if scope.chance(0.25):
        return f"static const int {name} = step({integer(scope)});\nshow({name});"
    text = f"static {kind.name} {name}{unvexed(arguments(scope, kind))};"
    scope.variables.append(Variable(name, kind, const=True, local=False))
    return text
