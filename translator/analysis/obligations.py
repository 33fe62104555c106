"""What a throw may have to do at each place, as data. `listing` finds these, and one rule answers each kind.

`is_catchable` is false where a throw can only end the program. Such an obligation needs nothing, but in an instance of
a template it still has a say in what the other instances need.
"""

from dataclasses import dataclass

from ..frontend.declarations import Record
from ..frontend.functions import Definition
from ..frontend.nodes import Node


@dataclass(frozen=True)
class InTree:
    node: Node


# Objects with a name.


@dataclass(frozen=True)
class Local(InTree):
    """A variable of a block that owns something."""

    throws_later: bool


class OtherDeclaration(InTree):
    """A member, or a variable that is not automatic, that a macro declares."""


class HeaderVariables(InTree):
    """Those that an if, a switch or a loop declares."""


class RangeLoop(InTree):
    """Its variable, its hidden iterators, and the list that it may walk."""


class LoopTemporary(InTree):
    """One that the hidden code of a range-based for makes."""


@dataclass(frozen=True)
class Parameters(InTree):
    """The by-value ones of the function that has this body."""

    parameters: tuple[Node, ...]
    written: tuple[Node, ...]
    """The same in the template, if this is an instance."""


@dataclass(frozen=True)
class Volatiles(InTree):
    """The values in this body that must survive the jump to a handler."""

    parameters: tuple[Node, ...]
    try_blocks: tuple[Node, ...]


class Bindings(InTree):
    """Structured bindings, which count the members of a class."""


class StaticInitialisation(InTree):
    """Of a variable outside any function, which must stay constant if it is."""


# Objects with no name.


class FullExpression(InTree):
    """It may be compiled again, by a macro or under other flags, and make other objects then."""


@dataclass(frozen=True)
class Unnamed(InTree):
    is_catchable: bool


class Temporary(Unnamed):
    """One that ends with its full-expression."""


class ExtendedTemporary(InTree):
    """One that a reference keeps alive."""


class DirectInitialiser(InTree):
    """A prvalue that is no temporary here, although another use of its text may make one."""


class MemberDefault(InTree):
    """The value of a default member initializer, if it has a destructor."""


class Arguments(Unnamed):
    """Those of a call."""


class Captures(Unnamed):
    """Those of a closure that is partly built."""


class ListElements(Unnamed):
    """The array behind a std::initializer_list."""


class UnknownOwner(InTree):
    """An object with a destructor, below a kind of node that nothing here knows."""


# Partly built objects.


class Elements(Unnamed):
    """Those of an array's or aggregate's braces."""


@dataclass(frozen=True)
class ImplicitCall(InTree):
    """Of the constructor of an array or aggregate, which runs no code between its parts."""

    is_member: bool


class PartsInWindow(InTree):
    """An array or aggregate that converted source already builds in a window."""


class ArrayCopy(InTree):
    """A loop that the compiler writes, for a capture or for structured bindings."""


@dataclass(frozen=True)
class Construction:
    """The parts and parameters of a written constructor."""

    definition: Definition
    written_parameters: tuple[Node, ...]
    is_catchable: bool


@dataclass(frozen=True)
class ImplicitConstruction:
    definition: Definition


@dataclass(frozen=True)
class Destruction:
    """The parts that a written destructor leaves if it throws."""

    definition: Definition


@dataclass(frozen=True)
class PartsDestruction:
    """The parts that are left if the destructor of another throws."""

    record: Record


@dataclass(frozen=True)
class PartList:
    """The runtime must be told a class's bases and members."""

    record: Record


@dataclass(frozen=True)
class VirtualBases:
    """A class that has some. The markers of its bases must not take its constructors for their own."""

    record: Record


class ArrayDestruction(InTree):
    """The elements of a local array that are left if the destructor of another throws."""


@dataclass(frozen=True)
class LeftByDestructor(InTree):
    """A finished object that has no owner yet when this one's destructor throws."""

    what: str


# Keywords.


class Allocation(InTree):
    """The memory of a new-expression."""


class Deletion(InTree):
    """The memory of a delete-expression."""


@dataclass(frozen=True)
class OwnDeallocation:
    """A class whose virtual destructor may throw, and would then call an operator delete of its own."""

    record: Record


class TryBlock(InTree):
    pass


@dataclass(frozen=True)
class ConstructorTry:
    definition: Definition
    written_parameters: tuple[Node, ...]


@dataclass(frozen=True)
class Throw(InTree):
    movable: frozenset[int]
    """The variables whose scope ends here."""


class TypeQuery(InTree):
    """dynamic_cast or typeid."""


@dataclass(frozen=True)
class DefaultedBarrier:
    """That of a defaulted operator, which has no body to hold one."""

    definition: Definition


@dataclass(frozen=True)
class Barrier:
    """A function's exception specification."""

    definition: Definition


class LambdaBarrier(InTree):
    pass


class Coroutine(InTree):
    """The body of one."""


@dataclass(frozen=True)
class OwnFunctions:
    """All that the user's files define. Some may replace the library's."""

    definitions: tuple[Definition, ...]


# Classes.


@dataclass(frozen=True)
class WrittenClass:
    """Handlers and casts must be able to find its bases."""

    record: Record


@dataclass(frozen=True)
class UsedClass:
    """One of which objects are made. An instance may need more than its template shows."""

    record: Record
    is_thrown: bool


Obligation = (
    InTree
    | OwnFunctions
    | WrittenClass
    | UsedClass
    | Construction
    | ImplicitConstruction
    | Destruction
    | PartsDestruction
    | PartList
    | OwnDeallocation
    | VirtualBases
    | ConstructorTry
    | Barrier
    | DefaultedBarrier
)
