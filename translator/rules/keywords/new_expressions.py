"""New-expressions whose initializer may throw, and delete-expressions whose destructor may."""

from ...analysis.classes import ancestors
from ...analysis.origins import Origin
from ...analysis.parts import builder, needs_window
from ...analysis.throws import places_in_memory
from ...edits.model import Edit, Role
from ...frontend.kinds import AGGREGATES, Kind
from ...frontend.nodes import Node
from ...syntax.grammar import closing_angle
from ...syntax.tokens import Span, Token, inside
from .. import codes
from ..locals.variables import has_no_written_elements
from ..partly_built.elements import exposed_elements
from ..site import Site

LEAKED = "a throw will not free this memory"


class _Written:
    """`[::] new [(placement)] type [bounds] [initializer]`. An instance of a template does not know where it ends."""

    def __init__(self, keyword: Token, first_argument: Token | None) -> None:
        scope = keyword.preceded_by(b"::")
        self.is_global = scope is not None
        opener = keyword.followed_by(b"(")
        after = opener.partner.next if opener and opener.partner else None
        is_placed = opener and after and (after.is_name or after.text == b"::" or first_argument is opener.next)
        self.placement = Span(opener, opener.partner) if is_placed and opener and opener.partner else None
        first = (self.placement.last if self.placement else keyword).next
        assert first
        last = end = first.partner if first.text == b"(" and first.partner else _end_of_type(first)
        self.type = inside(first) or Span(first, last) if first.text == b"(" else Span(first, last)
        for openers in ((b"[",), (b"(", b"{")):
            while (group := end.followed_by(*openers)) and group.partner:
                end = group.partner
                if group.text != b"[":
                    break
        self.rest = Span(last.next, end) if end is not last and last.next else None
        self.whole = Span(scope or keyword, end)


def _end_of_type(first: Token) -> Token:
    last = first
    while token := last.next:
        if token.text == b"(" and last.text in (b"decltype", b"__typeof__") and token.partner:
            last = token.partner
        elif token.text == b"<" and (closer := closing_angle(token)):
            last = closer
        elif token.is_name or token.text in (b"::", b"*", b"##"):
            last = token
        else:
            break
    return last


def rewrite_new(site: Site, node: Node) -> None:
    allocated = node.type.pointee
    initializer = node.initializer
    is_unknown = allocated.innermost.is_unknown
    if not is_unknown and not (initializer and site.throws(initializer)):
        return
    # Which operators a template calls with these arguments is left to its instances.
    keyword = site.places.spelled(node.start)
    keyword = keyword.next if keyword and keyword.text == b"::" else keyword
    if node.is_dependent and keyword and keyword.followed_by(b"("):
        return
    owns_memory = not places_in_memory(node) or _has_own_placement_delete(node)
    made = builder(initializer) if initializer else None
    has_entries = made is not None and made.kind in AGGREGATES and bool(exposed_elements(site, made))
    has_window = made is not None and (
        needs_window(made, site.throws) or (has_entries and has_no_written_elements(site, made))
    )
    if not owns_memory and not has_entries and not has_window:
        return
    if keyword and not site.is_translated(keyword):
        site.add(site.edit(keyword, Role.KEYWORD, ""))
        return
    if not keyword or keyword.text != b"new" or not keyword.next:
        site.cannot_edit(node, LEAKED)
        return
    written = _Written(keyword, site.places.edge(node.children[0].start, at_start=True) if node.children else None)
    whole = written.whole
    edits = [_allocating(site, node, whole, written)] if owns_memory else _placing(site, node, written, has_window)
    if made and has_entries and (made.type.is_array or not owns_memory):
        count = len(made.children) if made.type.is_array else 1
        edits.append(
            site.wrap(whole, Role.ADOPT, "adopt", count=max(count, made.type.length if made.type.is_array else 1))
        )
    if all(edits):
        site.add(*filter(None, edits))
    else:
        site.cannot_edit(node, LEAKED)


def _has_own_placement_delete(node: Node) -> bool:
    record = node.type.pointee.innermost.record
    methods = (method for each in (record, *ancestors(record)) for method in each.methods) if record else ()
    deletes = (
        each.type.parameters for each in methods if each.kind == Kind.METHOD and each.name.startswith("operator delete")
    )
    return any(len(each) == 2 and each[1].is_pointer and each[1].pointee.is_void for each in deletes)


def _allocating(site: Site, node: Node, whole: Span, written: _Written) -> Edit | None:
    type_: Span | str | None = written.type
    allocated, last = node.type.pointee, written.type.last.text
    record = allocated.record
    is_deduced = last == b"auto" or (record and record.pattern is not record and last == record.name.encode())
    if is_deduced and not site.is_instance:
        type_ = allocated.spelling
    macro = whole.first.run.macro
    is_cut_short = macro or site.macros.invocation(written.type.last)
    hides_initializer = written.rest is None and is_cut_short and node.initializer and node.initializer.spelled().closer
    if type_ is None or hides_initializer or (last == b"auto" and site.is_instance):
        return None
    is_simple = not written.type.has_comma and (written.rest is None or written.rest.first.partner is written.rest.last)
    is_simple = is_simple and not (written.rest and written.rest.first.text != b"(") and isinstance(type_, Span)
    template = "placed_new" if written.placement or written.is_global else "new" if is_simple else "any_new"
    text = site.emit(
        whole.first, template, placement=written.placement, is_global=written.is_global, type=type_, rest=written.rest
    )
    definition = site.definition
    if site.workspace.standard >= 20 and definition and definition.is_constexpr:
        text = site.emit(whole.first, "constexpr_new", written=whole.text, translated=text)
    return site.edit(whole, Role.KEYWORD, text)


def _placing(site: Site, node: Node, written: _Written, has_window: bool) -> list[Edit | None]:
    if not has_window:
        return []
    address = inside(written.placement.first) if written.placement else None
    made = node.initializer
    if address is None or made is None or (made.type.is_array and made.type.length < 0):
        if site.origin is not Origin.STANDARD:
            site.report(codes.PARTLY_BUILT, node, what="array", reason="its length is not a constant")
        return []
    bounds = (
        "".join(Span(t, t.partner).text for t in written.rest.outermost() if t.text == b"[" and t.partner)
        if written.rest
        else ""
    )
    return [site.wrap(address, Role.WINDOW, "filling_at", type=written.type.text + bounds)]


def check_delete(site: Site, node: Node) -> None:
    if not node.is_dependent and site.throws.itself(node):
        site.report(codes.THROWING_DESTRUCTOR, node, consequence="the memory is not freed")
