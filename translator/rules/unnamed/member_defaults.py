"""GCC makes a temporary of a member's default that chooses after a comma. No edit could guard it for GCC alone.

Port port = (log(), is_open ? Port(1) : Port(2));   ->   a warning, if moving a Port may throw
"""

from ...analysis.obligations import MemberDefault
from ...analysis.throws import without_parentheses
from ...frontend.declarations import Record
from ...frontend.kinds import CASTS, Kind
from ...plan.model import Covered, Outcomes, Uncovered
from .. import codes
from ..site import Site

_PASSING = (*CASTS, Kind.BINARY, Kind.BRACES)


def check_default(default: MemberDefault, site: Site) -> Outcomes:
    node, record, follows_comma = without_parentheses(default.node), default.node.type.record, False
    while node.kind in _PASSING and node.children and node.children[-1].type.record is record:
        follows_comma = follows_comma or node.kind == Kind.BINARY
        node = without_parentheses(node.children[-1])
    is_moved = site.workspace.target.moves_chosen_defaults and follows_comma and node.kind == Kind.CONDITIONAL
    if record and is_moved and node.is_prvalue and _move_may_throw(site, record):
        reason = "GCC moves the result of ?: into the member, and that may throw"
        yield Uncovered(codes.UNOWNED_VALUE, node, what="temporary", reason=reason)
    else:
        yield Covered()


def _move_may_throw(site: Site, record: Record) -> bool:
    """Clang declares an implicit constructor only once something uses it."""
    moves = [each for each in record.constructors if each.is_move]
    movers = moves or [each for each in record.constructors if each.is_copy]
    return not movers or any(map(site.throws.function, movers))
