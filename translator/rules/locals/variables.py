"""Guards on local variables."""

from ...analysis.classes import is_movable, needs_destruction
from ...analysis.origins import Origin
from ...analysis.parts import builder, needs_window
from ...analysis.throws import evaluated
from ...edits.model import Edit, Role, kept
from ...frontend.kinds import VARIABLES, Kind
from ...frontend.nodes import Node
from ...syntax.grammar import first_of
from ...syntax.tokens import Span, Token, between
from .. import codes
from ..partly_built.initializers import is_templated
from ..site import Site
from .declarators import end_of_declarator, name_in, split_at, type_specifiers

SKIPPED = "a throw will not destroy this variable"


def variables_of(declaration: Node) -> list[Node]:
    return [child for child in declaration.children if child.kind in VARIABLES]


def _extended(variable: Node) -> Node | None:
    """The temporary that is the whole of what a reference stands for."""
    node = variable.initializer if variable.type.is_reference else None
    while node and node.kind in (Kind.CLEANUPS, Kind.IMPLICIT_CAST):
        node = node.children[0]
    return (
        node if node and node.kind == Kind.MATERIALIZE and node.is_extended and needs_destruction(node.type) else None
    )


def keeps_list(variable: Node) -> bool:
    """Is it an initializer list, or a reference to one, that keeps its elements alive?"""
    record, initializer = variable.type.pointee.record, variable.initializer
    if not record or record.name != "initializer_list" or not initializer or variable.type.is_pointer:
        return False
    arrays = (each.children[0] for each in evaluated(initializer) if each.kind == Kind.INITIALIZER_LIST)
    return any(each.kind == Kind.MATERIALIZE and each.is_extended and needs_destruction(each.type) for each in arrays)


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
        return "guard"
    if keeps_list(variable):
        return "guard_list"
    temporary = _extended(variable)
    return "guard_referent" if temporary and guards_temporary(site, variable, temporary) else None


def guards_temporary(site: Site, variable: Node, temporary: Node) -> bool:
    """Does the reference's own guard do? Otherwise the temporary gets one, which is right in any template or macro."""
    if _extended(variable) is not temporary or variable.type.pointee.unqualified is not temporary.type.unqualified:
        return False
    statement = variable.parent.parent if variable.parent and variable.parent.kind == Kind.DECLARATION else None
    if statement and statement.kind == Kind.RANGE_FOR:
        return variable.parent is statement.extra[6]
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
    variable = next((each for each in temporary.ancestors() if not each.is_expression), None)
    declaration = (
        variable.parent if variable and variable.kind == Kind.VARIABLE and variable.name.isidentifier() else None
    )
    if not (variable and declaration and declaration.parent and declaration.kind == Kind.DECLARATION):
        return []
    first = site.places.edge(declaration.start, at_start=True)
    return [site.before(first, Role.BODY, "unused", "unused")] if first and not _is_used(variable, declaration) else []


def _is_used(variable: Node, declaration: Node) -> bool:
    scope = declaration.parent or declaration
    return any(each.kind == Kind.NAME and each.identity == variable.identity for each in scope.walk())


def guard_text(site: Site, variable: Node, near: Token, template: str) -> str | None:
    name = hidden_name(variable) if variable.kind == Kind.BINDINGS else name_in(site, variable, near)
    if name is None:
        return None
    guard = site.emit(near, template, name=name)
    if variable.kind != Kind.BINDINGS or template != "guard":
        return guard
    bindings = [child.name for child in variable.children if child.kind == Kind.BINDINGS]
    return site.emit(near, "guard_bindings", guard=guard, name=name, bindings=bindings)


def hidden_name(bindings: Node) -> str:
    return "dethrow_" + "_".join(child.name for child in bindings.children if child.kind == Kind.BINDINGS)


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


def add_guard(site: Site, variable: Node, template: str, *edits: Edit) -> None:
    differ = site.diagnose(codes.INSTANCES_DIFFER, variable, what="variable's temporary")
    is_general = template == "guard"
    site.add(*edits, unanimous=not is_general, otherwise=None if is_general else differ)


def guard_declaration(site: Site, declaration: Node, throws_later: bool, first_edits: tuple[Edit, ...] = ()) -> None:
    """`throws_later` says whether the rest of the variables' scope may throw."""
    variables = variables_of(declaration)
    for index, variable in enumerate(variables):
        if open_window(site, declaration, variable):
            continue
        template = guard_template(site, variable)
        if template and (throws_later or any(map(site.throws, variables[index + 1 :]))):
            edits = _guard(site, declaration, variables, variable, template)
            if edits:
                add_guard(site, variable, template, *edits, *first_edits)
            else:
                site.cannot_edit(variable, SKIPPED)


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


def is_all_implicit(node: Node) -> bool:
    """Is it a pair of empty braces?"""
    return node.kind == Kind.BRACES and node.closer - node.start < 8 and all(
        child.start in (0, node.start, node.closer) for child in node.children
    )  # fmt: skip


def has_no_written_elements(site: Site, braces: Node) -> bool:
    """Is it empty, or made from the arguments that the library forwards, as `make_unique` does from C++20 on?"""
    return is_all_implicit(braces) or (site.origin is Origin.STANDARD and braces.kind != Kind.BRACES)


def opens_window(site: Site, variable: Node) -> bool:
    """Is it an array or aggregate that can be left partly built, with no expression in its declaration to wrap?"""
    initializer = variable.initializer
    if initializer is None or variable.kind != Kind.VARIABLE or variable.type.is_reference:
        return False
    is_local = variable.parent is not None and variable.parent.kind == Kind.DECLARATION
    if not variable.is_automatic and not (is_local and _keeps_its_type(site, variable)):
        return False
    node = initializer.spelled()
    if is_all_implicit(node):
        parts = len(node.children) > 1 or node.type.is_array
        return parts and needs_destruction(node.type) and site.throws(node) and not node.is_dependent
    has_arguments = any(child.kind != Kind.DEFAULT_ARGUMENT for child in node.children)
    return node.kind == Kind.CONSTRUCT and not has_arguments and needs_window(builder(node), site.throws)


def _keeps_its_type(site: Site, variable: Node) -> bool:
    record = variable.type.record
    return record is not None and is_movable(record) and not site.is_instance


def open_window(site: Site, declaration: Node, variable: Node) -> bool:
    """Has it become a reference to an object that guards itself? One that can be moved keeps its type instead."""
    if not opens_window(site, variable):
        return False
    first, name = site.places.edge(declaration.start, True), site.places.name(variable)
    first_name = site.places.name(variables_of(declaration)[0])
    end = end_of_declarator(name, first) if name and first and first_name and first_name.run is first.run else None
    if (
        not (first and name and first_name and end and end.previous)
        or _is_under_decltype(name)
        or name.preceded_by(b"(")
    ):
        site.report(codes.PARTLY_BUILT, variable, what="variable", reason="its declaration cannot be rewritten")
        return False
    initializer = first_of(name, b"=", b"{", end.text) or end
    if _keeps_its_type(site, variable):
        site.add(site.replace(Span(name, end.previous), Role.WINDOW, "build_default", name=Span(name, name)))
        return False
    bounds = between(name, initializer)
    text = site.emit(
        name,
        "windowed",
        name=kept(Span(name, name)),
        bounds=bounds,
        is_unused=not _is_used(variable, declaration),
        # GCC takes `} &&` for a missing semicolon.
        defines_class=name.preceded_by(b"}") is not None,
        type=type_specifiers(site, first, first_name) + (bounds.text if bounds else ""),
        braced=initializer is not end,
    )
    site.add(site.edit(Span(name, end.previous), Role.WINDOW, text))
    return True


def _is_under_decltype(name: Token) -> bool:
    scope = name.enclosing
    last = scope.partner.index if scope and scope.partner else len(name.run.tokens)
    uses = (
        token for token in name.run.tokens[name.index : last] if token.text == name.text and token.followed_by(b")")
    )
    return any((opener := use.preceded_by(b"(")) and opener.preceded_by(b"decltype") for use in uses)
