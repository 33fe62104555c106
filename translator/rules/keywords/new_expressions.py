"""A new-expression frees its memory if the initializer throws, throws if its length is bad, and sees earlier stores.

new Port(80)   ->   FW_NEW(Port, (80))
"""

from ...analysis.elements import exposed_elements
from ...analysis.obligations import Allocation
from ...analysis.parts import builder, needs_window
from ...edits.model import Form, Role, form
from ...frontend.allocations import NewExpression
from ...frontend.kinds import AGGREGATES, Kind
from ...plan.model import Covered, Outcomes, Uncovered
from ...syntax.new_expressions import WrittenNew, read_new
from ...syntax.tokens import Span, Token, inside
from .. import codes
from ..locals.variables import has_no_written_elements
from ..site import Site
from ..unnamed.prvalues import may_be_constant
from .placement import exact_placement
from .type_queries import is_only_inspected

LEAKED = "a throw will not free this memory"
_PARTS_SKIPPED = "a throw will not destroy the finished parts of this object"
_STORES_LOST = "if this allocation fails in an optimised build, the cleanups may not see the stores before it"
_WRONG_ERROR = "a bad length will throw std::bad_alloc, and not std::bad_array_new_length"


def cover_allocation(allocation: Allocation, site: Site) -> Outcomes:
    node, new = allocation.node, NewExpression(allocation.node)
    loss = _loss(site, new)
    keyword = site.places.spelled(node.start)
    keyword = keyword.next if keyword and keyword.text == b"::" else keyword
    if loss is None or (keyword and is_only_inspected(keyword)):
        yield Covered()
    elif keyword and not site.is_translated(keyword):
        yield Covered(site.edit(keyword, Role.KEYWORD, "")) if loss != _WRONG_ERROR else Covered()
    elif written := _read(site, new, keyword):
        yield from _in_place(site, new, written) if new.is_in_place else _allocating(site, new, written)
    else:
        yield site.without_text(node, loss)


def _loss(site: Site, new: NewExpression) -> str | None:
    """What would go wrong if it were left as it is."""
    if new.node.is_dependent and new.placement:
        # Which operators a template calls with these arguments is left to its instances.
        return None
    may_fail = new.type.innermost.is_unknown or (new.initializer is not None and site.throws(new.initializer))
    if may_fail and not new.is_in_place and (new.node.is_dependent or new.operator_delete):
        return LEAKED
    if may_fail and (_has_entries(site, new) or _has_window(site, new)):
        return _PARTS_SKIPPED
    if _is_overlooked(site, new):
        return _STORES_LOST
    return _WRONG_ERROR if new.has_checked_length and not new.is_in_place else None


def _is_overlooked(site: Site, new: NewExpression) -> bool:
    """The runtime calls the operator by its name, which no optimiser may assume anything of."""
    is_at_risk = site.workspace.target.overlooks_operator_new and not site.workspace.style.classic
    operator = new.operator_new if is_at_risk and not site.is_from_runtime(new.node) else None
    return bool(operator and operator.owner is None and not new.placement and site.throws.itself(new.node))


def _has_entries(site: Site, new: NewExpression) -> bool:
    made = builder(new.initializer) if new.initializer else None
    return made is not None and made.kind in AGGREGATES and bool(exposed_elements(site.throws, made))


def _has_window(site: Site, new: NewExpression) -> bool:
    made = builder(new.initializer) if new.initializer else None
    return made is not None and (
        needs_window(made, site.throws) or (_has_entries(site, new) and has_no_written_elements(site, made))
    )


def _read(site: Site, new: NewExpression, keyword: Token | None) -> WrittenNew | None:
    """An instance of a template does not know where it ends, so the tokens must tell."""
    is_placed = any(each.kind != Kind.DEFAULT_ARGUMENT for each in new.placement)
    written = read_new(keyword, is_placed, site.macros) if keyword and keyword.text == b"new" else None
    if written is None:
        return None
    may_go_on = written.whole.first.run.macro or site.macros.ending_at(written.type.last)
    has_hidden_initializer = written.initializer is None and new.initializer and new.initializer.spelled().closer
    length = new.length if written.bounds is None and new.length is not None and new.length.start else None
    first = site.places.spelled(length.start) if length and may_go_on else None
    has_hidden_bounds = (length and not new.is_constant) or (first and first.preceded_by(b"["))
    return None if (may_go_on and has_hidden_initializer) or has_hidden_bounds else written


def _rest(written: WrittenNew) -> Span | Form | None:
    bounds, initializer = written.bounds, written.initializer
    if bounds and initializer and bounds.last.next is not initializer.first:
        return form("adjacent", first=bounds, second=initializer)
    return Span(bounds.first, initializer.last) if bounds and initializer else bounds or initializer


def _type(site: Site, new: NewExpression, written: WrittenNew) -> Span | Form | str | None:
    """The macros need it before they have the initializer."""
    if written.has_declarator:
        return form("named_type", type=written.type)
    names_template = written.type.last in map(site.places.spelled, new.template_names)
    if not names_template and all(token.text != b"auto" for token in written.type.tokens):
        return written.type
    is_shared = site.is_instance or new.node.is_dependent or written.whole.first.run.macro is not None
    if not is_shared and new.type.spelling:
        return new.type.spelling
    if written.initializer and any(each.kind == Kind.LAMBDA for each in new.node.walk()):
        return None
    return form("deduced_type", type=written.type.text, initializer=written.initializer)


def _allocating(site: Site, new: NewExpression, written: WrittenNew) -> Outcomes:
    type_, rest = _type(site, new, written), _rest(written)
    if type_ is None:
        # A template's instances say whether a capture may throw.
        reason = "its type is deduced from a lambda"
        yield Covered() if new.node.is_dependent else Uncovered(codes.UNFREED, new.node, reason=reason)
        return
    placement, conversions, obstacle = exact_placement(site, new, written)
    if obstacle:
        yield Uncovered(codes.UNFREED, new.node, reason=obstacle)
        return
    is_constexpr = site.workspace.standard >= 20 and may_be_constant(site, new.node)
    if placement or written.is_global or is_constexpr:
        values = {"is_global": written.is_global, "is_constexpr": is_constexpr}
        text = form("placed_new", placement=placement, type=type_, rest=rest, **values)
    else:
        is_simple = isinstance(type_, Span) and not type_.has_comma and written.bounds is None
        is_simple = is_simple and (written.initializer is None or written.initializer.first.text == b"(")
        text = form("new" if is_simple else "any_new", type=type_, rest=rest)
    # The form for any operators goes before that for the standard's placement, which another instance may want.
    edits = [site.edit(written.whole, Role.KEYWORD, text, rank=1 + is_constexpr), *conversions]
    if new.listed and not new.is_constant and written.bounds and (length := inside(written.bounds.first)):
        edits.append(site.wrap(length, Role.ITEM, "at_least", count=new.listed))
    yield Covered(*edits)


def _in_place(site: Site, new: NewExpression, written: WrittenNew) -> Outcomes:
    address = inside(written.placement.first) if written.placement else None
    type_ = _type(site, new, written)
    if address is None or type_ is None:
        yield site.without_text(new.node, _PARTS_SKIPPED)
        return
    bounds = written.bounds.text if written.bounds else ""
    if new.initializer and written.bounds and not (new.is_constant and inside(written.bounds.first)):
        if not new.is_constant and _has_window(site, new):
            yield Uncovered(codes.PARTLY_BUILT, new.node, what="array", reason="its length is not a constant")
        # Only the elements in the braces are known to be there.
        bounds = (
            f"[{max(new.listed, 1)}]" + bounds[len(Span(written.bounds.first, _closer(written.bounds.first)).text) :]
        )
    whole = form("joined", parts=[written.type.text, bounds]) if isinstance(type_, Span) else type_
    values = {"is_global": written.is_global, "whole": whole, "address": address}
    text = form("new_in_place", type=type_, rest=_rest(written), **values)
    yield Covered(site.edit(written.whole, Role.KEYWORD, text))


def _closer(opener: Token) -> Token:
    return opener.partner or opener
