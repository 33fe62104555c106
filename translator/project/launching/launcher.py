"""Runs any command of a compiler, with each C++ source in it replaced by its translation."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from ... import resources
from ...diagnostics import Code
from ...targets.flags import OTHER_TARGETS_TOOLS
from ..compilers.arguments import DEPENDENCY_OPTIONS, Argument, plain
from ..compilers.commands import read_command
from ..compilers.toolchain import Toolchain, find_toolchain
from ..errors import UsageError
from ..output.build_flags import link_arguments
from ..output.layout import naming_original
from ..running.cache import open_cache
from .compilation import Launch, compile_source
from .invocation import CXX, CXX_HEADER, Input, Invocation
from .precompiled import precompile, with_headers_as_text

NOT_TRANSLATED = Code(
    "DT017",
    "warning",
    "this {language} file is compiled as it is, since dethrow translates only C++ source",
    "keep code that throws, catches or holds objects across a throw in C++ source files",
)

_FOR_THE_LINKER = ("-l", "-L", "-Wl,", "-Xlinker")


def launch_compiler(words: Sequence[str], launch: Launch) -> int:
    """Returns the exit status."""
    if not words:
        raise UsageError("give the compile command after --")
    if shutil.which(words[0]) is None:
        raise UsageError(f"cannot find the compiler {words[0]}")
    start = words.index(launch.settings.compiler) if launch.settings.compiler in words else 0
    command = read_command(words[start:], os.getcwd())
    invocation = Invocation(tuple(words[: words.index(command.compiler[0]) + len(command.compiler)]), command)
    inputs = list(invocation.inputs()) if invocation.compiles else []
    sources = [each for each in inputs if each.language == CXX]
    if _is_malformed(invocation, sources):
        return _run(words)  # The compiler has its own words for these.

    others = [NOT_TRANSLATED.at(os.path.abspath(one.name), language=one.language) for one in inputs if one.is_other_cxx]
    if others and not launch.report(others):
        return 1
    if not sources and (headers := [each for each in inputs if each.language == CXX_HEADER]):
        return precompile(invocation, headers[0])
    if not sources:
        return _run([*words, *(_link_flags(invocation) if inputs and invocation.links else ())])
    invocation = with_headers_as_text(invocation)
    if invocation.links:
        return _compile_and_link(launch, invocation, inputs)
    statuses = [_compile(launch, invocation, source) for source in sources]
    # What else a command with -o names is for the linker, which does not run.
    if len(inputs) > len(sources) and not invocation.has("-o"):
        statuses.append(_run([*invocation.prefix, *_with_sources_replaced(invocation, inputs, {})]))
    return max(statuses)


def _is_malformed(invocation: Invocation, sources: Sequence[Input]) -> bool:
    """Split up, or given a copy, the compiler would not notice these. It might even overwrite the source."""
    files = [os.path.realpath(each.name) for each in sources if each.name != "-"]
    output = invocation.value_of("-o")
    if output is not None and len(sources) > 1 and invocation.has("-c", "-S"):
        return True
    overwrites = output is not None and os.path.isfile(output) and os.path.realpath(output) in files
    return overwrites or not all(map(os.path.exists, files))


def _run(words: Sequence[str]) -> int:
    status = subprocess.run(words).returncode
    return status if status >= 0 else 1


def _compile(launch: Launch, invocation: Invocation, source: Input) -> int:
    if os.path.isfile(source.name):
        return compile_source(launch, invocation, source.name)
    # Standard input, a pipe or the null device can be read only once, and not by the parser.
    text = sys.stdin.buffer.read() if source.name == "-" else Path(source.name).read_bytes()
    with tempfile.TemporaryDirectory(prefix="dethrow-") as folder:
        copy = Path(folder, os.path.basename(source.name))
        copy.write_bytes(naming_original(text, "<stdin>" if source.name == "-" else source.name))
        beside = invocation.with_arguments([plain("-iquote", "."), *invocation.command.arguments])
        return compile_source(launch, beside, str(copy))


def _compile_and_link(launch: Launch, invocation: Invocation, inputs: Sequence[Input]) -> int:
    toolchain = _toolchain_of(invocation)
    quiet = [Argument(word, None, (word,)) for word in ["-Qunused-arguments"] if toolchain and toolchain.is_clang]
    options = [each for each in invocation.options_but("-o") if not each.option.startswith(_FOR_THE_LINKER)]
    objects: dict[int, str] = {}
    with tempfile.TemporaryDirectory(prefix="dethrow-") as folder:
        for number, source in enumerate(inputs):
            if source.language == CXX:
                objects[number] = os.path.join(folder, f"{number}.o")
                names = _names_of_by_products(invocation, source, len(inputs), toolchain)
                alone = [*options, *quiet, *names, Argument("-c", None, ("-c",)), plain("-o", objects[number])]
                if status := _compile(launch, invocation.with_arguments(alone), source):
                    return status
        rest = [each for each in invocation.command.arguments if each.option not in DEPENDENCY_OPTIONS]
        words = _with_sources_replaced(invocation.with_arguments([*rest, *quiet]), inputs, objects)
        return _run([*invocation.prefix, *words, *_link_flags(invocation)])


def _names_of_by_products(
    invocation: Invocation, source: Input, inputs: int, toolchain: Toolchain | None
) -> Iterator[Argument]:
    """Dependency and coverage files are named for the program, and not for the object that is made on the way."""
    program, name = invocation.value_of("-o"), Path(source.name)
    if invocation.has("-MD", "-MMD"):
        if not any(map(invocation.value_of, ("-MF", "-MD", "-MMD"))):
            yield plain("-MF", f"{os.path.splitext(program or name.name)[0]}.d")
        if not invocation.has("-MT", "-MQ"):
            yield plain("-MQ", program or f"{name.stem}.o")
    if toolchain is None or invocation.has("-dumpdir", "-dumpbase") or program == os.devnull:
        return
    if toolchain.major_version >= (17 if toolchain.is_clang else 11):
        stem = "a" if program in (None, "a.out") else str(program).removesuffix(".exe")
        is_namesake = not toolchain.is_clang and inputs == 1 and os.path.basename(stem) == name.stem
        yield plain("-dumpdir", os.path.join(os.path.dirname(stem) or ".", "") if is_namesake else f"{stem}-")
        if not toolchain.is_clang:
            yield plain("-dumpbase", name.stem)


def _with_sources_replaced(invocation: Invocation, inputs: Sequence[Input], objects: dict[int, str]) -> Iterator[str]:
    """Each C++ source gives way to its object, by its number among the inputs, or to nothing."""
    numbered, language = enumerate(inputs), "none"
    for argument in invocation.command.arguments:
        if argument.is_input:
            number, given = next(numbered)
            is_source = given.language == CXX
            name, wanted = (objects.get(number), "none") if is_source else (given.name, given.forced_language)
            if name is not None:
                yield from ("-x", wanted, name) if wanted != language else (name,)
                language = wanted
        elif argument.option not in ("-x", "--"):
            yield from argument.words


def _toolchain_of(invocation: Invocation) -> Toolchain | None:
    """None if the compiler refuses the flags, which it will say itself."""
    command = invocation.command
    try:
        return find_toolchain(command.compiler, command.flags.toolchain, command.directory, open_cache())
    except UsageError:
        return None


def _link_flags(invocation: Invocation) -> list[str]:
    toolchain = _toolchain_of(invocation)
    if toolchain is None or invocation.has("-r"):
        return []
    if toolchain.is_linux:
        return link_arguments("hosted") * toolchain.can_export_symbols
    check = [] if toolchain.is_clang else [f"-B{resources.RUNTIME / OTHER_TARGETS_TOOLS}/"]
    return [*check, *link_arguments("bare_metal") * toolchain.is_bare_metal]
