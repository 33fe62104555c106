"""What the grammar must know of the code so far to keep the program valid."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal, TypeVar

from ..files import UNITS, in_unit

T = TypeVar("T")

FAMILIES = (
    *("aggregates", "arrays", "bases", "bindings", "casts", "classes", "corners", "declarators", "delegating"),
    *("extension", "function-try", "headers", "inheriting", "initializer-lists", "jumps", "lambdas", "macros"),
    *("member-initializers", "new", "noexcept", "parameters", "rethrow", "returns", "statics", "templates"),
    *("temporaries", "terminate", "threads", "throw", "throwing-destructors", "try", "try-locals", "typeid"),
    *("instantiation", "library", "operators", "units", "virtual-bases"),
)
CORNER_CHANCE = 0.03


@dataclass(frozen=True)
class Base:
    type: Class
    virtual: bool = False
    public: bool = True


@dataclass(frozen=True)
class Class:
    """Every class has a default constructor and can be moved; all but aggregates have `get()`."""

    name: str
    takes_int: bool = True
    takes_object: Class | None = None  # It has a constructor (int, that class by value).
    copyable: bool = True
    loud: bool = False  # Its destructor can throw.
    polymorphic: bool = False
    derivable: bool = True
    allocates: bool = False  # It has an operator new of its own.
    bases: tuple[Base, ...] = ()
    fields: tuple[Field, ...] = ()  # Of an aggregate only.
    weight: int = 1  # About how many traced objects it holds.

    def subobjects(self, path: tuple[str, ...] = ()) -> dict[tuple[str, ...], Class]:
        """Every base subobject, by its path from the nearest virtual base."""
        found: dict[tuple[str, ...], Class] = {}
        for base in self.bases:
            inner = ("virtual", base.type.name) if base.virtual else (*path, base.type.name)
            found |= {inner: base.type} | base.type.subobjects(inner)
        return found

    def ancestors(self) -> list[Class]:
        return list(self.subobjects().values())

    def convertible_to(self) -> list[Class]:
        """Its unambiguous public bases. Only a class that nothing derives from has a private one."""
        public = [kind for base in self.bases if base.public for kind in (base.type, *base.type.ancestors())]
        return [kind for kind in public if self.ancestors().count(kind) == 1]

    def virtual_bases(self) -> list[Class]:
        return [kind for path, kind in self.subobjects().items() if path == ("virtual", kind.name)]


@dataclass(frozen=True)
class Field:
    name: str
    type: Class
    length: int = 0  # Not 0 for an array.

    def declarator(self) -> str:
        return f"{self.name}[{self.length}]" if self.length else self.name

    def element(self) -> str:
        return f"{self.name}[0]" if self.length else self.name


@dataclass(frozen=True)
class Variable:
    name: str
    type: Class | None = None  # None is int.
    const: bool = False
    local: bool = True  # A lambda can capture it by name.


Result = Class | Literal["void", "int"]


@dataclass(frozen=True)
class Function:
    name: str
    call: str  # A pattern with {template} and {arguments}.
    result: Result
    parameters: tuple[tuple[Class | None, str], ...]  # Each type, and how it is passed: "", "const&" or "&&".
    has_default: bool = False  # For its last parameter.
    template: bool = False
    is_free: bool = True


ITEM, TEXT, QUIET = Class("Item"), Class("Text"), Class("Quiet")
HANDLE, LOUD = Class("Handle", copyable=False), Class("Loud", loud=True)
NAMED = Class("Named")
PARAMETER = Class("T", derivable=False)


@dataclass
class Unit:
    """The program being written. A class or function is listed once it is whole, so nothing recurses."""

    random: Random
    standard: int
    without: frozenset[str]
    is_split: bool = False  # It has a header and two units.
    fuel: int = 0  # Forms left before only the plainest are chosen.
    classes_left: int = 4
    functions_left: int = 3
    names: int = 0
    definitions: list[str] = field(default_factory=list)
    classes: list[Class] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    instances: set[str] = field(default_factory=set)
    inspectors: list[tuple[str, Class]] = field(default_factory=list)


@dataclass
class Scope:
    unit: Unit
    depth: int = 0
    variables: list[Variable] = field(default_factory=list)
    result: Result | None = None  # None where `return` is not allowed.
    jumps: tuple[str, ...] = ()
    in_handler: bool = False
    in_template: bool = False
    in_class: bool = False  # A class's own code is run often, so it keeps to cheap types and calls.

    def inner(self, *variables: Variable, jumps: tuple[str, ...] = ()) -> Scope:
        return replace(self, depth=self.depth + 1, variables=[*self.variables, *variables], jumps=self.jumps + jumps)

    def name(self, letter: str) -> str:
        """Shrinking takes the first mention of such a name for its declaration."""
        self.unit.names += 1
        return f"{letter}{self.unit.names}"

    def has(self, family: str) -> bool:
        assert family in FAMILIES, family
        return family not in self.unit.without

    def chance(self, probability: float, family: str = "") -> bool:
        return (not family or self.has(family)) and self.unit.random.random() < probability

    def corner(self) -> bool:
        """Whether to write a form that real code seldom has, and that dethrow may warn of or refuse."""
        return self.chance(CORNER_CHANCE, "corners")

    def choose(self, options: Sequence[T]) -> T:
        return self.unit.random.choice(options)

    def between(self, low: int, high: int) -> int:
        return self.unit.random.randint(low, high)

    def in_some_unit(self, definition: str) -> str:
        return in_unit(self.choose(UNITS), definition) if self.unit.is_split else definition

    def objects(self, kind: Class) -> list[Variable]:
        return [variable for variable in self.variables if variable.type == kind]
