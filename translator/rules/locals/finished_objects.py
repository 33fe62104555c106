"""An object that is whole, but has no owner yet when a destructor throws. GCC destroys it, and Clang does not.

Letter letter{Draft{}};      ->   Letter letter{DETHROW_COMPLETING(letter, Draft{})};
{ Commit c; return make(); } ->   { DETHROW_GUARD(result, remains); Commit c; return DETHROW_LAST_ELEMENT(...); }
"""

from ...analysis.classes import needs_destruction
from ...analysis.lifetimes import is_temporary, object_of, statement_part, temporaries_in
from ...analysis.obligations import LeftByDestructor
from ...analysis.throws import evaluated, without_parentheses
from ...edits.model import Role, form
from ...frontend.kinds import VARIABLES, Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Uncovered
from .. import codes
from ..site import Site
from ..unnamed.prvalues import Making, prvalue
from ..unnamed.values import cover_value
from ..unnamed.values_by_jump import is_deduced
from .declarators import at_entry, name_in


def cover_left(left: LeftByDestructor, site: Site) -> Outcomes:
    lost = Uncovered(codes.THROWING_DESTRUCTOR, left.node, consequence=f"{left.what} is not destroyed")
    if left.node.kind in VARIABLES:
        yield from _result(site, left.node, lost)
    elif is_temporary(left.node) and (owner := statement_part(left.node)) and owner.kind in VARIABLES:
        yield from _variable(site, left.node, lost)
    else:
        yield lost


def _variable(site: Site, temporary: Node, lost: Uncovered) -> Outcomes:
    variable, value = statement_part(temporary), prvalue(site, object_of(temporary))
    assert variable and variable.initializer
    is_alone = sum(needs_destruction(each.type) for each in temporaries_in(variable.initializer)) == 1
    is_nameable = variable.kind == Kind.VARIABLE and variable.is_automatic and not is_deduced(site, variable)
    span = value.span(site) if value.making is Making.WRITTEN and is_alone and is_nameable else None
    name = name_in(site, variable, span.first) if span else None
    if span and name:
        yield Covered(site.wrap(span, Role.PROXY, "completing", name=name), is_particular=True, otherwise=lost)
    else:
        yield lost


def _result(site: Site, variable: Node, lost: Uncovered) -> Outcomes:
    """Its entry is the function's oldest, so a try block in the function would not run it."""
    body = next(each for each in variable.ancestors() if not each.parent or each.parent.kind == Kind.LAMBDA)
    nodes = list(evaluated(body))
    returns = (each for each in nodes[nodes.index(variable) :] if each.kind == Kind.RETURN and each.children)
    scope = next(each for each in variable.ancestors() if each.kind != Kind.DECLARATION)
    values = [each.children[0] for each in returns if any(above is scope for above in each.ancestors())]
    spans = [prvalue(site, each).span(site) for each in values]
    entry = at_entry(site, body, Role.EARLY_PARAMETERS, "remains", subject="result", name="result")
    if (
        entry is None
        or not all(spans)
        or any(each.kind == Kind.TRY for each in nodes)
        or any(map(_names_local, values))
    ):
        yield lost
        return
    yield Covered(entry)
    for value, span in zip(values, spans, strict=True):
        placed = cover_value(site, value, "result", is_needed=True)
        if isinstance(placed, Uncovered) or span is None:
            yield lost
            continue
        adopted = site.wrap(span, Role.RANGE, "element", completes=form("result_entry"))
        yield Covered(adopted, *placed.edits, is_particular=True, otherwise=lost)


def _names_local(value: Node) -> bool:
    """The compiler may build such a variable in the result's place, unless the return does more than name it."""
    copy = value.spelled()
    source = without_parentheses(copy.children[0]) if copy.kind == Kind.CONSTRUCT and copy.children else None
    return source is not None and source.kind == Kind.NAME and source.named_global is None
