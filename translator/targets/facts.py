"""What the runtime can do on a unit's target. Its own headers are asked, so that the two cannot disagree."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..frontend.program import Program
from ..resources import RUNTIME

_PROBE = str(Path(__file__).resolve().with_name("probe.c"))


@dataclass(frozen=True)
class Target:
    is_hosted: bool = False
    has_unwinder: bool = False
    joins_unwinder: bool = False
    """Exceptions cross compiled code as they do natively."""
    adopts_throws: bool = False
    """With the overlay, a compiled throw is caught, but skips the destructors of compiled frames."""
    watches_longjmp: bool = False
    ends_threads_by_unwinding: bool = False
    """In a native build, as glibc does."""
    has_type_names: bool = False
    has_name_table: bool = False
    """With the overlay, `name()` finds a type's name in a section of the image."""
    has_context_for_each_task: bool = False
    retries_statics: bool = False
    keeps_temporaries_of_elements: bool = False
    """Until the whole aggregate or closure is built."""
    overlooks_operator_new: bool = False
    """Its optimiser assumes that a new-expression's call of the global operator reads no variable."""
    moves_chosen_defaults: bool = False
    """It moves the result of `(a, b ? c : d)` into a member, if that is the member's default."""
    copies_returned_references: bool = False
    """Before C++20, where Clang moves from an rvalue reference that a return names."""
    can_jump: bool = False
    shares_context_between_libraries: bool = False


@cache
def target_of(arguments: tuple[str, ...]) -> Target:
    """`arguments` are those of the unit's parse."""
    probe = Program(_PROBE, (*arguments, "-DDETHROW_NATIVE", "-isystem", str(RUNTIME)), {}, {})
    return Target(**{each.name: True for each in probe.declarations(lambda path: path == _PROBE)})
