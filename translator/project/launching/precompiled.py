"""Precompiled headers. One is made as asked, but holds untranslated code, so a translation reads its text instead."""

import os
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..compilers.arguments import Argument, plain, words_of
from ..compilers.line_markers import AS_NATIVE, stretches
from ..paths import write_atomically
from .invocation import Input, Invocation

PRECOMPILED_SUFFIXES = (".gch", ".pch")
_NOTE = ".dethrow"
"""Beside a precompiled header, a file with this suffix names the header that it was made from."""


def precompile(invocation: Invocation, header: Input) -> int:
    """With exceptions on, so that the header compiles, and so that no translation will accept the result."""
    words = [*invocation.prefix, *words_of(invocation.command.arguments), *AS_NATIVE]
    status = subprocess.run(words).returncode
    output = invocation.value_of("-o")
    if status == 0 and output and output.endswith(".gch") and not os.path.exists(output.removesuffix(".gch")):
        write_atomically(Path(output + _NOTE), os.fsencode(os.path.abspath(header.name)))
    return status


def with_headers_as_text(invocation: Invocation) -> Invocation:
    arguments = list(_as_text(invocation))
    forced = [each.value for each in arguments if each.option == "-include"]
    if any(os.path.exists(f"{name}{suffix}") for name in forced for suffix in PRECOMPILED_SUFFIXES):
        arguments = [_past_the_driver(each) if each.option == "-include" else each for each in arguments]
    return invocation if tuple(arguments) == invocation.command.arguments else invocation.with_arguments(arguments)


def _past_the_driver(forced: Argument) -> Argument:
    """Clang's driver would replace it with the precompiled header that lies beside it."""
    return replace(forced, words=("-Xpreprocessor", forced.option, "-Xpreprocessor", forced.value or ""))


def _as_text(invocation: Invocation) -> Iterator[Argument]:
    arguments = invocation.command.arguments
    forced = {os.path.realpath(each.value or "") for each in arguments if each.option == "-include"}
    for argument in arguments:
        if argument.option == "-include-pch" and (header := _source_of_clang_header(invocation, argument)):
            if os.path.realpath(header) not in forced:
                yield plain("-include", header)
        elif argument.option == "-include" and (header := _source_of_gcc_header(invocation, argument)):
            yield plain("-include", header)
        else:
            yield argument


def _source_of_gcc_header(invocation: Invocation, argument: Argument) -> str | None:
    """GCC is content to find NAME.gch, with no NAME anywhere."""
    for folder in (".", *(each.path for each in invocation.command.flags.search)):
        path = os.path.join(folder, argument.value or "")
        if os.path.exists(f"{path}.gch") and os.path.exists(note := f"{path}.gch{_NOTE}"):
            return os.fsdecode(Path(note).read_bytes())
        if os.path.exists(path):
            break
    return None


def _source_of_clang_header(invocation: Invocation, argument: Argument) -> str | None:
    """When it only preprocesses, Clang includes the header from which the file was made."""
    unchecked = ("-Xclang", "-fno-validate-pch", "-include-pch", argument.value or "")
    ask = [*invocation.command.compiler, *unchecked, "-xc++", "-E", "-"]
    text = subprocess.run(ask, stdin=subprocess.DEVNULL, capture_output=True).stdout
    header = next((each.name for each in stretches(text) if each.is_entered and not each.name.startswith("<")), None)
    if header is None:
        return None
    # CMake precompiles an empty NAME.cxx, with NAME forced in.
    return header.removesuffix(".cxx") if os.path.isfile(header.removesuffix(".cxx")) else header
