"""What libclang hides, read from Clang's own nodes.

The offsets and class numbers move between versions, so they are found at start-up in a program whose tree is known.
"""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from clang import cindex

from .kinds import Kind
from .library import RECURSE, Cursor, children_of, clang, visit

_PROBE = b"""
namespace std { template <class T> struct initializer_list { const T* p; decltype(sizeof 0) n; }; class type_info; }
struct S { S(); S(int); S(int, int); S(const S&); ~S(); void m(); int operator()(); virtual void v(); };
struct Heir : S { using S::S; };
struct Pair { int a; int b = 1; };
struct Three { S a, b, c; Three() : a(1) {} };
struct Five { S a, b, c, d, e; Five() : a(1) {} };
struct Six { S a, b, c, d, e, f; Six() : a(1) {} };
struct Generic { S a, b, c; template <class T> Generic(T) : a(1), b(1), c(1) {} };
S make(); void take(S&&); void defaulted(int = 1); void list(std::initializer_list<int>);
void always() noexcept; void when_false() noexcept(false); void when_true() noexcept(true);
void temporaries() { take(make()); }
void arguments() { defaulted(); }
void lists() { list({1}); }
void calls(S& s) { S t(1); S(1, 2); s.m(); s(); Heir h(1); }
void aggregate() { Pair p = {2}; }
void loop(int (&a)[2]) { for (int x : a) {} }
void choice() { switch (1) {} }
void closure(S& s, S (&a)[2]) { [s, a] {}; }
template <class T> void dependent(T x) { T y(x); T(x, x); }
void ends(int* p, S* s) {
  (p); p[0]; int(1); int(); static_cast<int>(1); const_cast<int*>(p); reinterpret_cast<long>(p); dynamic_cast<Heir*>(s);
  new int(1); sizeof(int); typeid(int); int declared;
}
"""
_CLASS_BITS = 0x1FF
_CLOSERS = b")]};"
# Before its last two words, CXXForRangeStmt has the init-statement, the range, both iterators, the test and the step.
_LOOP_PARTS = 8


def word(address: int) -> int:
    return ctypes.c_size_t.from_address(address).value


def half_word(address: int) -> int:
    return ctypes.c_uint32.from_address(address).value


def class_of(statement: int) -> int:
    return half_word(statement) & _CLASS_BITS


class LayoutError(Exception):
    def __str__(self) -> str:
        return "this libclang's nodes are not those of the version that dethrow is installed with"


def _offset_of(value: int, node: int, size: int = 8, limit: int = 96) -> int:
    read = word if size == 8 else half_word
    for offset in range(0, limit, size):
        if read(node + offset) == value:
            return offset
    raise LayoutError


def _bit_field(nodes: list[int], values: tuple[int, ...], mask: int) -> tuple[int, int]:
    """The offset and shift of the field that has these values in these nodes."""
    for offset in range(16, 96, 8):
        for shift in range(65 - mask.bit_length()):
            if tuple(word(node + offset) >> shift & mask for node in nodes) == values:
                return offset, shift
    raise LayoutError


@dataclass(frozen=True)
class Layout:
    kinds: dict[int, Kind]
    """For each class of expression that libclang does not tell apart."""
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

    def cursor_for(self, statement: int, near: Cursor) -> Cursor:
        """libclang makes cursors only for children, so the node becomes the child of a stand-in."""
        stand_in = ctypes.create_string_buffer(self.parentheses)
        ctypes.c_size_t.from_buffer(stand_in, self.parenthesised).value = statement
        return children_of(Cursor(Kind.PARENTHESES, 0, near.declaration, ctypes.addressof(stand_in), near.unit))[0]

    def show_meaning(self, braces: int) -> None:
        """Makes a walk see what braces initialise, conversions and omitted elements included, not what they spell."""
        link = ctypes.c_size_t.from_address(braces + self.written_form)
        if link.value & 7:
            link.value &= 7

    def array_filler(self, braces: int) -> int:
        """What initialises the elements that braces leave out; 0 if there are none."""
        filler_or_member = word(braces + self.written_form + 8)
        return 0 if filler_or_member & 7 else filler_or_member

    def exception_specification(self, function_type: int) -> int:
        """Clang's ExceptionSpecificationType, which tells noexcept(true) from noexcept(false)."""
        offset, shift = self.specification
        return word((function_type & ~0xF) + offset) >> shift & 0xF

    def hidden_loop_parts(self, loop: int) -> list[int]:
        return [word(loop + self.loop_parts + 8 * index) for index in range(_LOOP_PARTS)]

    def switch_init(self, switch: int, condition: int, has_variable: bool) -> int:
        """The init-statement, which comes before the variable and the condition; 0 if there is none."""
        first = switch + self.switch_parts
        return 0 if word(first + 8 * has_variable) == condition else word(first)

    def capture_initializers(self, closure: int, count: int) -> list[int]:
        return [word(closure + self.captures + 8 * index) for index in range(count)]

    def templated_function(self, template: int) -> int:
        return word(template + self.templated)

    def member_initializers(self, constructor: int) -> Iterator[tuple[int, int, int, int, int]]:
        """For each, implicit ones too: its target, its expression, where its name and bracket are, and flags."""
        offset, shift = self.initializer_count
        for index in range(word(constructor + offset) >> shift & 0xFFF):
            entry = word(word(constructor + self.initializers) + 8 * index)
            yield word(entry), word(entry + 8), half_word(entry + 16), half_word(entry + 20), half_word(entry + 28)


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
            own = [at for at in range(4, 48, 4) if half_word(node.statement + at) == closer]
            ends_in_child = any(clang.getCursorExtent(child).end - 1 == closer for child in children_of(node))
            if own and not ends_in_child:
                offsets.setdefault(class_of(node.statement), own[0])
    return offsets


def _initializer_offsets(constructors: list[Cursor]) -> tuple[int, tuple[int, int]]:
    count = _bit_field([each.declaration for each in constructors], (3, 5, 6), 0xFFF)
    # The array of initializers is allocated just after the last of them, so only near pointers are followed.
    node = constructors[0].declaration
    first = next(child for child in children_of(constructors[0]) if child.kind == Kind.CALL).statement
    for offset in range(96, 208, 8):
        array = word(node + offset)
        if 0 < array - first < 2048 and array % 8 == 0 and 0 < word(array) - first < 2048 and word(array) % 8 == 0:  # noqa: SIM102
            if word(word(array) + 8) == first:
                return offset, count
    raise LayoutError


def _templated_offset(template: int, count: tuple[int, int]) -> int:
    """The function is allocated shortly before its template, and has three initializers."""
    for offset in range(40, 80, 8):
        function = word(template + offset)
        if 0 < template - function < 1024 and function % 8 == 0 and word(function + count[0]) >> count[1] & 0xFFF == 3:
            return offset
    raise LayoutError


@cache
def layout() -> Layout:
    unit = cindex.Index.create().parse("probe.cpp", ["-std=c++17", "-w"], [("probe.cpp", _PROBE)])
    root = clang.getTranslationUnitCursor(ctypes.cast(unit.obj, ctypes.c_void_p))
    declared = {top.spelling: Cursor.from_buffer_copy(top) for top in unit.cursor.get_children()}
    tops = {name: _descendants(top) for name, top in declared.items()}
    specified = [clang.getCursorType(declared[name]).pointer for name in ("always", "when_false", "when_true")]

    def select(top: str, kind: Kind) -> list[Cursor]:
        return [node for node in tops[top] if node.kind == kind]

    def classes(top: str, kind: Kind) -> list[int]:
        return [class_of(node.statement) for node in select(top, kind)]

    parentheses, braces = select("ends", Kind.PARENTHESES)[0], select("aggregate", Kind.BRACES)[0]
    loop, closure = select("loop", Kind.RANGE_FOR)[0], select("closure", Kind.LAMBDA)[0]
    choice = select("choice", Kind.SWITCH)[0]
    constructors = [select(name, Kind.CONSTRUCTOR)[0] for name in ("Three", "Five", "Six")]
    initializers, initializer_count = _initializer_offsets(constructors)
    closers = _closers(_descendants(root), clang.getCursorLocation(children_of(root)[0]).raw - _PROBE.index(b"std"))
    found = Layout(
        kinds={},
        closers=closers,
        written_form=closers[class_of(braces.statement)] + 4,
        loop_parts=_offset_of(children_of(loop)[-1].statement, loop.statement) - 8 * (_LOOP_PARTS - 1),
        switch_parts=_offset_of(children_of(choice)[0].statement, choice.statement),
        captures=_offset_of(children_of(closure)[-1].statement, closure.statement) - 8 * 2,
        initializers=initializers,
        initializer_count=initializer_count,
        templated=_templated_offset(select("Generic", Kind.FUNCTION_TEMPLATE)[0].declaration, initializer_count),
        specification=_bit_field(specified, (5, 7, 8), 0xF),
        parentheses=ctypes.string_at(parentheses.statement, 32),
        parenthesised=_offset_of(children_of(parentheses)[0].statement, parentheses.statement),
    )
    found.show_meaning(braces.statement)
    cleanups, _, materialize, bind, implicit_cast = classes("temporaries", Kind.UNEXPOSED)
    construct, temporary, member_call, operator_call, _ = classes("calls", Kind.CALL)
    inheriting = clang.getCursorReferenced(select("calls", Kind.CALL)[-1])
    found.kinds.update(
        {
            cleanups: Kind.CLEANUPS,
            materialize: Kind.MATERIALIZE,
            bind: Kind.BIND,
            implicit_cast: Kind.IMPLICIT_CAST,
            construct: Kind.CONSTRUCT,
            temporary: Kind.CONSTRUCT_TEMPORARY,
            member_call: Kind.MEMBER_CALL,
            operator_call: Kind.OPERATOR_CALL,
            class_of(next(found.member_initializers(inheriting.declaration))[1]): Kind.CONSTRUCT_INHERITED,
            classes("arguments", Kind.UNEXPOSED)[-1]: Kind.DEFAULT_ARGUMENT,
            class_of(children_of(braces)[1].statement): Kind.DEFAULT_INITIALIZER,
            classes("lists", Kind.UNEXPOSED)[2]: Kind.INITIALIZER_LIST,
            classes("dependent", Kind.UNEXPOSED)[0]: Kind.PARENTHESISED_LIST,
            class_of(found.capture_initializers(closure.statement, 2)[1]): Kind.ARRAY_COPY,
        }
    )
    if len(found.kinds) != sum(kind >= Kind.CLEANUPS for kind in Kind):
        raise LayoutError
    return found
