"""One expression may be compiled many times, by a macro or under other flags, and make another object each time.

Each use says what the text means to it. An edit that suits one meaning is made only if there is no other.
"""

from collections.abc import Iterator

from ..analysis.classes import needs_destruction
from ..analysis.lifetimes import is_temporary
from ..analysis.listing import made_by
from ..analysis.obligations import FullExpression
from ..analysis.origins import Origin
from ..analysis.throws import evaluated_children
from ..frontend.kinds import AGGREGATES, Kind
from ..frontend.nodes import Node
from ..rules.site import Site
from ..rules.unnamed.prvalues import Making, may_hold_lambda, prvalue
from ..syntax.tokens import Span
from .model import Covered, Outcomes, Use

_NO_OBJECT, _AS_WRITTEN = "no object", "as written"


def lambda_objection(span: Span) -> tuple[str, str, int, int]:
    """Some use of this text has a lambda in it, which cannot stand under decltype."""
    return "lambda", span.source.path, span.first.start, span.last.end


def note_meanings(expression: FullExpression, site: Site) -> Outcomes:
    root = expression.node
    yield Covered()
    if site.origin.has_scaffolding and not site.is_instance and root.start:
        made = " ".join(f"{each.kind}:{each.type.printed}" for each in made_by(root) if needs_destruction(each.type))
        yield Use(site.workspace.ledger.expression(root), made)
    if not site.origin.is_read_whole or root.is_dependent or not site.workspace.program.may_come_from_macro(root):
        return
    pending: list[tuple[Node, Span | None]] = [(root, None)]
    while pending:
        node, outer = pending.pop()
        core = node.spelled()
        if not _may_be_edited_in_macro(site, core):
            span = None
        elif (span := prvalue(site, node).span(site)) and span != outer:
            subject = "text", span.source.path, span.first.start, span.last.end
            yield from (Use(subject, each) for each in _meanings(site, node, span))
            if span.first.run.macro and core.children and may_hold_lambda(site, core):
                yield Use(lambda_objection(span))
        if core.children and core.kind != Kind.STATEMENT_EXPRESSION and not (span and _is_read_once(site, span)):
            pending += ((child, span) for child in evaluated_children(core))


def _may_be_edited_in_macro(site: Site, node: Node) -> bool:
    if not node.is_expression or not site.places.is_in_macro(node):
        return False
    # The whole of another's macro, such as NULL, is text of the program's; its parts are not.
    path = site.workspace.program.spelled_at(node.start)[0]
    is_foreign = bool(path) and site.workspace.origins(path) is Origin.FOREIGN
    return not is_foreign or site.places.in_code(node.start, at_start=True) is not None


def _is_read_once(site: Site, span: Span) -> bool:
    macros = site.macros
    return not span.first.run.macro and not macros.repeats(span.first) and not any(map(macros.invocation, span.tokens))


def _meanings(site: Site, node: Node, span: Span) -> Iterator[str]:
    core, holder = node.spelled(), _temporary(node)
    value = prvalue(site, holder.children[0] if holder else node)
    is_object = value.node.is_prvalue and needs_destruction(value.type)
    if not is_object and core.kind not in (*AGGREGATES, Kind.INITIALIZER_LIST):
        yield _NO_OBJECT
        return
    life = "direct" if holder is None else "extended" if holder.is_extended else "temporary"
    is_converted = value.making is Making.CONVERTED
    yield f"{life} {value.type_name(site) if is_converted else value.making.name}"
    if value.making is not Making.WRITTEN and site.macros.needs_text_itself(span):
        yield _AS_WRITTEN


def _temporary(node: Node) -> Node | None:
    core = node.spelled()
    while node is not core and not (node.kind == Kind.MATERIALIZE and is_temporary(node)):
        node = node.children[0]
    return None if node is core else node
