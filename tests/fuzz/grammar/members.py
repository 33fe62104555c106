"""A class's data members, constructors and destructor."""

from dataclasses import dataclass, replace

from ..tree import mark, optional
from .forms import any_class, arguments, integer, shielded, statements, value, values
from .handlers import handlers
from .model import Class, Field, Scope, Variable


@dataclass(frozen=True)
class Layout:
    kind: Class
    members: tuple[Field, ...]
    destructor_throws: bool
    inspector: str  # A function that asks the object's type while it is built and destroyed, or "".
    outside: list[str] | None  # Collects the definitions, if they are to follow the class.

    def function(self, head: str, rest: str) -> str:
        """What the class itself says of a constructor or destructor."""
        if self.outside is None:
            return f"{head}{rest}\n"
        bare = head.removeprefix("explicit ").removeprefix("virtual ").replace(" = 0", "")
        self.outside.append(mark("", f"{self.kind.name}::{bare}{rest}\n"))
        return f"{head};\n"

    def seen_from_body(self, scope: Scope) -> Scope:
        return scope.inner(*(Variable(field.element(), field.type, True, local=False) for field in self.members))

    def trace(self, what: str) -> str:
        return optional(f'note("{what}");\n') + optional(f"{self.inspector}(this);\n" if self.inspector else "")


def data_member(scope: Scope, field: Field, may_initialize: bool = True) -> str:
    initializer = ""
    if may_initialize and not field.type.loud and scope.chance(0.2, "member-initializers"):
        given = f"{{{values(scope, field.type, field.length)}}}" if field.length else value(scope, field.type)
        initializer = optional(f" = {given}")
    return mark("", f"{field.type.name} {field.declarator()}{initializer};\n")


def initializer_list(initializers: list[str]) -> str:
    if not initializers:
        return ""
    return optional(f" : {initializers[0]}" + "".join(optional(f", {other}") for other in initializers[1:]))


def initializers(scope: Scope, layout: Layout) -> str:
    kind, written = layout.kind, []
    bases = [*kind.virtual_bases(), *(base.type for base in kind.bases if not base.virtual)]
    for base in bases:
        if bases.count(base) == 1 and scope.chance(0.6):
            given = arguments(scope, base)
            written.append(base.name + ("()" if given == "{}" else given))
    for field in layout.members:
        if not scope.chance(0.65):
            continue
        if field.length:
            written.append(f"{field.name}{{{values(scope, field.type, field.length)}}}")
        elif scope.objects(field.type) and not field.type.loud:
            written.append(f"{field.name}({value(scope, field.type)})")
        else:
            written.append(field.name + arguments(scope, field.type))
    return initializer_list(written)


def constructor(scope: Scope, layout: Layout, head: str, initialized: str) -> str:
    body = layout.trace(f"{layout.kind.name} body")
    if scope.chance(0.7):
        body += statements(replace(layout.seen_from_body(scope), result="void"), 2)
    if scope.has("try") and scope.chance(0.08, "function-try"):
        return optional(layout.function(head, f" try{initialized} {{\n{body}}}{handlers(scope)}"))
    return optional(layout.function(head, f"{initialized} {{\n{body}}}"))


def written_constructors(scope: Scope, layout: Layout) -> tuple[Class, str]:
    kind, number = layout.kind, Variable(scope.name("p"))
    name, inner = kind.name, scope.inner(number)
    if scope.chance(0.4):
        text = constructor(inner, layout, f"{name}(int {number.name} = 0)", initializers(inner, layout))
    else:
        text = constructor(inner, layout, f"explicit {name}(int {number.name})", initializers(inner, layout))
        if scope.corner() if kind.virtual_bases() else scope.chance(0.4):
            delegation = f" : {name}({integer(scope)})" if scope.has("delegating") else ""
            text += constructor(scope, layout, f"{name}()", delegation)
        elif scope.chance(0.5):
            text += constructor(scope, layout, f"{name}()", initializers(scope, layout))
        else:
            text += f"{name}() = default;\n"
    if scope.chance(0.25, "parameters"):
        taken = layout.members[0].type
        kind = replace(kind, takes_object=any_class(scope) if taken.loud or taken.fields else taken)
        assert kind.takes_object
        parameter = Variable(scope.name("p"), kind.takes_object)
        inner, head = scope.inner(parameter), f"{name}(int, {kind.takes_object.name} {parameter.name})"
        text += constructor(inner, layout, head, initializers(inner, layout))
    return kind, text


def copy_constructor(scope: Scope, layout: Layout) -> str:
    kind = layout.kind
    bases = [base.type.name for base in kind.bases if base.type in kind.convertible_to()]
    copies = [f"{base}(other)" for base in bases]
    copies += [f"{field.name}(other.{field.name})" for field in layout.members if not field.length]
    return constructor(scope, layout, f"{kind.name}(const {kind.name}& other)", initializer_list(copies))


def destructor(scope: Scope, layout: Layout) -> str:
    kind = layout.kind
    head, body = f"{'virtual ' * kind.polymorphic}~{kind.name}()", layout.trace(f"~{kind.name}")
    if kind.polymorphic and (not kind.virtual_bases() or scope.corner()) and scope.chance(0.3):
        body += optional("show(who());\n")
    if scope.chance(0.15, "noexcept"):
        body += shielded(replace(layout.seen_from_body(scope), result="void"))
    if not layout.destructor_throws:
        return optional(layout.function(head, f" {{\n{body}}}"))
    text = f"{{\n{body}epoch.point_if_calm();\n}}"
    if scope.has("try") and scope.chance(0.25, "function-try"):
        text = f'try {text} catch (const Error&) {{\nnote("destructor handler");\n}}'
    return optional("Epoch epoch;\n" + layout.function(f"{head} noexcept(false)", f" {text}"))


def getter(scope: Scope, layout: Layout) -> str:
    inner = replace(layout.seen_from_body(scope), result="int")
    body = statements(inner, 2) if scope.chance(0.2) else ""
    return optional(f"int get() const {{\n{body}return step({scope.between(0, 9)});\n}}\n")


def special_members(scope: Scope, layout: Layout) -> tuple[Class, str]:
    """Their text, and the class with what they let a caller pass."""
    kind, name = layout.kind, layout.kind.name
    donors = [base.type for base in kind.bases if base.type.takes_int]
    if donors and scope.chance(0.2, "inheriting"):
        donor = donors[0]
        kind = replace(kind, takes_object=donor.takes_object)
        text, default = f"using {donor.name}::{donor.name.split('<')[0]};\n", f"{name}() = default;\n"
    elif scope.chance(0.2):
        kind, text, default = replace(kind, takes_int=False), "", f"{name}() = default;\n"
    else:
        (kind, text), default = written_constructors(scope, layout), ""
    if kind.copyable and scope.chance(0.2):
        text += default + copy_constructor(scope, layout)
    if layout.destructor_throws or scope.chance(0.6):
        text += destructor(scope, layout)
    elif kind.polymorphic:
        text += f"virtual ~{name}() = default;\n"
    if not kind.copyable:
        text += f"{default}{name}({name}&&) = default;\n"
    return kind, text
