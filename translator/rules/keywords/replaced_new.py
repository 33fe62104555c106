"""A program's own operator new gets non-throwing forms that catch what it throws.

void* operator new(size_t n) { ... }   ->   the same, then: void* operator new(size_t, const std::nothrow_t&) { ... }
"""

from ...edits.model import Role
from ...frontend.declarations import Definition
from ...frontend.kinds import Kind
from ...stdlibs.libstdcxx import use_stream_templates
from ..site import Site

_OPERATORS = ("operator new", "operator new[]")
_TAKES_NOTHROW = "#&1$@N@std@S@nothrow_t#"  # The end of the function's USR.


def supply_nothrow_forms(site: Site, definitions: list[Definition]) -> None:
    """The library's non-throwing operators call the program's, and would miss what that throws."""
    operators = [each for each in definitions if each.function.kind == Kind.FUNCTION and each.name in _OPERATORS]
    plain = [each for each in operators if len(each.parameters) == 1 and site.throws.definition(each)]
    if not plain:
        return
    use_stream_templates(site)
    replaced = {
        each.name for each in operators if len(each.parameters) == 2 and each.function.usr.endswith(_TAKES_NOTHROW)
    }
    missing = [name.removeprefix("operator ") for name in _OPERATORS if name not in replaced]
    closer = site.places.spelled(plain[-1].body.closer)
    if closer is None:
        site.cannot_edit(plain[-1], "new (std::nothrow) will not catch what this operator throws")
    elif missing and not closer.followed_by(b"DETHROW_NOTHROW_OPERATOR"):
        site.add(site.after(closer, Role.GENERATED, "nothrow_operators", names=missing))
