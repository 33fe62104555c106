"""A local with a destructor gets a guard if something later in its scope may throw.

Lock lock;  work();   ->   Lock lock; DETHROW_GUARD(lock);  work();
"""

from ...analysis.classes import is_movable, needs_destruction
from ...analysis.elements import is_all_implicit
from ...analysis.lifetimes import extended_temporary, keeps_list, statement_part, variables_of
from ...analysis.parts import is_templated
from ...edits.model import Edit, Form, Role, form
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Uncovered
from ...syntax.tokens import Span, Token
from .. import codes
from ..site import Site
from .declarators import end_of_declarator, name_in, split_at
from .declaring_macros import always_automatic

SKIPPED = "a throw will not destroy this variable"


def binds_copy_of_array(variable: Node) -> bool:
    """Such a copy guards itself, unless a loop declares it."""
    statement = variable.parent.parent if variable.parent else None
    is_in_loop = statement is not None and statement.kind == Kind.RANGE_FOR
    return variable.kind == Kind.BINDINGS and variable.type.is_array and variable.is_automatic and not is_in_loop


def guard_template(site: Site, variable: Node) -> str | None:
    """Which guard a variable takes, if a throw would have to destroy anything for it."""
    if not variable.is_automatic or binds_copy_of_array(variable):
        return None
    if needs_destruction(variable.type):
        return "guard_variable_length" if variable.type.has_variable_length else "guard"
    if keeps_list(variable):
        return "guard_list"
    temporary = extended_temporary(variable)
    return "guard_referent" if temporary and guards_temporary(site, variable, temporary) else None


def guards_temporary(site: Site, variable: Node, temporary: Node) -> bool:
    """Does the reference's own guard do? Otherwise the temporary gets one, which is right in any template or macro."""
    if (
        extended_temporary(variable) is not temporary
        or variable.type.pointee.unqualified is not temporary.type.unqualified
    ):
        return False
    statement = variable.parent.parent if variable.parent and variable.parent.kind == Kind.DECLARATION else None
    if statement and statement.kind == Kind.RANGE_FOR:
        # The range gets a name where its temporary can be neither named nor moved.
        record = temporary.type.record
        is_fixed = site.workspace.standard < 17 and record is not None and not is_movable(record)
        return variable.parent is statement.extra[6] or is_fixed or temporary.type.spelling is None
    name = site.places.name(variable)
    is_shared = site.is_instance or _is_in_template(site, variable)
    # Another use of a macro may bind the reference to an object that has an owner.
    if name is None or name.run.macro:
        return False
    is_plain = statement is not None and not is_shared and variable.kind == Kind.VARIABLE
    return is_plain or is_pinned(site, temporary) or temporary.type.spelling is None


def is_pinned(site: Site, temporary: Node) -> bool:
    """Would a guard of the temporary's own have to move it, which is so before C++17, although it cannot be moved?"""
    record, is_converted = temporary.type.record, temporary.children[0].spelled().kind == Kind.CONSTRUCT
    return site.workspace.standard < 17 and record is not None and not is_movable(record) and not is_converted


def _is_in_template(site: Site, variable: Node) -> bool:
    closures = (each for each in variable.ancestors() if each.kind == Kind.LAMBDA)
    is_generic = any(each.type.record is None or each.type.record.is_generic_closure for each in closures)
    return is_generic or bool(site.definition and is_templated(site.definition))


def excuse_if_unused(site: Site, temporary: Node) -> list[Edit]:
    """Clang sees no use in a reference to a member of the runtime's wrapper, as it does in one to a temporary."""
    variable = statement_part(temporary)
    declaration = (
        variable.parent if variable and variable.kind == Kind.VARIABLE and variable.name.isidentifier() else None
    )
    if not (variable and declaration and declaration.parent and declaration.kind == Kind.DECLARATION):
        return []
    first = site.places.edge(declaration.start, at_start=True)
    if first is None or first.preceded_by(b"DETHROW_UNUSED") or first.text == b"DETHROW_UNUSED":
        return []
    return [] if is_used(variable, declaration) else [site.before(first, Role.BODY, "unused", "unused")]


def is_used(variable: Node, declaration: Node) -> bool:
    scope = declaration.parent or declaration
    return any(each.kind == Kind.NAME and each.identity == variable.identity for each in scope.walk())


def guard_text(site: Site, variable: Node, near: Token, template: str) -> Form | None:
    name = hidden_name(variable) if variable.kind == Kind.BINDINGS else name_in(site, variable, near)
    if name is None:
        return None
    guard = form(template, name=name)
    if variable.kind != Kind.BINDINGS or template != "guard":
        return guard
    bindings = [each.name for each in variable.bindings]
    return form("guard_bindings", guard=guard, name=name, bindings=bindings)


def hidden_name(bindings: Node) -> str:
    return "dethrow_" + "_".join(each.name for each in bindings.bindings)


def name_bindings(site: Site, variable: Node, template: str) -> list[Edit]:
    """The object behind structured bindings gets a name, and the bindings follow its guard."""
    opener = site.places.name(variable) if variable.kind == Kind.BINDINGS else None
    if opener is None or opener.partner is None or template != "guard":
        return []
    return [
        site.replace(
            Span(opener, opener.partner),
            Role.BINDINGS,
            "text",
            text=" " * (opener.previous.end == opener.start if opener.previous else 0) + hidden_name(variable),
        )
    ]


def guarded(variable: Node, template: str, *edits: Edit) -> Covered:
    if template in ("guard", "guard_variable_length"):
        return Covered(*edits)
    differ = Uncovered(codes.INSTANCES_DIFFER, variable, what="variable's temporary")
    return Covered(*edits, is_particular=True, otherwise=differ)


def guard_variable(site: Site, variable: Node, first_edits: tuple[Edit, ...] = ()) -> Outcomes:
    """Of a declaration statement, when the rest of its scope may throw."""
    declaration = variable.parent
    assert declaration
    template = guard_template(site, variable)
    edits = _guard(site, declaration, variables_of(declaration), variable, template) if template else []
    if template:
        cover, hidden = guarded(variable, template, *edits, *first_edits), site.without_text(variable, SKIPPED)
        if premises := always_automatic(site, declaration):
            cover.premises, cover.otherwise = premises, cover.otherwise or hidden
        yield cover if edits else hidden
    if variable.is_automatic and (function := variable.cleanup_function):
        yield _after(
            site, declaration, variable, form("guard_cleanup", name=variable.name, function=function.name), first_edits
        )
    held = zip(variable.bindings, variable.holding_variables, strict=False) if variable.kind == Kind.BINDINGS else ()
    for order, (binding, holder) in enumerate(held):
        if variable.is_automatic and extended_temporary(holder):
            yield _after(site, declaration, variable, form("guard_referent", name=binding.name), first_edits, order)
    yield Covered()


def _after(
    site: Site, declaration: Node, variable: Node, guard: Form, first_edits: tuple[Edit, ...], order: int = 0
) -> Covered | Uncovered:
    """A guard that follows the variable's own."""
    end, name = site.places.spelled(declaration.closer), site.places.name(variable)
    later = variables_of(declaration)[variables_of(declaration).index(variable) + 1 :]
    if not end or not name or name.run is not end.run:
        return site.without_text(variable, SKIPPED)
    if any(map(site.throws, later)):
        return Uncovered(codes.UNOWNED_VALUE, variable, what="variable", reason="others are declared with it")
    edit = site.after(end, Role.LATER_GUARD, "text", subject=f"{name.start:012d}{order:04d}", text=guard)
    differ = Uncovered(codes.INSTANCES_DIFFER, variable, what="variable")
    return Covered(edit, *first_edits, is_particular=variable.kind == Kind.BINDINGS, otherwise=differ)


def _guard(site: Site, declaration: Node, variables: list[Node], variable: Node, template: str) -> list[Edit]:
    if variable.kind == Kind.BINDINGS and template != "guard":
        return []
    edits = name_bindings(site, variable, template)
    if variable is variables[-1]:
        ends = (site.places.spelled(declaration.closer), site.places.in_code(declaration.closer, at_start=False))
    else:
        first, first_name = site.places.edge(declaration.start, True), site.places.name(variables[0])
        name = site.places.name(variable)
        end = end_of_declarator(name, first) if name and first and first_name and first_name.run is first.run else None
        if not (end and first and first_name):
            return []
        ends = (end, None)
        edits += split_at(site, end, first, first_name)
    if template == "guard" and _can_be_jumped_past(variable):
        template = "guard_uninitialized"
    for end in filter(None, ends):
        if (text := guard_text(site, variable, end, template)) and site.is_translated(end):
            # In a template, the list's own guard comes as well as the one for a variable of unknown type.
            subject = template if template == "guard_list" else ""
            return [site.after(end, Role.GUARD, "text", subject=subject, text=text), *edits]
    return [site.edit(ends[0], Role.GUARD, "")] if ends[0] and not site.is_translated(ends[0]) else []


def _can_be_jumped_past(variable: Node) -> bool:
    """With no initializer, a variable of a template's type may be trivial, and a later label in its scope legal."""
    initializer = variable.initializer
    if initializer and (initializer.kind != Kind.CONSTRUCT or initializer.closer or initializer.children):
        return False
    block = next((each for each in variable.ancestors() if each.kind == Kind.BLOCK), None)
    return bool(block and any(each.kind in (Kind.LABEL, Kind.CASE, Kind.DEFAULT) for each in block.children))


def has_no_written_elements(site: Site, braces: Node) -> bool:
    """Is it empty, or made from the arguments that the library forwards, as `make_unique` does from C++20 on?"""
    return is_all_implicit(braces) or (not site.origin.is_read_whole and braces.kind != Kind.BRACES)
