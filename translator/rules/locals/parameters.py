"""A function guards its by-value parameters, if its body may throw.

void f(Lock lock) { work(); }   ->   void f(Lock lock) { DETHROW_PARAMETERS(lock); work(); }
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ...analysis.classes import needs_destruction
from ...analysis.obligations import Parameters
from ...edits.model import Edit, Role
from ...frontend.functions import Definition
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...plan.model import Covered, Outcomes, Uncovered
from ...syntax.tokens import Token
from .. import codes
from ..site import Site
from .declarators import at_entry, name_in


@dataclass(frozen=True)
class Named:
    names: list[str]
    packs: list[str]
    naming: list[Edit]
    """These give names to those that have none."""


def owned_parameters(site: Site, parameters: Sequence[Node], near: Token) -> Named | None:
    """Those that a throw may have to destroy. They are read from the template, so that all its instances agree."""
    found = Named([], [], [])
    for index, parameter in enumerate(parameters):
        token = site.places.name(parameter)
        declared = parameter.type.printed if parameter.type.is_unknown else ""
        is_pack = declared.endswith("...") or (token is not None and token.preceded_by(b"...") is not None)
        if not needs_destruction(parameter.type) or parameter.type.is_array or declared.endswith(("&...", "*...")):
            continue
        name = name_in(site, parameter, near) if parameter.name else f"dethrow_parameter_{index + 1}"
        if not parameter.name and token and token.text in (b",", b")", b"=") and token.run is near.run:
            found.naming.append(site.before(token, Role.SPLIT, "parameter_name", name=name))
        elif not parameter.name or name is None:
            return None
        assert name
        (found.packs if is_pack else found.names).append(name)
    return found


def can_name_parameters(site: Site, definition: Definition) -> bool:
    written = definition.function.pattern.definition or definition
    near = site.places.spelled(written.opening)
    return near is None or owned_parameters(site, written.parameters, near) is not None


def cover_parameters(parameters: Parameters, site: Site) -> Outcomes:
    # The parameters of a lambda in a template are guarded where that is written.
    is_lambda = parameters.node.parent is not None and parameters.node.parent.kind == Kind.LAMBDA
    if is_lambda and site.is_instance and site.origin.is_read_whole:
        yield Covered()
    else:
        yield guard_parameters(site, parameters.node, parameters.parameters, parameters.written, Role.EARLY_PARAMETERS)


def guard_parameters(
    site: Site, body: Node, parameters: Sequence[Node], written: Sequence[Node], role: Role
) -> Covered | Uncovered:
    """`written` are the same parameters in the template, if this is an instance."""
    by_value = [each for each in parameters if needs_destruction(each.type) and not each.type.is_array]
    if not by_value or not site.throws(body):
        return Covered()
    if (
        site.workspace.standard < 14
        and site.definition
        and site.definition.body is body
        and site.definition.is_constexpr
    ):
        # Only an instance that is no longer constexpr can have such a parameter.
        known = by_value if site.is_instance else []
        reason = "a constexpr function of C++11 has no room for a guard"
        return Uncovered(codes.UNOWNED_VALUE, known[0], what="parameter", reason=reason) if known else Covered()
    near = site.places.spelled(body.start)
    owned = owned_parameters(site, written, near) if near else None
    if owned and not (owned.names or owned.packs):
        return Covered()
    in_constructor = role == Role.PARAMETERS
    edit = owned and at_entry(
        site, body, role, "parameters", names=owned.names, packs=owned.packs, in_constructor=in_constructor
    )
    if not owned or not edit:
        return site.without_text(by_value[0], "a throw from this function may not destroy its parameters")
    return Covered(edit, *owned.naming, otherwise=Uncovered(codes.INSTANCES_DIFFER, by_value[0], what="parameter"))
