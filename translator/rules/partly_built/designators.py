"""A designator's braces may be replaced by an expression, which needs an equals sign before it.

Pair pair{.first{1}, .second{2}};   ->   Pair pair{.first = DETHROW_VALUE_AS((Port), {1}), .second = {2}};
"""

from ...analysis.classes import needs_destruction
from ...analysis.elements import elements_of
from ...edits.model import Role
from ...frontend.kinds import CONSTRUCTS, Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes
from ...syntax.grammar import is_designator
from ..site import Site
from ..unnamed.prvalues import prvalue


def add_equals_signs(site: Site, braces: Node) -> Outcomes:
    may_throw = site.throws(braces) or site.throws.after(braces)
    for element in elements_of(braces):
        has_objects = any(needs_destruction(each.type) for each in element.walk() if each.is_expression)
        if not has_objects or (element.is_prvalue and not may_throw):
            continue
        value = prvalue(site, element.children[0] if element.kind == Kind.MATERIALIZE else element)
        span = value.span(site) if value.core.closer else None
        name = span.first.previous if span and span.first.text == b"{" else None
        if not (span and name and is_designator(name)):
            continue
        edits = [site.after(name, Role.SPLIT, "text", text="=")]
        function = value.core.function if value.core.kind in CONSTRUCTS else None
        if not (function and function.is_explicit):
            yield Covered(*edits)
        elif type_name := value.type_name(site):  # Without one, no other rule replaces the braces either.
            yield Covered(*edits, site.wrap(span, Role.MOVE, "braced_type", type=type_name))
