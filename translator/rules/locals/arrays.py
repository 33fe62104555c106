"""Local arrays that structured bindings copy, or whose elements' destructors may throw."""

from ...analysis.origins import Origin
from ...edits.model import Role
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...syntax.grammar import first_of
from ...syntax.tokens import Span, between, inside
from .. import codes
from ..partly_built.failing_part import check_signals
from ..site import Site
from .declarators import name_in
from .variables import binds_copy_of_array, variables_of


def guard_array_copy(site: Site, copy: Node) -> None:
    owner = next((each for each in copy.ancestors() if not each.is_expression or each.kind == Kind.ARRAY_COPY), None)
    if owner and owner.kind == Kind.ARRAY_COPY:
        return
    if owner and binds_copy_of_array(owner):
        _bind_copy(site, owner, copy)
    elif site.throws(copy):
        site.report(codes.PARTLY_BUILT, copy, what="array", reason="it is copied where no code can be added")


def _bind_copy(site: Site, bindings: Node, copy: Node) -> None:
    opener = site.places.name(bindings)
    if opener and site.workspace.origins(opener.run.source.path) is Origin.RUNTIME:
        return
    closer = opener.partner if opener else None
    start = closer.next if closer else None
    end = first_of(start, b";") if start else None
    source = start and end and (between(start, end) if start.text == b"=" else inside(start))
    if not (opener and closer and end and end.previous and source):
        site.cannot_edit(bindings, "a throw will not destroy this copy of an array")
        return
    check_signals(site, copy)
    names = between(opener, closer)
    edit = site.replace(Span(opener, end.previous), Role.WINDOW, "bind_copy", names=names, source=source)
    site.add(edit, unanimous=True, otherwise=site.diagnose(codes.INSTANCES_DIFFER, bindings, what="array"))


def watch_remains(site: Site, declaration: Node, array: Node) -> None:
    """When one element's destructor throws, those before it must still be destroyed."""
    span = site.places.between(declaration.start, declaration.closer)
    is_alone = array.kind == Kind.VARIABLE and variables_of(declaration) == [array]
    name = name_in(site, array, span.last) if span and is_alone else None
    if span and name and array.type.length >= 0:
        watching = site.after(span.last, Role.GUARD, "watch_remains", subject="remains", name=name)
        site.add(watching, site.before(span.first, Role.BODY, "remains", name=name))
    else:
        site.report(codes.THROWING_DESTRUCTOR, array, consequence="the other elements are not destroyed")
