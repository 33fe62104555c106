"""Classes: what each is made of. `members` writes their constructors and destructors."""

from dataclasses import replace

from ..tree import mark, optional
from .callees import instantiate
from .forms import CLASSES, any_class, integer, leaf
from .members import Layout, data_member, getter, special_members
from .model import ITEM, PARAMETER, QUIET, TEXT, Base, Class, Field, Scope

HEAVIEST_PART = 5
ALLOCATION_FUNCTIONS = """static void* operator new(size_t size) { point(); return allocate(size, "member new"); }
static void operator delete(void* p) { release(p, "member delete"); }
"""


def fields(scope: Scope, count: int, loud: bool) -> tuple[Field, ...]:
    made = []
    for _ in range(count):
        kind = any_class(scope, lambda kind: kind.weight <= HEAVIEST_PART, loud) if scope.chance(0.6) else leaf(scope)
        length = 2 if kind.weight <= 2 and not kind.loud and scope.chance(0.15, "arrays") else 0
        made.append(Field(scope.name("m"), kind, length))
    return tuple(made)


def weight(members: tuple[Field, ...], bases: tuple[Base, ...] = ()) -> int:
    return sum(field.type.weight * (field.length or 1) for field in members) + sum(base.type.weight for base in bases)


def some_bases(scope: Scope) -> tuple[Base, ...]:
    chosen: list[Class] = []
    known = [kind for kind in scope.unit.classes if kind.derivable and kind.weight <= HEAVIEST_PART]
    for _ in range(scope.choose((0, 0, 1, 1, 2)) * scope.has("bases")):
        kind = scope.choose(known) if known and scope.chance(0.7) else leaf(scope)
        related = any(kind in (other, *other.ancestors()) or other in kind.ancestors() for other in chosen)
        # A throwing destructor cannot override one that does not throw.
        clashes = any(kind.loud != other.loud and (kind.polymorphic or other.polymorphic) for other in chosen)
        if not related and not clashes:
            chosen.append(kind)
    return tuple(Base(kind, scope.chance(0.06, "virtual-bases"), scope.chance(0.9)) for kind in chosen)


def define(
    scope: Scope, bases: tuple[Base, ...], polymorphic: bool, template: bool = False, slim: bool = False
) -> Class:
    """`slim` is for a class in a hierarchy: small, and open to be derived from."""
    unit = scope.unit
    unit.classes_left -= 1
    outer_fuel, unit.fuel = unit.fuel, 1 if slim else 3
    polymorphic = any(base.type.polymorphic for base in bases) or (polymorphic and not any(b.type.loud for b in bases))
    members = fields(replace(scope, in_class=slim), 1 if slim else scope.between(1, 3), loud=not polymorphic)
    if template:
        members = (Field(scope.name("m"), PARAMETER), *members[1:])
    parts = [*(base.type for base in bases), *(field.type for field in members)]
    throws = not polymorphic and scope.chance(0.05, "throwing-destructors")
    allocates = not slim and scope.chance(0.08, "new")
    final = not slim and scope.chance(0.08)
    kind = Class(
        scope.name("C"),
        copyable=all(part.copyable for part in parts),
        loud=throws or any(part.loud for part in parts),
        polymorphic=polymorphic,
        derivable=not (final or allocates) and all(base.public and base.type != PARAMETER for base in bases),
        allocates=allocates,
        bases=bases,
        weight=weight(members, bases),
    )
    own = Scope(unit, depth=3, in_class=True, in_template=template)
    inspector = scope.name("g") if polymorphic and not template and scope.chance(0.25) else ""
    data = "".join(data_member(own, field) for field in members)
    if scope.chance(0.25, "member-initializers"):
        data += optional(f"int {scope.name('m')} = {integer(own)};\n")
    layout = Layout(kind, members, throws, inspector, [] if not template and scope.chance(0.25) else None)
    kind, functions = special_members(own, layout)
    functions += getter(own, layout)
    if polymorphic:
        functions += f"virtual int who() const {{ return {kind.name[1:]}; }}\n"
    functions += optional(ALLOCATION_FUNCTIONS * allocates)
    listed = ", ".join(
        f"{'public' if base.public else 'private'} {'virtual ' * base.virtual}{base.type.name}" for base in bases
    )
    # With public members and no constructor it would be an aggregate, built where no address is known.
    private = scope.chance(0.4) if kind.takes_int else not scope.corner()
    head = f"{'class' if private else 'struct'} {kind.name}{' final' * final}{' : ' * bool(bases)}{listed}"
    text = f"{'template <class T> ' * template}{head} {{\n{data}{'public:' * private}\n{functions}}};\n"
    if inspector:
        text = f"{head.split()[0]} {kind.name};\nvoid {inspector}(const {kind.name}*);\n{text}"
    unit.definitions.append(mark("", text + scope.in_some_unit("".join(layout.outside or ()))))
    unit.fuel = outer_fuel
    made = [instance(kind, actual) for actual in unit.random.sample((ITEM, TEXT, QUIET), 2)] if template else [kind]
    for each in made if template else ():
        instantiate(scope, f"struct {each.name}")
    if inspector:
        unit.inspectors.append((inspector, kind))
    unit.classes += made
    return made[-1]


def instance(template: Class, actual: Class) -> Class:
    return replace(
        template,
        name=f"{template.name}<{actual.name}>",
        takes_object=actual if template.takes_object == PARAMETER else template.takes_object,
        bases=tuple(replace(base, type=actual) if base.type == PARAMETER else base for base in template.bases),
    )


def hierarchy(scope: Scope) -> Class:
    """A polymorphic chain, a class with two roots, or a diamond whose root is shared or repeated."""
    root = define(scope, (), polymorphic=True, slim=True)
    shape = scope.choose(("chain", "chain", "two roots", "two roots", "diamond"))
    if shape == "chain":
        return define(scope, (Base(root),), polymorphic=True)
    if shape == "two roots":
        sides = [root, define(scope, (), polymorphic=True, slim=True)]
    else:
        shared = Base(root, virtual=scope.chance(0.7, "virtual-bases"))
        sides = [define(scope, (shared,), polymorphic=True, slim=True) for _ in range(2)]
    return define(scope, (Base(sides[0]), Base(sides[1], public=scope.chance(0.9))), polymorphic=True)


@CLASSES.form(6, plain=True)
def ordinary(scope: Scope) -> Class:
    return define(scope, some_bases(scope), polymorphic=scope.chance(0.2))


@CLASSES.form(1, "bases", plain=True)
def in_hierarchy(scope: Scope) -> Class:
    return hierarchy(scope)


@CLASSES.form(1.5, "templates", plain=True)
def class_template(scope: Scope) -> Class:
    bases = (Base(PARAMETER),) if scope.chance(0.2, "bases") else some_bases(scope)
    return define(scope, bases, polymorphic=scope.chance(0.2), template=True)


@CLASSES.form(2.5, "aggregates", plain=True)
def aggregate(scope: Scope) -> Class:
    scope.unit.classes_left -= 1
    members = fields(scope, scope.between(2, 3), loud=False)
    copyable = all(field.type.copyable for field in members)
    kind = Class(scope.name("C"), False, copyable=copyable, derivable=False, fields=members, weight=weight(members))
    own = Scope(scope.unit, depth=4, in_class=True)
    data = "".join(data_member(own, field, may_initialize=scope.unit.standard >= 14) for field in members)
    scope.unit.definitions.append(mark("", f"struct {kind.name} {{\n{data}}};\n"))
    scope.unit.classes.append(kind)
    return kind
