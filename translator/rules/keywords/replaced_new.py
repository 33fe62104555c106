"""A program's own operator new gets non-throwing forms that catch what it throws.

void* operator new(size_t n) { ... }   ->   the same, then: void* operator new(size_t, const std::nothrow_t&) { ... }
"""

from ...analysis.obligations import OwnFunctions
from ...edits.model import Role
from ...frontend.kinds import Kind
from ...plan.model import Covered, Outcomes
from ...stdlibs.libstdcxx import use_stream_templates
from ..site import Site

_OPERATORS = ("operator new", "operator new[]")
_TAKES_NOTHROW = "#&1$@N@std@S@nothrow_t#"  # The end of the function's USR.


def supply_nothrow_forms(own: OwnFunctions, site: Site) -> Outcomes:
    """The library's non-throwing operators call the program's, and would miss what that throws."""
    operators = [each for each in own.definitions if each.function.kind == Kind.FUNCTION and each.name in _OPERATORS]
    plain = {each.name: each for each in operators if len(each.parameters) == 1}
    if not any(map(site.throws.definition, plain.values())):
        return
    use_stream_templates(site)
    nothrow = (each for each in operators if len(each.parameters) == 2 and each.function.usr.endswith(_TAKES_NOTHROW))
    for name in sorted(set(_OPERATORS) - {each.name for each in nothrow}):
        # Its place must not depend on which of them throws, since that may differ under other flags.
        operator = plain.get(name) or next(iter(plain.values()))
        closer = site.places.spelled(operator.body.closer)
        if closer is None:
            yield site.without_text(operator, "new (std::nothrow) will not catch what this operator throws")
        elif not any(token.text == b"DETHROW_NOTHROW_OPERATOR" for token in closer.run.tokens):
            yield Covered(
                site.after(closer, Role.GENERATED, "nothrow_operators", name, names=[name.removeprefix("operator ")])
            )
