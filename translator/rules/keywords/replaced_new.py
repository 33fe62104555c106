"""A program's own operator new."""

from ...edits.model import Role
from ...frontend.declarations import Definition
from ...frontend.kinds import Kind
from ...stdlibs.libstdcxx import use_stream_templates
from ..site import Site

_OPERATORS = ("operator new", "operator new[]")


def supply_nothrow_forms(site: Site, definitions: list[Definition]) -> None:
    """The library's non-throwing operators call the program's, and would miss what that throws."""
    operators = [each for each in definitions if each.function.kind == Kind.FUNCTION and each.name in _OPERATORS]
    plain = [each for each in operators if len(each.parameters) == 1 and site.throws.definition(each)]
    replaced = {
        each.name for each in operators if len(each.parameters) == 2 and "nothrow_t" in each.parameters[1].type.printed
    }
    closer = site.places.spelled(plain[-1].body.closer) if plain else None
    if closer:
        use_stream_templates(site)
        missing = [name.removeprefix("operator ") for name in _OPERATORS if name not in replaced]
        site.add(site.after(closer, Role.GENERATED, "nothrow_operators", names=missing))
