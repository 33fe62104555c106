"""What alloca gives in a try block must last until the function returns, and the jump to a handler would take it back.

    void f() { try { p = alloca(n); ...
->  void f() { ::dethrow::Allocas dethrow_allocas; DETHROW_GUARD(dethrow_allocas);
               FW_TRY { p = dethrow_allocas.take(n); ...
"""

from ...analysis.throws import evaluated
from ...edits.model import Role
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Uncovered
from .. import codes
from ..site import Site
from .declarators import at_entry

# The compiler knows these by name too.
_ALLOCATORS = ("alloca", "__builtin_alloca", "__builtin_alloca_uninitialized", "__builtin_alloca_with_align")


def keep_allocas(site: Site, body: Node, statements: tuple[Node, ...]) -> Outcomes:
    blocks = (each.children[0] for each in statements if site.throws(each.children[0]))
    for call in {node: None for block in blocks for node in evaluated(block) if _is_alloca(node)}:
        name = site.places.written(call.start)
        is_direct = name is not None and name.text.decode(errors="replace") in _ALLOCATORS and name.followed_by(b"(")
        owner = at_entry(site, body, Role.LATER_GUARD, "allocas", subject="allocas")
        if len(call.arguments) != 1:
            yield Uncovered(codes.ALLOCA_IN_TRY, call)
        elif name and is_direct and owner:
            yield Covered(site.replace(name, Role.KEYWORD, "alloca"), owner)
        else:
            yield site.without_text(call, "a handler may overwrite this memory")


def _is_alloca(node: Node) -> bool:
    function = node.function if node.kind == Kind.CALL else None
    return function is not None and function.has_c_linkage and function.name in _ALLOCATORS
