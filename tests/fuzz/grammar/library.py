"""The standard library's strings, containers, smart pointers and callables, and pointers into their temporaries."""

from ..tree import mark, optional
from .forms import INTEGERS, STATEMENTS, Table, any_class, integer, value, values
from .lambdas import closure
from .model import ITEM, Class, Scope, Variable

STRINGS: Table[[], str] = Table()


def string(scope: Scope) -> str:
    """A prvalue that is too long to be stored inside the object."""
    return mark("string", STRINGS.write(scope.inner()), "words(1)")


def element(scope: Scope, copyable: bool = False) -> Class:
    return any_class(scope, lambda kind: kind.weight <= 4 and (kind.copyable or not copyable))


def emplaced(scope: Scope, kind: Class) -> str:
    """What a factory forwards to a constructor."""
    if kind.takes_object and not kind.takes_object.loud and scope.chance(0.6):
        return f"{integer(scope)}, {value(scope, kind.takes_object)}"
    return integer(scope) if kind.takes_int and scope.chance(0.7) else value(scope, kind)


def pointer(scope: Scope, kind: Class) -> str:
    if scope.unit.standard >= 14 and scope.chance(0.5):
        return f"std::make_unique<{kind.name}>({emplaced(scope, kind)})"
    return f"std::make_shared<{kind.name}>({emplaced(scope, kind)})"


def some_of(scope: Scope, *operations) -> str:
    return "".join(optional(scope.choose(operations)() + "\n") for _ in range(scope.between(1, 3)))


@STRINGS.form(4, plain=True)
def made(scope: Scope) -> str:
    return scope.choose((f"words({integer(scope)})", "std::string(long_text)"))


@STRINGS.form(3)
def joined(scope: Scope) -> str:
    return f"({string(scope)} + {string(scope) if scope.chance(0.6) else 'long_text'})"


@STRINGS.form(2)
def from_a_temporary(scope: Scope) -> str:
    return scope.choose(("std::string({}.c_str())", "{}.substr(1)", "shout({})")).format(string(scope))


@INTEGERS.form(3, "library", "temporaries")
def pointer_into_string(scope: Scope) -> str:
    forms = ["spell({0}.c_str(), {1})", "spell_both({0}, long_text, {1})", "consume(View({0}.c_str()), Item({1}))"]
    return scope.choose(forms).format(string(scope), integer(scope))


@INTEGERS.form(2, "library", "temporaries")
def pointer_into_owner(scope: Scope) -> str:
    kind = element(scope, copyable=True)
    if scope.chance(0.5):
        return f"peek({pointer(scope, kind)}.get(), {integer(scope)})"
    return f"peek(std::vector<{kind.name}>{{{values(scope, kind, 2)}}}.data(), {integer(scope)})"


@STATEMENTS.form(2.5, "library")
def named_string(scope: Scope) -> str:
    name = scope.name("v")
    declared = f"{scope.choose(('std::string', 'auto', 'auto&&'))} {name} = {string(scope)};\n"
    changes = some_of(
        scope,
        lambda: f"{name} {scope.choose(('=', '+='))} {string(scope)};",
        lambda: f"spell_both({name}, {name}, {integer(scope)});",
        lambda: f"if (seldom()) raising(), show({name}.at(900));",
    )
    return f"{declared}{changes}spell({name}.c_str(), 0);"


@STATEMENTS.form(4, "library")
def sequence(scope: Scope) -> str:
    kind, name = element(scope), scope.name("v")
    container = scope.choose(("vector", "vector", "vector", "list", "deque"))
    given = f"{{{values(scope, kind, 2)}}}" if kind.copyable and scope.chance(0.4) else scope.choose(("", "(2)"))
    changes = some_of(
        scope,
        lambda: f"{name}.push_back({value(scope, kind)});",
        lambda: f"{name}.emplace_back({emplaced(scope, kind)});",
        lambda: f"{name}.resize(3);",
        lambda: f"for ({'auto' if kind.copyable else 'auto&'} each : {name}) use(each);",
        lambda: f"consume({name}, Item(1));" if kind.copyable else f"{name}.clear();",
    )
    return f"std::{container}<{kind.name}> {name}{given};\n{changes}"


@STATEMENTS.form(1.5, "library")
def table(scope: Scope) -> str:
    kind, name = element(scope), scope.name("v")
    changes = some_of(
        scope,
        lambda: f"use({name}[{string(scope)}]);",
        lambda: f"{name}.emplace(long_text, {value(scope, kind)});",
        lambda: f"{name}.insert(std::make_pair({string(scope)}, {value(scope, kind)}));",
    )
    return f"std::{scope.choose(('map', 'unordered_map'))}<std::string, {kind.name}> {name};\n{changes}"


@STATEMENTS.form(3, "library")
def smart_pointer(scope: Scope) -> str:
    if scope.chance(0.25):
        return f"use(*std::make_shared<Named>(long_text, {integer(scope)}));"
    kind, name = element(scope), scope.name("o")
    made = pointer(scope, kind)
    scope.variables.append(Variable(f"(*{name})", kind, local=False))
    return f"auto {name} = {made};"


@STATEMENTS.form(2, "library", "lambdas")
def stored_closure(scope: Scope) -> str | None:
    if scope.result is None:
        return None
    name, held = scope.name("l"), scope.name("v")
    parameter = scope.name("p")
    body = f"[{held}](std::string {parameter}, Item) {{ return spell({parameter}.c_str(), {held}.get()); }}"
    stored = f"std::function<int(const char*, {scope.choose(('int', 'Item'))})> {name} = {body};"
    return f"Item {held}(+{integer(scope)});\n{stored}\n{name}(long_text, {integer(scope)});"


@STATEMENTS.form(1.5, "library", "lambdas")
def algorithm(scope: Scope) -> str | None:
    if scope.result is None:
        return None
    name = scope.name("v")
    visit = closure(scope, "void", Variable(scope.name("p"), ITEM), converts=True)
    calls = (
        f"std::for_each({name}, {name} + 3, {visit});",
        f"std::sort({name}, {name} + 3, [](Number a, const Item& b) {{ return int(a) < b.get(); }});",
        f"std::accumulate({name}, {name} + 3, Number(1));",
    )
    return f"Number {name}[] = {{3, 1, {integer(scope)}}};\n{scope.choose(calls)}"


@STATEMENTS.form(1.2, "library")
def product(scope: Scope) -> str:
    first, second = element(scope), element(scope)
    made = f"{scope.choose(('std::make_pair', 'std::make_tuple'))}({value(scope, first)}, {value(scope, second)})"
    if scope.unit.standard >= 17 and scope.chance(0.5):
        return f"auto [{scope.name('b')}, {scope.name('b')}] = {made};"
    return f"use(std::get<1>({made}));"


@STATEMENTS.form(2, "library", since=17)
def vocabulary(scope: Scope) -> str:
    kind, name = element(scope, copyable=True), scope.name("v")
    given, again = value(scope, kind), emplaced(scope, kind)
    visit = f"std::visit([](auto each) {{ use(each); }}, {name});"
    replaced = f"{name}.template emplace<1>({again});"
    return scope.choose(
        (
            f"std::optional<{kind.name}> {name}(({given}));\n{name}.emplace({again});",
            f"std::variant<std::monostate, {kind.name}> {name}(({given}));\n{replaced}\n{visit}",
            f"std::any {name} = {given};\nuse(std::any_cast<{kind.name}>({name}));",
        )
    )


@STATEMENTS.form(3, "library", "rethrow", "try")
def saved_exception(scope: Scope) -> str | None:
    if not scope.in_handler:
        return None
    name = scope.name("e")
    saved = f"std::exception_ptr {name} = std::current_exception();"
    return f"{saved}\nif (flip()) {{\nraising();\nstd::rethrow_exception({name});\n}}"
