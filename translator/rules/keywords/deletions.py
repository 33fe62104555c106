"""A delete-expression frees the memory even if a destructor throws, and goes on to an array's other elements.

delete port;   ->   DETHROW_DELETE(object, port);
"""

from ...analysis.obligations import Deletion, OwnDeallocation
from ...edits.model import Role
from ...frontend.functions import Function
from ...plan.model import Covered, Outcomes, Premise, Uncovered, Use
from ...syntax.tokens import Span
from .. import codes
from ..site import Site

_OWN_OPERATOR = "a class has a virtual destructor that may throw, and an operator delete"


def note_deallocation(_: OwnDeallocation, site: Site) -> Outcomes:
    yield Use(_OWN_OPERATOR)
    yield Covered()


def _destroys_too(operator: Function) -> bool:
    """A destroying operator delete is given the object, and not its memory."""
    return not operator.type.parameters[0].pointee.is_void


def cover_deletion(deletion: Deletion, site: Site) -> Outcomes:
    node = deletion.node
    if node.is_dependent or not site.throws.itself(node) or site.is_from_runtime(node):
        yield Covered()
        return
    pointer, whole = node.children[-1], site.places.expression(node)
    keyword = (whole.first.next if whole.first.text == b"::" else whole.first) if whole else None
    bracket = keyword.followed_by(b"[") if keyword else None
    first = (bracket.partner if bracket else keyword) if keyword else None
    unfreed = Uncovered(codes.THROWING_DESTRUCTOR, node, consequence="the memory is not freed")
    if not (whole and keyword and keyword.text == b"delete" and first and first.next):
        yield site.without_text(node, "if a destructor throws here, the memory is not freed")
        return
    record = pointer.type.pointee.innermost.record
    is_virtual = (
        bracket is None and record is not None and record.destructor is not None and record.destructor.is_virtual
    )
    values = {"is_global": keyword is not whole.first, "is_array": bracket is not None}
    edit = site.replace(whole, Role.KEYWORD, "delete", operand=Span(first.next, whole.last), **values)
    if not pointer.spelled().type.is_pointer or (record and any(map(_destroys_too, record.deallocation_functions))):
        yield unfreed
    else:
        # Only the object knows which operator its own class has.
        yield Covered(edit, premises=(Premise(_OWN_OPERATOR),) * is_virtual, is_particular=True, otherwise=unfreed)
