"""Says what the plan leaves uncovered. No other code may drop an obligation."""

from collections.abc import Callable
from dataclasses import dataclass

from ..diagnostics import Code, Diagnostic
from ..edits.model import Edit, Splice
from ..edits.rendering import Renderer
from ..syntax.source import Position
from .agreement import Agreement

CONFLICT = Code(
    "DT103",
    "error",
    "this text needs two translations that exclude each other: {first} and {second}",
    "it is read in two ways, through a macro or under different flags; give each use its own text",
)


@dataclass(frozen=True)
class Audit:
    diagnostics: list[Diagnostic]
    macro_uses: set[Position]
    """Those that stand in the way of something."""


def audit(agreement: Agreement, render: Renderer) -> Audit:
    complaints = [need.complaint for need in agreement.unmet if need.complaint]
    clashes = [conflict(_shown(one, render), _shown(other, render), render.read) for one, other, _ in agreement.clashes]
    failed = (*agreement.unmet, *(need for *_, needs in agreement.clashes for need in needs))
    return Audit([*complaints, *clashes], {need.macro_use for need in failed if need.macro_use})


def _shown(edit: Edit, render: Renderer) -> Splice:
    return Splice(edit.path, edit.start, edit.end, edit.role, render.text(edit))


def conflict(first: Splice, second: Splice, read: Callable[[str], bytes]) -> Diagnostic:
    before = read(first.path)[: first.start]
    line, column = before.count(b"\n") + 1, len(before) - before.rfind(b"\n")
    first_text, second_text = (f"`{each.text.split(chr(0))[0] or each.role.name.lower()}`" for each in (first, second))
    return CONFLICT.at(first.path, line, column, first=first_text, second=second_text)
