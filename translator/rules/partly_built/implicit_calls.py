"""Aggregates whose implicit constructor may throw. Whoever calls it opens a window over the object.

Pair copy = pair;   ->   Pair copy = DETHROW_BUILD_COPY(pair);
"""

from itertools import takewhile

from ...analysis.classes import is_movable
from ...analysis.elements import is_omitted
from ...analysis.lifetimes import by_value_arguments, copied_variable, destroys_temporaries, owner_of, variables_of
from ...analysis.obligations import ImplicitCall, PartsInWindow
from ...analysis.parts import builder, needs_window
from ...analysis.throws import evaluated, may_be_copied_instead, without_parentheses
from ...edits.model import Role
from ...frontend.kinds import AGGREGATES, VARIABLES, Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Uncovered
from .. import codes
from ..locals.blocks import opens_window
from ..site import Site
from ..unnamed.by_instance import operand_by_instance
from ..unnamed.prvalues import is_in_default_argument
from .failing_part import tell_failing_part


def cover_parts_in_window(parts: PartsInWindow, site: Site) -> Outcomes:
    yield Covered()
    yield from tell_failing_part(site, parts.node)


def cover_implicit_call(call: ImplicitCall, site: Site) -> Outcomes:
    """An aggregate's implicit constructor needs a window, unless what it initialises opens one anyway."""
    node, in_initializer = call.node, call.is_member
    yield Covered()
    owner = owner_of(node)
    if owner and owner.kind == Kind.RETURN and _is_copied_instead(site, node):
        yield Uncovered(codes.PARTLY_BUILT, node, what="result", reason="GCC copies it where Clang would move it")
        return
    if not needs_window(node, site.throws):
        return
    # While the argument is evaluated nothing is built yet. Its temporaries would hide the window from a part.
    is_alone = not node.type.is_array and not (owner and owner.kind in AGGREGATES) and not destroys_temporaries(node)
    yield from tell_failing_part(site, node, is_told=is_alone)
    if (
        (owner is None and in_initializer)
        or (owner and owner.kind == Kind.LAMBDA)
        or (owner and has_window(site, owner))
        or (owner and any(builder(each) is node for each in by_value_arguments(owner)))
        or _is_returned_in_place(owner)
    ):
        return
    source = node.children[0] if node.children and node.children[0].kind != Kind.DEFAULT_ARGUMENT else None
    is_omitted_element = owner is not None and owner.kind in AGGREGATES and not source and is_omitted(node)
    record = node.type.record
    span = site.places.expression(source or node) if record and is_movable(record) and not is_omitted_element else None
    differs = Uncovered(codes.INSTANCES_DIFFER, node, what="object's members")
    otherwise: Covered | Uncovered = differs
    if span and owner and owner.kind == Kind.RETURN and _is_only_result_in_scope(owner):
        edit = site.wrap(span, Role.CONVERT, "result")
    elif span and source and source.spelled().type.unqualified is node.type.unqualified:
        moves = owner is not None and owner.kind == Kind.RETURN and _is_moved(source)
        edit = site.wrap(span, Role.CONVERT, "build_copy", moves=moves)
        # After a comma, a local that another instance returns would be neither moved nor built in place.
        is_returned = owner is not None and owner.kind == Kind.RETURN and without_parentheses(source).kind == Kind.NAME
        if not is_returned and not source.spelled().is_prvalue:
            otherwise = operand_by_instance(site, source.spelled(), "Build", differs, is_needed=True)
    elif span and node.kind == Kind.CONSTRUCT_TEMPORARY and not is_in_default_argument(node):
        edit = site.wrap(span, Role.ADOPT, "build")
    else:
        yield Uncovered(codes.PARTLY_BUILT, node, what="object", reason="its address is not known until it is whole")
        return
    yield Covered(edit, is_particular=True, otherwise=otherwise)


def _is_copied_instead(site: Site, node: Node) -> bool:
    workspace = site.workspace
    return workspace.standard < 20 and workspace.target.copies_returned_references and may_be_copied_instead(node)


def _is_moved(source: Node) -> bool:
    return source.spelled().kind == Kind.NAME and any(each.is_xvalue for each in source.walk())


def _is_returned_in_place(owner: Node | None) -> bool:
    """Does every return name one variable of the function's outermost block? No compiler copies that."""
    if owner is None or owner.kind != Kind.RETURN:
        return False
    body = next(each for each in owner.ancestors() if not each.parent or each.parent.kind == Kind.LAMBDA)
    returned = {copied_variable(each) for each in evaluated(body) if each.kind == Kind.RETURN}
    declared = (each for statement in body.children for each in variables_of(statement))
    return any({each.identity} == returned and each.is_automatic and not each.type.is_reference for each in declared)


def _is_only_result_in_scope(statement: Node) -> bool:
    """Does every return in some variable's scope name that variable? Clang does not copy it, and GCC does."""
    wanted = copied_variable(statement)
    for block in takewhile(lambda each: each.kind != Kind.LAMBDA, statement.ancestors()):
        for index, child in enumerate(block.children if block.kind == Kind.BLOCK else ()):
            if any(
                each.identity == wanted and each.is_automatic and not each.type.is_reference
                for each in variables_of(child)
            ):
                later = (each for sibling in block.children[index:] for each in evaluated(sibling))
                return all(copied_variable(each) == wanted for each in later if each.kind == Kind.RETURN)
    return False


def has_window(site: Site, owner: Node) -> bool:
    return owner.kind == Kind.NEW or (owner.kind in VARIABLES and opens_window(site, owner))
