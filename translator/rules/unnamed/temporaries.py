"""A temporary gets an entry if the rest of its full-expression may throw, or if a reference keeps it alive.

use(make());   ->   use(DETHROW_TEMPORARY(make()));
"""

from itertools import takewhile

from ...analysis.classes import is_movable, may_lend_padding, needs_destruction
from ...analysis.lifetimes import is_temporary, object_of, statement_part, user_of
from ...analysis.obligations import DirectInitialiser, ExtendedTemporary, Temporary, UnknownOwner
from ...analysis.parts import builder
from ...edits.model import Edit, Role, form
from ...frontend.kinds import AGGREGATES, CONSTRUCTS, VARIABLES, Kind
from ...frontend.nodes import Node
from ...plan.macro_uses import lambda_objection
from ...plan.model import Covered, Outcomes, Premise, Uncovered, Use
from ...syntax.source import Position
from ...syntax.tokens import Span
from .. import codes
from ..locals.variables import excuse_if_unused, guards_temporary, is_pinned
from ..site import Site
from .by_instance import operand_by_instance
from .forwarded_arguments import argument_by_instance
from .overloads import OTHER_OVERLOAD, has_template_rival, may_lose_to_template
from .packs import differs_within_pack
from .prvalues import Making, Prvalue, can_be_returned, may_hold_lambda, prvalue
from .type_names import names_of

SKIPPED = "a throw will not destroy this temporary"


def cover_temporary(temporary: Temporary, site: Site) -> Outcomes:
    node, is_needed = temporary.node, temporary.is_catchable
    if not is_needed and not site.is_instance:
        yield Covered()
        return
    value = prvalue(site, object_of(node))
    outcome: Covered | Uncovered
    if _initialises_base(site, node) and not site.workspace.program.defines(b"__clang__"):
        is_in_place = builder(value.node).kind in (*CONSTRUCTS, *AGGREGATES) or not may_lend_padding(value.type)
        reason = "GCC may build it in place as the base, which an entry would prevent"
        outcome = Covered() if is_in_place else Uncovered(codes.UNOWNED_VALUE, node, what="temporary", reason=reason)
    elif value.making is not Making.WRITTEN:
        outcome = _converted(site, node, value, is_needed)
    elif value.core.kind == Kind.OPERATOR_CALL and value.core.name == "operator->":
        outcome = _proxy(site, value.core, is_needed)
    elif _is_rewritten_comparison(site, value.core):
        outcome = Uncovered(codes.NO_RULE, node, what="result of <=>")
    else:
        outcome = _written(site, value, may_hold_lambda(site, node), is_needed)
    yield outcome if is_needed or isinstance(outcome, Covered) else Covered()


def _initialises_base(site: Site, temporary: Node) -> bool:
    """As in `Derived() : Base(make())`, or the same for a delegation. Clang always copies it."""
    copy = user_of(temporary) if temporary.kind == Kind.MATERIALIZE else None
    if copy is None or copy.kind != Kind.CONSTRUCT or len(copy.children) != 1 or site.definition is None:
        return False
    is_whole = any(not each.field and each.value.spelled() is copy for each in site.definition.initializers)
    return is_whole and copy.type.unqualified is temporary.type.unqualified


def _is_rewritten_comparison(site: Site, call: Node) -> bool:
    """For `a < b` the compiler calls `a <=> b`, whose result has no text."""
    if call.kind != Kind.OPERATOR_CALL or call.name != "operator<=>":
        return False
    operator = site.places.spelled(call.extra[0].start) if call.extra and call.extra[0] else None
    return operator is None or operator.text != b"<=>"


def _differs(node: Node) -> Uncovered:
    return Uncovered(codes.INSTANCES_DIFFER, node, what="temporary")


def _only_here(site: Site, operand: Node, value: Prvalue, action: str, is_needed: bool) -> Covered | Uncovered:
    """This entry outlasts its temporary's destructor, so that must not throw."""
    differs = _differs(value.written)
    return (
        differs
        if site.throws.destructor(value.type)
        else operand_by_instance(site, operand, action, differs, is_needed)
    )


def _converted(site: Site, node: Node, value: Prvalue, is_needed: bool) -> Covered | Uncovered:
    span, type_names = value.span(site), names_of(site, value.type, value.written)
    if span is None:
        return site.without_text(value.written, SKIPPED)
    if not type_names:
        nameless = Uncovered(
            codes.UNOWNED_VALUE, value.written, what="temporary", reason="its type cannot be named here"
        )
        return argument_by_instance(site, node, nameless, is_needed)
    call = user_of(node)
    # No template can deduce a type from braces.
    is_braced = may_lose_to_template(site, node)
    if is_braced and call and call.kind == Kind.OPERATOR_CALL and call.name not in ("operator()", "operator[]"):
        return Uncovered(codes.UNOWNED_VALUE, value.written, what="temporary", reason=OTHER_OVERLOAD)
    is_const = node.type.is_const and has_template_rival(site, node)
    template = "braced_as" if is_braced else "temporary_as"
    outcome = argument_by_instance(site, node, _differs(value.written), is_needed)
    for type_name in () if differs_within_pack(site, node) else reversed(type_names):
        edit = site.wrap(span, Role.CONVERT, template, type=type_name, is_const=is_const)
        outcome = Covered(edit, is_particular=True, otherwise=outcome, is_needed=is_needed)
    return outcome


def _proxy(site: Site, call: Node, is_needed: bool) -> Covered | Uncovered:
    """What an overloaded -> returns has no text, so the call is written out."""
    calls = [call]
    while (inner := calls[-1].children[0].spelled()).kind == Kind.OPERATOR_CALL and inner.name == call.name:
        calls.append(inner)
    span = site.places.expression(calls[-1].children[0])
    if span is None:
        return site.without_text(call, SKIPPED)
    # Of a chain of proxies, each that has an entry of its own is written around the one before.
    unwritten = 1 + sum(1 for _ in takewhile(lambda each: not _is_held(each), calls[1:]))
    # A second translation finds the call written out, and must choose the same form.
    is_shared = (site.is_instance or span.first.run.macro is not None) and not may_hold_lambda(site, call)
    text = form("proxy", operand=span, calls=unwritten, holder="maybe_temporary" if is_shared else "temporary")
    edit = site.edit(span, Role.PROXY, text, subject=f"{len(calls):03d}")
    value = prvalue(site, call)
    is_returned = len(calls) == 1 and can_be_returned(call) and call.function is not None and call.function.is_public
    otherwise = (
        _only_here(site, call.children[0].spelled(), value, "Arrow", is_needed) if is_returned else _differs(call)
    )
    return Covered(edit, is_particular=True, otherwise=otherwise, is_needed=is_needed)


def _is_held(call: Node) -> bool:
    return call.parent is not None and call.parent.kind == Kind.BIND and needs_destruction(call.type)


def _written(site: Site, value: Prvalue, has_lambda: bool, is_needed: bool) -> Covered | Uncovered:
    """`has_lambda` says that its text may come to hold one, which cannot stand under decltype."""
    span = value.span(site)
    if span is None:
        return site.without_text(value.written, SKIPPED)
    # Another use of the same text may be no prvalue, or may initialise an object that holding it would move.
    is_shared = site.is_instance or span.first.run.macro is not None
    never_direct = Premise(site.places.identity(value.written))
    plain = Covered(
        site.wrap(span, Role.OWN, "temporary", rank=-is_shared),
        is_particular=is_shared or has_lambda,
        premises=(never_direct,),
        otherwise=_only_here(site, value.written, value, "Hold", is_needed),
        is_needed=is_needed,
    )
    if has_lambda or not is_shared:
        return plain
    premises = (never_direct, Premise(lambda_objection(span)))
    return Covered(
        site.wrap(span, Role.OWN, "maybe_temporary"), premises=premises, otherwise=plain, is_needed=is_needed
    )


def protect_initialiser(initialiser: DirectInitialiser, site: Site) -> Outcomes:
    """This prvalue initialises some object directly, so no other use of its text may wrap it as a temporary."""
    node = initialiser.node
    passing = (Kind.IMPLICIT_CAST, Kind.FUNCTIONAL_CAST, Kind.PARENTHESES, Kind.STATIC_CAST, Kind.C_CAST)
    user = next((each for each in node.ancestors() if each.kind not in passing), None)
    is_materialised = user is not None and user.kind == Kind.MATERIALIZE and is_temporary(user)
    if node.start and not is_materialised and (site.is_instance or site.places.is_in_macro(node)):
        while node.parent and node.parent.kind in (Kind.FUNCTIONAL_CAST, Kind.PARENTHESES):
            node = node.parent
        # A conversion has the same text as its operand, which may well be a temporary.
        if (value := prvalue(site, node)).written is value.core:
            yield Use(site.places.identity(node.spelled()))
    yield Covered()


def report_unknown_owner(unknown: UnknownOwner, site: Site) -> Outcomes:
    yield Uncovered(codes.NO_RULE, unknown.node, what="object")


def cover_extended(extended: ExtendedTemporary, site: Site) -> Outcomes:
    temporary = extended.node
    variable = statement_part(temporary)
    is_local = variable is not None and variable.kind in VARIABLES and variable.is_automatic
    if not (variable and is_local) or guards_temporary(site, variable, temporary):
        yield Covered()
        yield from [Use(_immovable(site, temporary))] * (site.is_instance and is_pinned(site, temporary))
        return
    value = prvalue(site, temporary.children[0])
    span = value.span(site)
    is_general = value.making is Making.WRITTEN and not may_hold_lambda(site, temporary)
    type_name = "" if is_general else value.type_name(site)
    place = value.written if value.written.start else variable
    if span is None or span.first.text == b":":
        yield site.without_text(place, SKIPPED)
    elif reason := _why_not_wrapped(site, temporary, type_name):
        yield (
            Covered()
            if site.is_from_runtime(place)
            else Uncovered(codes.UNOWNED_VALUE, place, what="temporary", reason=reason)
        )
    else:
        edit = _extended(site, variable, temporary, value, span, type_name or "")
        yield Covered(
            edit,
            *excuse_if_unused(site, temporary),
            is_particular=not is_general,
            premises=(Premise(lambda_objection(span)), Premise(_immovable(site, temporary))) if is_general else (),
            otherwise=_differs(place),
        )


def _immovable(site: Site, temporary: Node) -> tuple[str, Position]:
    """Some instance makes a temporary of this text that no wrapper can hold."""
    return "immovable", site.workspace.program.spelled_at(temporary.start)


def _why_not_wrapped(site: Site, temporary: Node, type_name: str | None) -> str | None:
    if type_name is None:
        return "its type cannot be named here"
    around = {each.kind for each in takewhile(lambda each: each.is_expression, temporary.ancestors())}
    if Kind.CONDITIONAL in around:
        return "GCC would not keep it alive in an arm of ?:"
    if Kind.DYNAMIC_CAST in around:
        return "the emulated dynamic_cast does not keep it alive"
    is_named_array = temporary.type.is_array and temporary.spelled().kind == Kind.FUNCTIONAL_CAST
    if is_named_array and site.workspace.program.defines(b"__clang__"):
        return "Clang cannot make a member of an array that is written with its type"
    return "before C++17 it would have to be moved" if is_pinned(site, temporary) else None


def _extended(site: Site, variable: Node, temporary: Node, value: Prvalue, span: Span, type_name: str) -> Edit:
    if not type_name:
        is_direct = variable.type.pointee.unqualified is temporary.type.unqualified
        return site.wrap(span, Role.OWN, "maybe_extended" if site.is_instance and is_direct else "extended")
    role = Role.OWN if value.making is Making.WRITTEN else Role.CONVERT
    braced = _needs_braces(value) and span.first.text != b"{"
    return site.wrap(span, role, "extended_as", type=type_name, is_const=temporary.type.is_const, braced=braced)


def _needs_braces(value: Prvalue) -> bool:
    """Before C++17 a member that is converted from another type is moved into place, unless it is in braces."""
    record = value.type.record
    if record is None or is_movable(record) or value.core.kind != Kind.CONSTRUCT or value.written is value.core:
        return False
    firsts = (each.type.parameters[0].pointee.record for each in record.constructors if each.type.parameters)
    return not any(each and each.name == "initializer_list" for each in firsts)
