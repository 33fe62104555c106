"""A list that a variable keeps alive gets an array of ours, if its first element is landed and so needs an anchor.

List list = {f(g()), b};   ->   List &&list = DETHROW_LANDING(list, (T), 2, (), {DETHROW_LANDED(f(g())), b});
"""

from itertools import takewhile

from ...analysis.classes import has_constexpr_destructor
from ...analysis.lifetimes import keeps_list, statement_part
from ...edits.model import Edit, Role, form
from ...frontend.kinds import IMPLICIT, Kind
from ...frontend.nodes import Node
from ...syntax.tokens import Span
from ..locals.declarators import is_under_decltype
from ..site import Site
from .prvalues import may_be_constant
from .type_names import name_of


def anchor_kept_list(site: Site, listed: Node) -> list[Edit] | None:
    variable, array = statement_part(listed), listed.children[0].spelled()
    if variable is None or variable.kind != Kind.VARIABLE:
        return None
    if not variable.is_automatic:
        return []
    braces, whole = site.places.expression(array), _written_list(site, listed)
    element = array.type.innermost.record
    type_name = name_of(site, array.children[0].type, array)
    is_constant = element is not None and has_constexpr_destructor(element) and may_be_constant(site, listed)
    if not (keeps_list(variable) and braces and whole and whole.last is braces.last and type_name) or is_constant:
        return None
    before, name = whole.first.previous, site.places.name(variable)
    if before is None or not (before is name or before.text in (b"=", b":")):
        return None
    written = Span(whole.first, braces.first.previous) if braces.first.previous not in (None, before) else ""
    values = {"type": type_name, "length": len(array.children), "written": written, "needs_equals": before is name}
    edit = site.edit(whole, Role.ADOPT, form("anchored_list", operand=braces, **values))
    if variable.type.is_reference:
        return [edit]
    # Only a reference can keep that array alive.
    if name is None or name.preceded_by(b"(", b")") or is_under_decltype(name):
        return None
    return [edit, site.replace(name, Role.WINDOW, "as_reference", name=name.text.decode())]


def _written_list(site: Site, listed: Node) -> Span | None:
    """Its braces, with the type before them. None if they are only part of the variable's initializer."""
    around = list(takewhile(lambda each: each.is_expression, listed.ancestors()))
    written = [each for each in around if each.kind not in IMPLICIT and not each.is_elided]
    if not written:
        return site.places.expression(listed.children[0].spelled())
    return site.places.expression(written[0]) if [each.kind for each in written] == [Kind.FUNCTIONAL_CAST] else None
