"""Keeps a translated object's inline code apart from that of untranslated objects, whatever the order of the link.

runtime/tools does the same for a build from OUT, where only the compiler's driver is at hand.
"""

import os
import re
import runpy
from collections.abc import Iterable
from pathlib import Path

from ... import resources
from ..compilers.toolchain import Toolchain
from .invocation import Invocation

_COMMENT_OR_STRING = re.compile(rb'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"', re.DOTALL)
_TEMPLATE = re.compile(rb"template\b(?<!\wtemplate)\s*(<)?")
# What precedes `template` in a dependent name, or in the declaration of an instance that another unit has.
_NO_INSTANTIATION = re.compile(rb"(?:\.|->|::|\bextern)\s*\Z")
_LOOK_BACK_BYTES = 80
_NEEDS_LINK_TIME_CODE = ("-fsanitize=cfi", "-fwhole-program-vtables", "-fvirtual-function-elimination")


def stands_alone(invocation: Invocation) -> bool:
    """Has the build said that there is nothing to keep apart?"""
    macros = (each.value or "" for each in invocation.command.arguments if each.option == "-D")
    return any(each.partition("=")[0] in ("DETHROW_WHOLE_PROGRAM", "DETHROW_NATIVE") for each in macros)


def isolating_options(invocation: Invocation, toolchain: Toolchain) -> list[str]:
    """runtime/tools/cc1plus gives the reasons."""
    if not toolchain.is_linux:
        return []
    options = [each.option for each in invocation.command.arguments]
    has_link_time_code = any(each.startswith("-flto") for each in options)
    must_keep_it = stands_alone(invocation) or any(each.startswith(_NEEDS_LINK_TIME_CODE) for each in options)
    return [
        *(() if toolchain.is_clang else ["-fno-reorder-blocks-and-partition"]),
        *(["-fno-lto"] if has_link_time_code and not must_keep_it else ()),
    ]


def exports_instances(source: str, headers: Iterable[str]) -> bool:
    """May another unit count on this one for an instance: is one instantiated explicitly, or defined in the source?"""
    for path in (source, *headers):
        text = Path(path).read_bytes()
        code = _COMMENT_OR_STRING.sub(b" ", text) if b"template" in text else b""
        starts = (each.start() for each in _TEMPLATE.finditer(code) if path == source or not each[1])
        if not all(_NO_INSTANTIATION.search(code, max(start - _LOOK_BACK_BYTES, 0), start) for start in starts):
            return True
    return False


def isolate_object(invocation: Invocation, path: str, source: str, headers: Iterable[str]) -> None:
    """`headers` are those that the unit read, but for the compiler's own."""
    if os.path.isfile(path) and not (invocation.has("-S", "-fsyntax-only") or stands_alone(invocation)):
        tool = runpy.run_path(str(resources.RUNTIME / "tools" / "isolate.py"))
        tool["isolate"](path, exports_instances(source, headers))
