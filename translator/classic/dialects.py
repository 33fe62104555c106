"""What each dialect can say. How it says it is left to the templates."""

from dataclasses import dataclass

from ..edits.emitter import Emitter
from ..rules.site import Site

# The templates of the default rules that a dialect may spell in its own words, under the name classic_NAME.
_RESPELLED = (
    *("catch_declaration", "catch_value", "escape", "feature", "move", "throw_in_arm"),
    *("typeid_object", "typeid_pointee"),
)


@dataclass(frozen=True)
class Dialect:
    uses_bases: bool
    """A class opts in by deriving, and registers as its constructor starts. Otherwise by macros, and as it ends."""
    most_bases: int
    catches_by_value: bool
    typeid_takes_pointer: bool


_DIALECTS = {
    "odf": Dialect(uses_bases=False, most_bases=4, catches_by_value=True, typeid_takes_pointer=True),
    "tcu": Dialect(uses_bases=True, most_bases=9, catches_by_value=False, typeid_takes_pointer=False),
}


def dialect_of(site: Site) -> Dialect:
    return _DIALECTS[site.workspace.style.dialect]


class ClassicEmitter(Emitter):
    def __init__(self, dialect: str, overrides: tuple[str, ...]) -> None:
        super().__init__(dialect, overrides)
        self._respelled = {name for name in _RESPELLED if self.has(f"classic_{name}")}

    def __call__(self, template: str, /, **values: object) -> str:
        return super().__call__(f"classic_{template}" if template in self._respelled else template, **values)
