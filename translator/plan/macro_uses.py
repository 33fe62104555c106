"""Text in a macro, or in its argument, is compiled once for each use, and may make another object each time.

An edit that suits one such reading would change what the others mean, so it is made only if they all agree.
"""

from ..analysis.classes import needs_destruction
from ..analysis.origins import Origin
from ..analysis.throws import evaluated_children
from ..edits.model import Text
from ..frontend.kinds import AGGREGATES, Kind
from ..frontend.nodes import Node
from ..rules.partly_built.elements import may_hold_lambda
from ..rules.site import Site, Workspace
from ..rules.unnamed.prvalues import Making, is_temporary, prvalue
from ..syntax.tokens import Span

_NO_OBJECT, _AS_WRITTEN = "no object", "as written"


def lambda_obstacle(span: Span) -> tuple[str, str, int, int]:
    """Some use of this text has a lambda in it, which cannot stand under decltype."""
    return "lambda", span.source.path, span.first.start, span.last.end


def note_readings(site: Site, root: Node) -> None:
    pending: list[tuple[Node, Span | None]] = [(root, None)]
    while pending:
        node, outer = pending.pop()
        core = node.spelled()
        span = prvalue(site, node).span(site) if _may_be_edited_in_macro(site, core) else None
        if span and span != outer:
            _note(site, node, span)
            if span.first.run.macro and core.children and may_hold_lambda(site, core):
                site.workspace.findings.obstacles.add(lambda_obstacle(span))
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


def _note(site: Site, node: Node, span: Span) -> None:
    readings = site.workspace.readings.setdefault(span, set())
    core, holder = node.spelled(), _temporary(node)
    value = prvalue(site, holder.children[0] if holder else node)
    is_object = value.node.is_prvalue and needs_destruction(value.type)
    if not is_object and core.kind not in (*AGGREGATES, Kind.INITIALIZER_LIST):
        readings.add(_NO_OBJECT)
        return
    life = "direct" if holder is None else "extended" if holder.is_extended else "temporary"
    is_converted = value.making is Making.CONVERTED
    readings.add(f"{life} {value.type_name(site) if is_converted else value.making.name}")
    if value.making is not Making.WRITTEN and site.macros.needs_text_itself(span):
        readings.add(_AS_WRITTEN)


def _temporary(node: Node) -> Node | None:
    core = node.spelled()
    while node is not core and not (node.kind == Kind.MATERIALIZE and is_temporary(node)):
        node = node.children[0]
    return None if node is core else node


def readings_to_compare(workspace: Workspace) -> dict[Text, set[str]]:
    """Another unit may use a macro's body in another way, but it expands an argument as this one does."""
    return {
        (span.source.path, span.first.start, span.last.end): readings
        for span, readings in workspace.readings.items()
        if span.first.run.macro or len(readings) > 1
    }
