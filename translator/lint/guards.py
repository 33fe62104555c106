"""Objects that a throw skips in hand-written code, unless they have a guard: their classes do not register themselves.

The parse sees no guards. So these are suspects, and `check` keeps those on lines that a translation would change.
"""

from ..analysis.classes import needs_destruction, part_types
from ..classic.unfinished import throws_in_scope
from ..frontend.declarations import Definition
from ..frontend.kinds import Kind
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
                site.report(codes.NO_GUARD, definition.body, what=f"the parameter `{parameter.name}`")
    for node in definition.body.walk():
        if ends_program and not any(each.kind in (Kind.TRY, Kind.LAMBDA) for each in node.ancestors()):
            continue
        if node.kind == Kind.VARIABLE and node.is_automatic and _needs_a_guard(site, node.type):
            is_caught = node.parent is not None and node.parent.kind == Kind.HANDLER
            if not is_caught and throws_in_scope(site, node):
                site.report(codes.NO_GUARD, node, what=f"`{node.name}`")
        elif node.kind == Kind.BIND and _needs_a_guard(site, node.type) and site.throws.after(node):
            site.report(codes.NO_GUARD, node, what="this temporary")


def _needs_a_guard(site: Site, type_: Type) -> bool:
    record = type_.innermost.record
    if record is None or record.is_dependent or not needs_destruction(type_):
        return False
    if is_automatic(site, record) or is_sensitive(site, record):
        return False
    destructor = record.pattern.destructor
    has_work = destructor is not None and has_written_body(site, destructor)
    return has_work or any(_needs_a_guard(site, part) for part in part_types(record))
