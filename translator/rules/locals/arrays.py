"""Local arrays that structured bindings copy, or whose elements' destructors may throw.

auto [a, b] = ports;   ->   auto DETHROW_BIND_COPY((a, b), ports);
"""

from ...analysis.lifetimes import variables_of
from ...analysis.obligations import ArrayCopy, ArrayDestruction
from ...analysis.origins import Origin
from ...edits.model import Role
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Uncovered
from ...syntax.grammar import first_of
from ...syntax.tokens import Span, between, inside
from .. import codes
from ..partly_built.failing_part import tell_failing_part
from ..site import Site
from .declarators import name_in
from .variables import binds_copy_of_array

_HOLD_STATEMENTS = (Kind.BLOCK, Kind.LABEL, Kind.CASE, Kind.DEFAULT)


def cover_array_copy(array_copy: ArrayCopy, site: Site) -> Outcomes:
    copy = array_copy.node
    yield Covered()
    owner = next((each for each in copy.ancestors() if not each.is_expression or each.kind == Kind.ARRAY_COPY), None)
    if owner and owner.kind == Kind.ARRAY_COPY:
        return
    if owner and binds_copy_of_array(owner):
        yield from _bind_copy(site, owner, copy)
    elif site.throws(copy) and not (copy.parent and copy.parent.kind == Kind.LAMBDA):
        yield Uncovered(codes.PARTLY_BUILT, copy, what="array", reason="it is copied where no code can be added")


def _bind_copy(site: Site, bindings: Node, copy: Node) -> Outcomes:
    opener = site.places.name(bindings)
    if opener and site.workspace.origins(opener.run.source.path) is Origin.RUNTIME:
        return
    closer = opener.partner if opener else None
    start = closer.next if closer else None
    end = first_of(start, b";") if start else None
    source = start and end and (between(start, end) if start.text == b"=" else inside(start))
    if not (opener and closer and end and end.previous and source):
        yield site.without_text(bindings, "a throw will not destroy this copy of an array")
        return
    yield from tell_failing_part(site, copy)
    names = between(opener, closer)
    edit = site.replace(Span(opener, end.previous), Role.WINDOW, "bind_copy", names=names, source=source)
    yield Covered(edit, is_particular=True, otherwise=Uncovered(codes.INSTANCES_DIFFER, bindings, what="array"))


def cover_array_destruction(destruction: ArrayDestruction, site: Site) -> Outcomes:
    """When one element's destructor throws, those before it must still be destroyed."""
    array, declaration = destruction.node, destruction.node.parent
    assert declaration
    span = site.places.between(declaration.start, declaration.closer)
    is_statement = declaration.parent is not None and declaration.parent.kind in _HOLD_STATEMENTS
    is_alone = is_statement and array.kind == Kind.VARIABLE and variables_of(declaration) == [array]
    name = name_in(site, array, span.last) if span and is_alone else None
    if span and name and array.type.length >= 0:
        watching = site.after(span.last, Role.GUARD, "watch_remains", subject="remains", name=name)
        yield Covered(watching, site.before(span.first, Role.BODY, "remains", name=name))
    else:
        yield Uncovered(codes.THROWING_DESTRUCTOR, array, consequence="the other elements are not destroyed")
