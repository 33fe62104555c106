"""Temporaries: those of one full-expression, and those that a reference keeps alive."""

from itertools import takewhile

from ...analysis.classes import is_movable
from ...edits.model import Role
from ...frontend.kinds import VARIABLES, Kind
from ...frontend.nodes import Node
from ...plan.macro_uses import lambda_obstacle
from .. import codes
from ..locals.variables import excuse_if_unused, guards_temporary, is_pinned
from ..site import Site
from .prvalues import Making, Prvalue, object_of, prvalue

SKIPPED = "a throw will not destroy this temporary"


def hold_temporary(site: Site, temporary: Node, needed: bool, has_lambda: bool) -> None:
    """`has_lambda` says that its text may come to hold one, which cannot stand under decltype."""
    if not needed and not site.is_instance:
        return
    value = prvalue(site, object_of(temporary))
    is_general = value.making is Making.WRITTEN and not has_lambda
    if not needed and is_general:
        return
    span = value.span(site)
    type_name = value.type_name(site) if value.making is not Making.WRITTEN else ""
    if span is None or type_name is None:
        if needed and span:
            site.report(codes.UNOWNED_VALUE, value.written, what="temporary", reason="its type cannot be named here")
        elif needed:
            site.cannot_edit(value.written, SKIPPED)
        return
    # Another use of the same text may be no prvalue, or may initialise an object that holding it would move.
    is_shared = site.is_instance or span.first.run.macro is not None
    differ = site.diagnose(codes.INSTANCES_DIFFER, span, what="temporary")
    if value.making is not Making.WRITTEN:
        edit = site.wrap(span, Role.CONVERT, "temporary_as", type=type_name)
        site.add(edit, needed=needed, unanimous=True, otherwise=differ)
        return
    direct = site.places.identity(value.written)
    if is_general and is_shared:
        site.add(
            site.wrap(span, Role.OWN, "maybe_temporary"), obstacles=(direct, lambda_obstacle(span)), otherwise=differ
        )
    if not (is_general and is_shared) or span.first.run.macro:
        # In a macro's body this is the second choice, for when some use passes in a lambda.
        edit = site.wrap(span, Role.OWN, "temporary", rank=-(is_general and is_shared))
        site.add(edit, needed=needed, unanimous=is_shared or not is_general, obstacles=(direct,), otherwise=differ)


def protect_from_holding(site: Site, bound: Node) -> None:
    """This prvalue initialises some object directly, so no other use of its text may wrap it as a temporary."""
    if bound.start:
        site.workspace.findings.obstacles.add(site.places.identity(_whole(bound)))


def _whole(bound: Node) -> Node:
    node = bound
    while node.parent and node.parent.kind in (Kind.FUNCTIONAL_CAST, Kind.PARENTHESES):
        node = node.parent
    return node.spelled()


def extend_temporary(site: Site, temporary: Node, has_lambda: bool) -> None:
    variable = next((each for each in temporary.ancestors() if not each.is_expression), None)
    if variable is None or variable.kind not in VARIABLES or not variable.is_automatic:
        return
    if guards_temporary(site, variable, temporary):
        return
    value = prvalue(site, temporary.children[0])
    span = value.span(site)
    is_general = value.making is Making.WRITTEN and not has_lambda
    type_name = "" if is_general else value.type_name(site)
    # GCC does not extend a temporary through a member of it in an arm of ?:.
    is_in_arm = any(
        each.kind == Kind.CONDITIONAL for each in takewhile(lambda each: each.is_expression, temporary.ancestors())
    )
    if span is None or type_name is None or span.first.text == b":" or is_in_arm or is_pinned(site, temporary):
        site.cannot_edit(value.written if value.written.start else variable, SKIPPED)
        return
    if is_general:
        is_direct = variable.type.pointee.unqualified is temporary.type.unqualified
        edit = site.wrap(span, Role.OWN, "maybe_extended" if site.is_instance and is_direct else "extended")
    else:
        role = Role.OWN if value.making is Making.WRITTEN else Role.CONVERT
        braced = _needs_braces(value) and span.first.text != b"{"
        edit = site.wrap(span, role, "extended_as", type=type_name, is_const=temporary.type.is_const, braced=braced)
    differ = site.diagnose(codes.INSTANCES_DIFFER, span, what="temporary")
    obstacles = (lambda_obstacle(span),) if is_general else ()
    site.add(edit, *excuse_if_unused(site, temporary), unanimous=not is_general, obstacles=obstacles, otherwise=differ)


def _needs_braces(value: Prvalue) -> bool:
    """Before C++17 a member that is converted from another type is moved into place, unless it is in braces."""
    record = value.type.record
    if record is None or is_movable(record) or value.core.kind != Kind.CONSTRUCT or value.written is value.core:
        return False
    firsts = (each.type.parameters[0].pointee.record for each in record.constructors if each.type.parameters)
    return not any(each and each.name == "initializer_list" for each in firsts)
