"""Objects that a throw skips in hand-written code, unless they have a guard: their classes do not register themselves.

The parse sees no guards. So these are suspects, and `check` keeps those on lines that a translation would change.
"""

from ..analysis.classes import needs_destruction, part_types
from ..analysis.lifetimes import extended_temporary
from ..analysis.parts import parts_of
from ..classic.unfinished import throws_in_scope
from ..frontend.allocations import NewExpression
from ..frontend.declarations import Record
from ..frontend.functions import Definition
from ..frontend.kinds import Kind
from ..frontend.nodes import Node
from ..frontend.types import Specification, Type
from ..rules.site import Site
from . import codes
from .written import has_written_body, is_automatic, is_sensitive


def check_guards(site: Site, definition: Definition) -> None:
    function = definition.function
    ends_program = function.specification is Specification.NOTHROW or (function.name == "main" and not function.owner)
    if not ends_program and site.throws(definition.body):
        for parameter in definition.parameters:
            if _needs_a_guard(site, parameter.type):
                _report(site, definition.body, f"the parameter `{parameter.name}`")
    if not ends_program and function.kind == Kind.CONSTRUCTOR and function.owner and has_written_body(site, function):
        _check_parts(site, definition, function.owner)
    for node in definition.body.walk():
        if ends_program and not any(each.kind in (Kind.TRY, Kind.LAMBDA) for each in node.ancestors()):
            continue
        if (
            node.kind == Kind.VARIABLE
            and node.is_automatic
            and _needs_a_guard(site, (extended_temporary(node) or node).type)
        ):
            is_caught = node.parent is not None and node.parent.kind == Kind.HANDLER
            if not is_caught and throws_in_scope(site, node):
                _report(site, node, f"`{node.name}`")
        elif node.kind == Kind.BIND and _needs_a_guard(site, node.type) and site.throws.after(node):
            _report(site, node, "this temporary")
        elif node.kind == Kind.NEW and _may_leak(site, node):
            site.report(codes.NO_GUARD, node, loss="free the memory of this plain `new`")


def _report(site: Site, place: Node | Definition, what: str) -> None:
    site.report(codes.NO_GUARD, place, loss=f"destroy {what}: it has no guard, and its class does not register itself")


def _check_parts(site: Site, definition: Definition, record: Record) -> None:
    throws_later = site.throws(definition.body)
    for part in () if record.is_dependent else reversed(parts_of(definition, record)):
        if throws_later and _needs_a_guard(site, part.type):
            what = f"the member `{part.field.name}`" if part.field else "a base"
            _report(site, definition, f"{what} of an unfinished object")
        throws_later = throws_later or bool(part.initializer and site.throws(part.initializer.value))


def _may_leak(site: Site, node: Node) -> bool:
    new = NewExpression(node)
    is_plain = not (node.is_dependent or new.is_in_place or site.is_from_runtime(node))
    return is_plain and new.initializer is not None and site.throws(new.initializer)


def _needs_a_guard(site: Site, type_: Type) -> bool:
    record = type_.innermost.record
    if record is None or record.is_dependent or not needs_destruction(type_):
        return False
    if is_automatic(site, record) or is_sensitive(site, record):
        return False
    destructor = record.pattern.destructor
    has_work = destructor is not None and has_written_body(site, destructor)
    return has_work or any(_needs_a_guard(site, part) for part in part_types(record))
