"""A diagnostic's advice names the options of `translate`. A build has its own ways to say the same."""

import re
from dataclasses import replace

from ...diagnostics import Diagnostic

_UNDER_LAUNCH = {
    "put it in SOURCE": "its folder with --root",
    "name it as a SOURCE": "name its folder with --root",
    "outside SOURCE": "outside the roots",
    "in SOURCE": "under a --root",
}
_UNDER_CMAKE = {
    "put it in SOURCE": "its folder in ROOTS",
    "name it as a SOURCE": "name its folder in dethrow_translate's ROOTS",
    "outside SOURCE": "outside ROOTS",
    "in SOURCE": "in ROOTS",
    "with --library": "in dethrow_translate's LIBRARIES",
    "--library": "LIBRARIES",
    "--no-overlay": "dethrow_translate's NO_OVERLAY",
    "--classic": "CLASSIC",
    "--timeout": "timeout-seconds in dethrow.toml",
    "with -I": "with target_include_directories",
}


def reworded(diagnostic: Diagnostic, *, is_cmake: bool) -> Diagnostic:
    phrases = _UNDER_CMAKE if is_cmake else _UNDER_LAUNCH
    pattern = "|".join(map(re.escape, phrases))
    return replace(diagnostic, help=re.sub(pattern, lambda found: phrases[found[0]], diagnostic.help))
