"""Member initializers: where code can run while one is evaluated.

b(f(), 2)   ->   b(DETHROW_AFTER(a, f()), 2)
"""

from ...analysis.classes import needs_destruction, virtual_bases
from ...analysis.parts import builder, is_templated
from ...analysis.throws import evaluated
from ...analysis.throws import without_parentheses as unwrapped
from ...frontend.functions import Definition, Initializer
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...syntax.grammar import assignment_expression, first_of, split, without_parentheses
from ...syntax.tokens import Span, Token
from ..site import Site

_NULL_POINTERS = (b"0", b"0L", b"0l", b"0u", b"0U", b"NULL", b"__null")
_OVERLOAD_SETS = ("<overloaded function type>", "<bound member function type>")


def hook_sites(site: Site, initializer: Initializer | None, is_templated: bool) -> list[Span]:
    """Arguments that can follow a comma operator, such that one does before anything is made or thrown. None may do."""
    if initializer is None or not initializer.is_written:
        return []
    core = initializer.value.spelled()
    # GCC has finished with the arguments of a constructor that a virtual base passes on before it calls that.
    callee = core.function if initializer.base and core.kind == Kind.CONSTRUCT else None
    if callee and callee.is_inherited and callee.owner and virtual_bases(callee.owner):
        return []
    opener = site.places.spelled(initializer.place)
    opener = opener.next if opener and initializer.base is None else opener
    if opener is None or opener.text not in (b"(", b"{"):
        return []
    arguments = _arguments(site, initializer.value, opener)
    if opener.text == b"{":
        return _first_in_braces(site, opener, initializer.value, is_templated)
    items = [item for item in split(opener, angles=True) if item]
    is_single = len(items) == 1
    nodes = {
        item: [each for each, token in arguments if item.first.index <= token.index <= item.last.index]
        for item in items
    }
    active = [item for item in items if is_templated or is_single or any(_acts(site, each) for each in nodes[item])]
    single = [item for item in items if not _may_be_list(site, item, len(nodes[item]))]
    safe = [item for item in single if _is_safe(item, nodes[item], is_templated, braced=False)]
    for item in [each for each in active if each not in safe]:
        if item.first.text == b"{" and (inner := _first_in_braces(site, item.first, initializer.value, is_templated)):
            safe.append(inner[0])
            active.append(inner[0])
        elif any(_acts(site, each) for each in nodes[item]):
            return []
    chosen = [item for item in safe if item in active] or safe[:1]
    if all(item.last.text == b"..." for item in chosen) or any(
        each.kind == Kind.DEFAULT_ARGUMENT and _acts(site, each) for each in core.children
    ):
        return []
    return [
        Span(item.first, item.last.previous) if item.last.text == b"..." and item.last.previous else item
        for item in chosen
    ]


def default_hook_sites(site: Site, member: Node, value: Node, is_templated: bool) -> list[Span]:
    """The same for a default member initializer."""
    name = site.places.name(member)
    start = first_of(name, b"=", b"{", b";", b",") if name else None
    first = start.next if start and start.text == b"=" else start
    if first and first.text == b"{":
        return _first_in_braces(site, first, value, is_templated)
    whole, core = assignment_expression(first), unwrapped(value)
    # After a comma, GCC would move the result of ?: into the member, and fail on an aggregate's braces.
    is_sequence = core.kind == Kind.CONDITIONAL or (core.kind == Kind.BINARY and core.operator == ",")
    if is_sequence and (first_operand := site.places.expression(core.children[0])):
        return [first_operand]
    braces = builder(value)
    if braces.kind == Kind.BRACES and braces.type.record:
        opener = site.places.spelled(braces.start)
        return _first_in_braces(site, opener, braces, is_templated) if opener and opener.text == b"{" else []
    return [whole] if whole and _is_safe(whole, [value], is_templated, braced=False) else []


def _arguments(site: Site, value: Node, opener: Token) -> list[tuple[Node, Token]]:
    core = value.spelled()
    is_call = core.kind == Kind.PARENTHESISED_LIST or (
        core.kind == Kind.CONSTRUCT and site.places.spelled(core.closer) is opener.partner
    )
    nodes = core.children if is_call else [value]
    tokens = (
        (each, site.places.written(each.start) if not opener.run.macro else site.places.spelled(each.start))
        for each in nodes
    )
    return [(each, token) for each, token in tokens if token and token.run is opener.run]


def _may_be_list(site: Site, item: Span, count: int) -> bool:
    """Could a macro make several arguments of this text, or none? `count` is how many it has made this time."""
    if item.first.followed_by(b"##") and all(token.text == b"##" or token.is_name for token in item.tokens):
        return True
    invocation = site.macros.invocation(item.first)
    return invocation is not None and invocation.span == item and count != 1


def _acts(site: Site, argument: Node) -> bool:
    root = argument.default.initializer if argument.kind == Kind.DEFAULT_ARGUMENT else argument
    bound = (each for each in evaluated(root) if each.kind == Kind.BIND) if root else ()
    return site.throws(argument) or any(needs_destruction(each.type) for each in bound)


def _first_in_braces(site: Site, opener: Token, value: Node, is_templated: bool) -> list[Span]:
    """Braces evaluate in order, so the first element is enough."""
    items = split(opener, angles=True)
    first = items[0] if items else None
    if first is None or first.last.text == b"...":
        return []
    if first.first.text == b"{":
        return _first_in_braces(site, first.first, value, is_templated)
    name = first.first.next if first.first.text == b"." else None
    equals = name.followed_by(b"=") if name else None
    first = Span(equals.next, first.last) if equals and equals.next else first
    starts = [each for each in evaluated(value) if each is not value and site.places.spelled(each.start) is first.first]
    if equals and not (starts and _is_first_element(starts[0])):
        return []
    return [first] if _is_safe(first, starts[:1], is_templated, braced=True) else []


def _is_first_element(node: Node) -> bool:
    """A designator may pass over members, which are then initialised earlier."""
    path = [node, *node.ancestors()]
    braces = next((each for each in path[1:] if each.kind == Kind.BRACES), None)
    return braces is not None and braces.children[0] in path


def _is_safe(item: Span, nodes: list[Node], is_templated: bool, braced: bool) -> bool:
    """After a comma an expression is no null pointer constant, no overload set and, for narrowing, no constant."""
    bare = without_parentheses(item)
    if bare.first.text in (b"{", b".") or item.first.text == b"__VA_ARGS__":
        return False
    if is_templated and bare.first.text == b"&" and bare.last.text == b">":
        return False
    is_null = bare.first is bare.last and bare.first.text in _NULL_POINTERS
    if is_null and (is_templated or not nodes or any(each.type.is_pointer or each.type.record for each in nodes)):
        return False
    for node in nodes:
        written = node.spelled()
        while written.kind == Kind.CONSTRUCT and not written.closer and written.children:
            node, written = written.children[0], written.children[0].spelled()
        named = unwrapped(written)
        named = unwrapped(named.children[0]) if named.kind == Kind.UNARY and named.children else named
        if named.is_unresolved:
            return False
        if named.kind in (Kind.NAME, Kind.MEMBER) and (named.function or named.type.printed in _OVERLOAD_SETS):
            return False
        if written.kind == Kind.STRING and node.type.is_array and node.is_prvalue:
            return False
        is_converted = node.type.unqualified is not written.type.unqualified or is_templated
        is_number = not (
            written.type.record or written.type.is_unknown or written.type.is_pointer or written.type.is_array
        )
        if braced and is_number and is_converted and not any(each.kind == Kind.CALL for each in written.walk()):
            return False
    return True


def hides_parameters(site: Site, definition: Definition) -> bool:
    """Can this constructor throw where no guard of its parameters can stand?"""
    written = (definition.function.pattern.definition or definition).parameters
    # A pack has a guard only in the body, which ends before the object's parts do.
    if any(each.type.is_pack and not each.type.printed.endswith(("&...", "*...")) for each in written):
        return True
    throwing = (each for each in definition.initializers if site.throws(each.value))
    return any(not hook_sites(site, each, is_templated(definition)) for each in throwing)
