"""What libclang hides, read from Clang's own nodes. No other module reads or writes that memory.

It refuses any libclang but one. Offsets and class numbers are found at start-up in a program whose tree is known, and
the same program then shows that the bits mean what they are taken to mean.
"""

import ctypes
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from clang import cindex

from .kinds import Attribute, Kind
from .library import RECURSE, Cursor, RawType, children_of, clang, text_of, visit

VERSION = "22.1.4"
SHOW_IMPLICIT_ATTRIBUTES = 0x2000

_PROBE = Path(__file__).with_name("probe.cpp").read_bytes()
_CLASS_BITS = 0x1FF
_CLOSERS = b")]};"
# Before its last two words, CXXForRangeStmt has the init-statement, the range, both iterators, the test and the step.
_LOOP_PARTS = 8
_CATEGORY_SHIFT, _PRVALUE, _XVALUE = 9, 0, 2
_TYPE_DEPENDENT, _INSTANTIATION_DEPENDENT = 1 << 16, 1 << 15
_FIRST_MEMBER = 16  # Of a class derived from Expr.
_DECLARED = 8  # In a DeclStmt.
_ATTRIBUTE_KIND, _CLEANUP_FUNCTION = 36, 40
_TAG_BITS = 7  # The low bits of a pointer, which say what it leads to.
_WRITTEN, _DELEGATING = 4, 1
_IN_MACRO = 1 << 31
_PLACEMENT_COUNT = 4  # In a CXXNewExpr.
_COMMON_PART = 32  # In a template, from its templated declaration to what all its declarations share.
_INSTANCES = 24  # In that common part: a vector, whose size follows its address.


def _word(address: int) -> int:
    return ctypes.c_size_t.from_address(address).value


def _half_word(address: int) -> int:
    return ctypes.c_uint32.from_address(address).value


def _class_of(statement: int) -> int:
    return _half_word(statement) & _CLASS_BITS


def expression_bits(expression: int) -> int:
    return ctypes.c_uint32.from_address(expression).value


def classes_of(nodes: Sequence[int]) -> list[int]:
    read = ctypes.c_uint32.from_address
    return [read(node).value & _CLASS_BITS for node in nodes]


def members_of(nodes: list[int], index: int) -> list[int]:
    """An operand of each cast or operator, or the declaration that each name names."""
    read, offset = ctypes.c_size_t.from_address, _FIRST_MEMBER + 8 * index
    return [read(node + offset).value for node in nodes]


def elements_of(braces: int) -> Sequence[int]:
    begin, end = _word(braces + _FIRST_MEMBER), _word(braces + _FIRST_MEMBER + 8)
    return memoryview(ctypes.string_at(begin, end - begin)).cast("P") if end > begin else []


def is_prvalue(bits: int) -> bool:
    return bits >> _CATEGORY_SHIFT & 3 == _PRVALUE


def is_xvalue(bits: int) -> bool:
    return bits >> _CATEGORY_SHIFT & 3 == _XVALUE


def is_type_dependent(bits: int) -> bool:
    return bool(bits & _TYPE_DEPENDENT)


def is_dependent(bits: int) -> bool:
    return bool(bits & _INSTANTIATION_DEPENDENT)


def is_in_macro(location: int) -> bool:
    return bool(location & _IN_MACRO)


def is_extended(temporary: Cursor) -> bool:
    return bool(_word(temporary.statement + _FIRST_MEMBER) & _TAG_BITS)


def owner_of_default(use: Cursor, kind: Kind) -> Cursor:
    """The parameter or member whose default this expression stands for."""
    return Cursor(kind, 0, _word(use.statement + _FIRST_MEMBER), 0, use.unit)


def declared_by(statement: Cursor) -> Cursor:
    """The one variable of a declaration that the compiler made, which libclang passes over."""
    return Cursor(Kind.VARIABLE, 0, _word(statement.statement + _DECLARED), 1, statement.unit)


def cleanup_function(attribute: Cursor) -> Cursor:
    return Cursor(Kind.FUNCTION, 0, _word(attribute.statement + _CLEANUP_FUNCTION), 1, attribute.unit)


def _attributes(cursors: list[Cursor]) -> list[Cursor]:
    return [each for each in cursors if 400 <= each.kind < 500]


def _attribute_number(attribute: Cursor) -> int:
    return _half_word(attribute.statement + _ATTRIBUTE_KIND) & 0xFFFF


class RawInitializer(NamedTuple):
    field: int
    """The address of its declaration, if this is for a member."""
    base: RawType | None
    value: int
    place: int
    is_written: bool
    is_delegation: bool


class RawNew(NamedTuple):
    placement_count: int
    has_length: bool
    has_initializer: bool
    operator_new: Cursor | None
    operator_delete: Cursor | None


class LayoutError(Exception):
    def __str__(self) -> str:
        return f"dethrow reads the nodes of libclang {VERSION} alone; install libclang-ng at the version that it pins"


def _offset_of(value: int, node: int, size: int = 8, limit: int = 96) -> int:
    read = _word if size == 8 else _half_word
    for offset in range(0, limit, size):
        if read(node + offset) == value:
            return offset
    raise LayoutError


def _first_difference(one: int, other: int) -> int:
    """As a mask. The bits above a node's last field are not initialised."""
    return (one ^ other) & -(one ^ other)


def _bit_field(nodes: list[int], values: tuple[int, ...], mask: int) -> tuple[int, int]:
    """The offset and shift of the field that has these values in these nodes."""
    for offset in range(16, 96, 8):
        for shift in range(65 - mask.bit_length()):
            if tuple(_word(node + offset) >> shift & mask for node in nodes) == values:
                return offset, shift
    raise LayoutError


@dataclass(frozen=True)
class Layout:
    kinds: dict[int, int]
    """For each class of expression that libclang does not tell apart."""
    attributes: dict[int, Attribute]
    closers: dict[int, int]
    """For each class of node that ends in a bracket, where it keeps that token's location."""
    written_form: int
    loop_parts: int
    switch_parts: int
    captures: int
    initializers: int
    initializer_count: tuple[int, int]
    templated: int
    specification: tuple[int, int]
    parentheses: bytes
    parenthesised: int
    binding: int
    field_parts: int
    call_closer: int
    new_length: int
    new_initializer: int

    def hidden_kind(self, bits: int, shown: int) -> int:
        return self.kinds.get(bits & _CLASS_BITS, shown)

    def closer(self, statement: int, is_call: bool) -> int:
        offset = self.call_closer if is_call else self.closers.get(_class_of(statement))
        return _half_word(statement + offset) if offset else 0

    def attributes_of(self, declaration: Cursor) -> dict[Attribute, Cursor]:
        numbered = {_attribute_number(each): each for each in _attributes(children_of(declaration))}
        return {name: numbered[number] for number, name in self.attributes.items() if number in numbered}

    def new_expression(self, new: Cursor) -> RawNew:
        bits = expression_bits(new.statement)
        addresses = (_word(new.statement + _FIRST_MEMBER + 8 * index) for index in range(2))
        # A cursor of any kind of function leads to the declaration's own.
        first, second = (Cursor(Kind.FUNCTION, 0, each, 1, new.unit) if each else None for each in addresses)
        count = _half_word(new.statement + _PLACEMENT_COUNT)
        return RawNew(count, bool(bits & self.new_length), bool(bits & self.new_initializer), first, second)

    def bound_expression(self, binding: Cursor) -> int:
        """What the name of a structured binding stands for; 0 in a template."""
        return _word(binding.declaration + self.binding)

    def bit_field_initializer(self, field: Cursor, width: int) -> int:
        """Its default; 0 if it has none. A member that has both keeps them side by side, apart from itself."""
        parts = _word(field.declaration + self.field_parts)
        second = _word(parts + 8)  # Or else the type of the width, which may be wrapped as a constant expression.
        return _word(parts) if width in (second, _word(second + _FIRST_MEMBER)) else 0

    def cursor_for(self, statement: int, near: Cursor) -> Cursor:
        """libclang makes cursors only for children, so the node becomes the child of a stand-in."""
        stand_in = ctypes.create_string_buffer(self.parentheses)
        ctypes.c_size_t.from_buffer(stand_in, self.parenthesised).value = statement
        return children_of(Cursor(Kind.PARENTHESES, 0, near.declaration, ctypes.addressof(stand_in), near.unit))[0]

    def parenthesised_in(self, nodes: list[int]) -> list[int]:
        return [_word(node + self.parenthesised) for node in nodes]

    def show_meaning(self, braces: int) -> None:
        """Makes a walk see what braces initialise, conversions and omitted elements included, not what they spell."""
        link = ctypes.c_size_t.from_address(braces + self.written_form)
        if link.value & _TAG_BITS:
            link.value &= _TAG_BITS

    def array_filler(self, braces: int) -> int:
        """What initialises the elements that braces leave out; 0 if there are none."""
        filler_or_member = _word(braces + self.written_form + 8)
        return 0 if filler_or_member & _TAG_BITS else filler_or_member

    def exception_specification(self, function_type: int) -> int:
        """Clang's ExceptionSpecificationType, which tells noexcept(true) from noexcept(false)."""
        offset, shift = self.specification
        return _word((function_type & ~0xF) + offset) >> shift & 0xF

    def hidden_loop_parts(self, loop: int) -> list[int]:
        return [_word(loop + self.loop_parts + 8 * index) for index in range(_LOOP_PARTS)]

    def switch_init(self, switch: int, condition: int, has_variable: bool) -> int:
        """The init-statement, which comes before the variable and the condition; 0 if there is none."""
        first = switch + self.switch_parts
        return 0 if _word(first + 8 * has_variable) == condition else _word(first)

    def capture_initializers(self, closure: int, count: int) -> list[int]:
        return [_word(closure + self.captures + 8 * index) for index in range(count)]

    def instances_of(self, template: Cursor) -> list[Cursor]:
        """Of a function template: each that has been declared."""
        common = _word(template.declaration + self.templated + _COMMON_PART)
        first, count = (_word(common + _INSTANCES), _half_word(common + _INSTANCES + 8)) if common else (0, 0)
        functions = (_word(_word(first + 8 * index) + 8) & ~_TAG_BITS for index in range(count))
        return [clang.getCanonicalCursor(Cursor(Kind.FUNCTION, 0, each, 1, template.unit)) for each in functions]

    def member_initializers(self, constructor: Cursor) -> Iterator[RawInitializer]:
        """The implicit ones too."""
        own, (offset, shift) = constructor.declaration, self.initializer_count
        own = _word(own + self.templated) if constructor.kind == Kind.FUNCTION_TEMPLATE else own
        for index in range(_word(own + offset) >> shift & 0xFFF):
            entry = _word(_word(own + self.initializers) + 8 * index)
            target, flags = _word(entry), _half_word(entry + 28)
            base = None if target & _TAG_BITS else RawType(1, _word(target), constructor.unit)
            # A member's place is its name, and any other's the opening bracket.
            place = _half_word(entry + (16 if base is None else 20))
            yield RawInitializer(
                target & ~_TAG_BITS, base, _word(entry + 8), place, bool(flags & _WRITTEN), bool(flags & _DELEGATING)
            )


def _descendants(cursor: Cursor) -> list[Cursor]:
    found: list[Cursor] = []

    def add(child: Cursor, _: Cursor) -> int:
        found.append(child)
        return RECURSE

    visit(cursor, add)
    return found


def _closers(nodes: list[Cursor], base: int) -> dict[int, int]:
    offsets: dict[int, int] = {}
    for node in nodes:
        closer = clang.getCursorExtent(node).end - 1
        if (
            node.kind != Kind.NAME
            and Kind.UNEXPOSED <= node.kind < 300
            and closer > base
            and _PROBE[closer - base] in _CLOSERS
        ):
            own = [at for at in range(4, 48, 4) if _half_word(node.statement + at) == closer]
            ends_in_child = any(clang.getCursorExtent(child).end - 1 == closer for child in children_of(node))
            if own and not ends_in_child:
                offsets.setdefault(_class_of(node.statement), own[0])
    return offsets


def _initializer_offsets(constructors: list[Cursor]) -> tuple[int, tuple[int, int]]:
    count = _bit_field([each.declaration for each in constructors], (3, 5, 6), 0xFFF)
    # The array of initializers is allocated just after the last of them, so only near pointers are followed.
    node = constructors[0].declaration
    first = next(child for child in children_of(constructors[0]) if child.kind == Kind.CALL).statement
    for offset in range(96, 208, 8):
        array = _word(node + offset)
        if 0 < array - first < 2048 and array % 8 == 0 and 0 < _word(array) - first < 2048 and _word(array) % 8 == 0:  # noqa: SIM102
            if _word(_word(array) + 8) == first:
                return offset, count
    raise LayoutError


def _templated_offset(template: int, count: tuple[int, int]) -> int:
    """The function is allocated shortly before its template, and has three initializers."""
    for offset in range(40, 80, 8):
        function = _word(template + offset)
        if 0 < template - function < 1024 and function % 8 == 0 and _word(function + count[0]) >> count[1] & 0xFFF == 3:
            return offset
    raise LayoutError


def _binding_offset(binding: Cursor, member_class: int) -> int:
    """The expression is allocated shortly after its name."""
    for offset in range(48, 80, 8):
        expression = _word(binding.declaration + offset)
        if (
            0 < expression - binding.declaration < 2048
            and expression % 8 == 0
            and _class_of(expression) == member_class
        ):
            return offset
    raise LayoutError


def _meanings(found: Layout, declared: dict[str, Cursor]) -> list[tuple[object, object]]:
    """Pairs of what is read from the probe and what its text says."""

    def statements(name: str) -> list[int]:
        return [expression_bits(each.statement) for each in children_of(children_of(declared[name])[-1])[:3]]

    def select(name: str, kind: Kind) -> list[Cursor]:
        nodes = (each for each in _descendants(declared[name]) if each.kind == Kind.UNEXPOSED or each.kind == kind)
        return [each for each in nodes if each.kind == kind or found.kinds.get(_class_of(each.statement)) == kind]

    def initializers(name: str) -> list[tuple[bool, bool, bool]]:
        entries = found.member_initializers(select(name, Kind.CONSTRUCTOR)[-1])
        return [(each.base is None, each.is_written, each.is_delegation) for each in entries]

    def name_of(cursor: Cursor) -> str:
        return text_of(clang.getCursorSpelling(cursor))

    temporaries = [select(name, Kind.MATERIALIZE)[0] for name in ("temporaries", "categories")]
    default = owner_of_default(select("arguments", Kind.DEFAULT_ARGUMENT)[0], Kind.PARAMETER)
    cleanup = found.attributes_of(select("cleaned", Kind.VARIABLE)[0])[Attribute.CLEANUP]
    range_ = found.cursor_for(found.hidden_loop_parts(select("loop", Kind.RANGE_FOR)[0].statement)[1], default)
    placed = found.new_expression(select("allocations", Kind.NEW)[-1])
    braces, negation = select("aggregate", Kind.BRACES)[0], select("categories", Kind.UNARY)[0]
    bits = [found.bit_field_initializer(each, children_of(each)[0].statement) for each in select("Bits", Kind.FIELD)]
    return [
        ([each and found.cursor_for(each, default).kind for each in bits], [Kind.INTEGER, 0]),
        (list(elements_of(braces.statement)), [each.statement for each in children_of(braces)]),
        (members_of([negation.statement], 0), [each.statement for each in children_of(negation)]),
        ((*placed[:3], *(each and name_of(each) for each in placed[3:])), (2, 0, 1, "operator new", "operator delete")),
        (list(map(is_prvalue, statements("categories"))), [False, False, True]),
        (list(map(is_xvalue, statements("categories"))), [False, True, False]),
        (
            [(is_type_dependent(each), is_dependent(each)) for each in statements("dependence")],
            [(1, 1), (0, 1), (0, 0)],
        ),
        (list(map(is_extended, temporaries)), [False, True]),
        (default.declaration, children_of(declared["defaulted"])[0].declaration),
        (initializers("Three"), [(True, True, False), (True, False, False), (True, False, False)]),
        (initializers("Delegates"), [(False, True, True)]),
        (name_of(cleanup_function(cleanup)), "cleaned"),
        ([is_in_macro(clang.getCursorLocation(declared[name]).raw) for name in ("make", "named")], [False, True]),
        (name_of(declared_by(range_)), "__range1"),
        (
            [each.declaration for each in found.instances_of(declared["twice"])],
            [clang.getCursorReferenced(each).declaration for each in select("instances", Kind.NAME)],
        ),
        ([list(found.attributes_of(declared[name])) for name in ("strlen", "printf")], [[Attribute.NOTHROW], []]),
    ]


@cache
def layout() -> Layout:
    if f"version {VERSION}" not in text_of(clang.getClangVersion()):
        raise LayoutError
    # With one target, the same nodes are neighbours in memory on every host.
    arguments = ["-std=c++17", "-w", "--target=x86_64-linux-gnu"]
    unit = cindex.Index.create().parse("probe.cpp", arguments, [("probe.cpp", _PROBE)], SHOW_IMPLICIT_ATTRIBUTES)
    root = clang.getTranslationUnitCursor(ctypes.cast(unit.obj, ctypes.c_void_p))
    declared = {top.spelling: Cursor.from_buffer_copy(top) for top in unit.cursor.get_children()}
    declared |= {text_of(clang.getCursorSpelling(each)): each for each in children_of(declared[""])}
    tops = {name: _descendants(top) for name, top in declared.items()}
    specified = [clang.getCursorType(declared[name]).pointer for name in ("always", "when_false", "when_true")]

    def select(top: str, kind: Kind) -> list[Cursor]:
        return [node for node in tops[top] if node.kind == kind]

    def classes(top: str, kind: Kind) -> list[int]:
        return [_class_of(node.statement) for node in select(top, kind)]

    parentheses, braces = select("ends", Kind.PARENTHESES)[0], select("aggregate", Kind.BRACES)[0]
    loop, closure = select("loop", Kind.RANGE_FOR)[0], select("closure", Kind.LAMBDA)[0]
    choice, defaulted = select("choice", Kind.SWITCH)[0], select("Pair", Kind.FIELD)[1]
    constructors = [select(name, Kind.CONSTRUCTOR)[0] for name in ("Three", "Five", "Six")]
    initializers, initializer_count = _initializer_offsets(constructors)
    closers = _closers(_descendants(root), clang.getCursorLocation(children_of(root)[0]).raw - _PROBE.index(b"std {"))
    attributed = {
        "strlen": Attribute.NOTHROW,
        "replaceable": Attribute.WEAK,
        "inlined": Attribute.ALWAYS_INLINE,
        "cleaned": Attribute.CLEANUP,
        "Relocated": Attribute.TRIVIAL_ABI,
    }
    plain, array, constructed, _ = (expression_bits(each.statement) for each in select("allocations", Kind.NEW))
    found = Layout(
        kinds={},
        attributes={_attribute_number(_attributes(tops[name])[-1]): each for name, each in attributed.items()},
        closers=closers,
        written_form=closers[_class_of(braces.statement)] + 4,
        loop_parts=_offset_of(children_of(loop)[-1].statement, loop.statement) - 8 * (_LOOP_PARTS - 1),
        switch_parts=_offset_of(children_of(choice)[0].statement, choice.statement),
        captures=_offset_of(children_of(closure)[-1].statement, closure.statement) - 8 * 2,
        initializers=initializers,
        initializer_count=initializer_count,
        templated=_templated_offset(select("Generic", Kind.FUNCTION_TEMPLATE)[0].declaration, initializer_count),
        specification=_bit_field(specified, (5, 7, 8), 0xF),
        parentheses=ctypes.string_at(parentheses.statement, 32),
        parenthesised=_offset_of(children_of(parentheses)[0].statement, parentheses.statement),
        binding=_binding_offset(select("bindings", Kind.BINDINGS)[1], classes("calls", Kind.MEMBER)[0]),
        field_parts=_offset_of(children_of(defaulted)[0].statement, defaulted.declaration),
        call_closer=closers[classes("calls", Kind.CALL)[2]],
        new_length=_first_difference(plain, array),
        new_initializer=_first_difference(plain, constructed),
    )
    found.show_meaning(braces.statement)
    cleanups, _, materialize, bind, implicit_cast = classes("temporaries", Kind.UNEXPOSED)
    construct, temporary, member_call, operator_call, _ = classes("calls", Kind.CALL)
    inheriting = clang.getCursorReferenced(select("calls", Kind.CALL)[-1])
    hidden = {
        cleanups: Kind.CLEANUPS,
        materialize: Kind.MATERIALIZE,
        bind: Kind.BIND,
        implicit_cast: Kind.IMPLICIT_CAST,
        construct: Kind.CONSTRUCT,
        temporary: Kind.CONSTRUCT_TEMPORARY,
        member_call: Kind.MEMBER_CALL,
        operator_call: Kind.OPERATOR_CALL,
        _class_of(next(found.member_initializers(inheriting)).value): Kind.CONSTRUCT_INHERITED,
        classes("arguments", Kind.UNEXPOSED)[-1]: Kind.DEFAULT_ARGUMENT,
        _class_of(children_of(braces)[1].statement): Kind.DEFAULT_INITIALIZER,
        classes("lists", Kind.UNEXPOSED)[2]: Kind.INITIALIZER_LIST,
        classes("dependent", Kind.UNEXPOSED)[0]: Kind.PARENTHESISED_LIST,
        classes("location", Kind.UNEXPOSED)[0]: Kind.SOURCE_LOCATION,
        _class_of(found.capture_initializers(closure.statement, 2)[1]): Kind.ARRAY_COPY,
    }
    found.kinds.update((number, kind.value) for number, kind in hidden.items())
    if len(found.kinds) != sum(kind >= Kind.CLEANUPS for kind in Kind):
        raise LayoutError
    if any(read != meant for read, meant in _meanings(found, declared)):
        raise LayoutError
    return found
