"""Code that must run first in a member initializer goes into its first element, since braces are no expression.

Where the plan has made an expression of inner braces, it goes around that instead. Within, it would end too early.

    cells{DETHROW_VALUE_AS((Cell), {DETHROW_AFTER(name, 1), 2}), ...}
->  cells{DETHROW_AFTER(name, DETHROW_VALUE_AS((Cell), {1, 2})), ...}
"""

from collections.abc import Callable

from ..edits.model import Edit, Form, Quote, Role
from ..syntax.tokens import TOKEN

_FIRST_IN_INITIALIZER = (Role.BUILT, Role.HOLDING, Role.NOTHROW)
_VALUES = ("value", "landed", "unless_constant")


def hoisted(edits: list[Edit], read: Callable[[str], bytes]) -> list[Edit]:
    values = (each for each in edits if isinstance(each.form, Form) and each.form.name in _VALUES)
    braced = (each for each in values if read(each.path)[each.start] == ord("{"))
    widest_last = sorted(braced, key=lambda each: -each.start)
    starts = {(each.path, _first_element(read(each.path), each.start)): each for each in widest_last}
    return [
        _around(edit, starts.get((edit.path, edit.start))) if edit.role in _FIRST_IN_INITIALIZER else edit
        for edit in edits
    ]


def _first_element(text: bytes, brace: int) -> int:
    """The offset of what follows the opening braces and designators that start here."""
    is_designator = False
    for match in TOKEN.finditer(text, brace):
        if not is_designator and match[1] not in (b"{", b".", b"=", b"\n"):
            return match.start(1)
        is_designator = match[1] == b"."
    return brace


def _around(edit: Edit, value: Edit | None) -> Edit:
    if value is None or not isinstance(edit.form, Form):
        return edit
    own, wider = Quote(edit.start, edit.end), Quote(value.start, value.end)
    values = tuple((name, wider if each == own else each) for name, each in edit.form.values)
    return edit._replace(start=value.start, end=value.end, form=edit.form._replace(values=values))
