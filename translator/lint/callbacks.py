"""What may throw in code that has no guards: hand-written code, and the output of --classic.

A guard is cheap, so the default translation takes any C function to call back. Without guards that would draw a
warning at each printf. Here a system's C function throws only where it is handed a function, and that is the place
to warn of what it may do with it later.
"""

from collections.abc import Iterator
from dataclasses import replace

from ..analysis.throws import Throws, catches_everything, evaluated_children
from ..frontend.functions import Function
from ..frontend.kinds import CASTS, IMPLICIT, Kind
from ..frontend.nodes import Node
from ..frontend.types import Type
from ..rules.site import Workspace

_PASSES_ON = frozenset((Kind.PARENTHESES, Kind.UNARY, *IMPLICIT, *CASTS))
# The C++ runtime and ours throw from functions with C linkage.
_RUNTIMES = ("__cxa_", "_Unwind", "dethrow")


def without_stored_callbacks(workspace: Workspace) -> Workspace:
    return replace(workspace, throws=_Throws(workspace.before_cxx11, not workspace.style.terminate_on_bad_alloc))


def hands_over_thrower(throws: Throws, call: Node) -> bool:
    """Does it give a system's C function something to call that may throw?"""
    if call.kind != Kind.CALL or not _is_systems(call.function):
        return False
    for argument in call.arguments:
        chain = list(_unwrapped(argument))
        if chain[-1].kind == Kind.NAME and (named := chain[-1].function):
            if throws.function(named):
                return True
        elif chain[-1].kind not in (Kind.NULL_POINTER, Kind.GNU_NULL, Kind.INTEGER) and any(
            _leads_to_function(each.type, set()) for each in chain
        ):
            return True
    return False


class _Throws(Throws):
    def __init__(self, before_cxx11: bool, allocation_throws: bool) -> None:
        super().__init__(before_cxx11, allocation_throws)
        self._nodes: dict[Node, bool] = {}
        """A node's own record is for the default answer."""

    def __call__(self, node: Node) -> bool:
        if node not in self._nodes:
            children = evaluated_children(node)[node.kind == Kind.TRY and catches_everything(node) :]
            self._nodes[node] = self.itself(node) or any(map(self, children))
        return self._nodes[node]

    def itself(self, node: Node) -> bool:
        if not super().itself(node):
            return False
        is_plain_call = node.kind == Kind.CALL and not node.is_dependent
        return not (is_plain_call and _is_systems(node.function)) or hands_over_thrower(self, node)


def _is_systems(function: Function | None) -> bool:
    return (
        function is not None
        and function.has_c_linkage
        and function.program.is_in_system_header(function.place)
        and not function.name.startswith(_RUNTIMES)
    )


def _unwrapped(node: Node) -> Iterator[Node]:
    yield node
    while node.kind in _PASSES_ON and node.children:
        yield (node := node.children[0])


def _leads_to_function(type_: Type, seen: set[Type]) -> bool:
    type_ = type_.innermost
    if type_ in seen:
        return False
    seen.add(type_)
    if type_.is_function:
        return not type_.is_nothrow_function
    fields = type_.record.fields if type_.record else ()
    return any(_leads_to_function(each, seen) for each in (type_.pointee, *(field.type for field in fields)))
