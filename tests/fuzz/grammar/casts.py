"""dynamic_cast and typeid."""

from ..tree import mark
from .classes import hierarchy
from .forms import STATEMENTS, arguments, unvexed
from .model import Class, Scope, Unit


def query(scope: Scope, pointer: str, static: Class) -> str:
    """A statement that asks the type of `*pointer`."""
    barred = [kind for kind in static.ancestors() if kind not in static.convertible_to()]
    target = scope.choose([kind for kind in scope.unit.classes if kind.polymorphic and kind not in barred]).name
    found = scope.name("p")
    pointer_cast = f"if (auto {found} = dynamic_cast<const {target}*>({pointer})) show({found}->who());\nelse show(-1);"
    reference_cast = f"show(dynamic_cast<const {target}&>(*{pointer}).who());"
    casts = [
        *[pointer_cast] * 4,
        f"try {{\nraising();\n{reference_cast}\n}} catch (const std::bad_cast&) {{\nshow(-2);\n}}",
        f"show(int((const char*){pointer} - (const char*)dynamic_cast<const void*>({pointer})));",
    ]
    null = f"show(typeid(*(flip() ? {pointer} : nullptr)) != typeid({target}));"
    typeids = [
        *[f"show(typeid(*{pointer}) == typeid({target}));"] * 2,
        *[f"try {{\nraising();\n{null}\n}} catch (const std::bad_typeid&) {{\nshow(-3);\n}}"] * static.derivable,
    ]
    forms = casts * scope.has("casts") + typeids * scope.has("typeid")
    forms = [form for form in forms if scope.has("try") or not form.startswith("try")]
    return mark("statement", scope.choose(forms) + "\n") if forms else ""


@STATEMENTS.form(2.5, "classes", "bases")
def queries(scope: Scope) -> str | None:
    if scope.in_class or not (scope.has("casts") or scope.has("typeid")):
        return None
    known = [kind for kind in scope.unit.classes if kind.polymorphic and kind.bases]
    if not known and scope.unit.classes_left <= 0:
        return None
    kind = scope.choose(known) if known else hierarchy(Scope(scope.unit))
    static = scope.choose([base for base in kind.convertible_to() if base.polymorphic] or [kind])
    name, pointer = scope.name("v"), scope.name("p")
    made = f"{kind.name} {name}{unvexed(arguments(scope, kind))};\n"
    viewed = f"const {static.name}* {pointer} = opaque<{static.name}>(&{name});\n"
    return made + viewed + "".join(query(scope, pointer, static) for _ in range(scope.between(1, 3)))


def inspectors(unit: Unit) -> str:
    """The functions that constructors and destructors call. They come last, so they can name derived classes."""
    scope = Scope(unit)
    return "".join(
        mark(
            "", f"void {name}(const {kind.name}* self) {{\n{query(scope, 'self', kind)}{query(scope, 'self', kind)}}}\n"
        )
        for name, kind in unit.inspectors
    )
