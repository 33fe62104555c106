"""Turns a compiler's complaint about a translation into a diagnostic at the user's line."""

import re
from collections.abc import Callable

from ...diagnostics import Code, Diagnostic

DOES_NOT_COMPILE = Code(
    "DT016",
    "error",
    "the original compiles, but dethrow's translation of it does not: {complaint}",
    "this is a fault in dethrow, unless the line is in a header that is not translated; "
    "`dethrow check --diff` shows the translation, and simpler code on this line may avoid the fault",
)

_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
_PLACE = re.compile(r"(?:In file included from |\s+from )?(.+?):(\d+)(?::\d+)?[:,](.*)")
_ERROR = re.compile(r"\berror: (.*)")


def blame_translation(log: str, source: str, users_file: Callable[[str], str | None]) -> Diagnostic:
    """`log` is in the C locale. Columns are those of the translation, so only the line is kept.

    `users_file` gives, for a name in the log, the original if that is in SOURCE or a --library.
    """
    lines = [line for line in _COLOUR.sub("", log).splitlines() if not re.match(r" *\d* \|", line)]
    errors = [number for number, line in enumerate(lines) if _ERROR.search(line)]
    if not errors:
        return DOES_NOT_COMPILE.at(source, complaint=lines[-1] if lines else "the compiler gave no reason")
    first, complaint = errors[0], _ERROR.findall(lines[errors[0]])[0]
    # An error in the runtime comes with the uses that led to it: notes after it, or in GCC also lines before it.
    notes = lines[first : errors[1] if len(errors) > 1 else len(lines)]
    expansions = [line for line in notes[1:] if "in expansion of macro" in line][-1:]
    before = [line for line in lines[:first] if "required from" in line]
    for line in (notes[0], *expansions, *before, *notes[1:], *lines[:first]):
        place = _PLACE.match(line)
        if place and (path := users_file(place[1])):
            return DOES_NOT_COMPILE.at(path, int(place[2]), complaint=complaint)
    return DOES_NOT_COMPILE.at(source, complaint=lines[first])
