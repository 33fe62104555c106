"""What each dialect can say. How it says it is left to the templates."""

from dataclasses import dataclass

from ..edits.emitter import Emitter, forms_of
from ..edits.model import Form
from ..rules.site import Site

# The templates of the default rules that a dialect may spell in its own words, under the name classic_NAME.
_RESPELLED = (
    *("catch_declaration", "catch_value", "escape", "feature", "move", "throw_in_arm"),
    *("typeid_object", "typeid_pointee"),
)
# The forms that are plain C++ in any dialect.
_PLAIN = (
    *("adjacent", "arguments", "as_type", "block", "braced_type", "catch", "not_inlined", "nothing", "parenthesise"),
    *("text", "type_of", "type_of_either"),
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
        self.vocabulary = frozenset((*_PLAIN, *self._respelled, *forms_of(dialect), *self._overridden))
        """The forms that need nothing of dethrow's own. A user's template is taken for one."""

    def can_say(self, value: object) -> bool:
        """A form, with all the forms among its values."""
        if isinstance(value, Form):
            return value.name in self.vocabulary and all(self.can_say(each) for _, each in value.values)
        return not isinstance(value, tuple) or all(map(self.can_say, value))

    def __call__(self, template: str, /, **values: object) -> str:
        return super().__call__(f"classic_{template}" if template in self._respelled else template, **values)
