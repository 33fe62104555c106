"""Builds a program natively and translated, and runs both."""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ..diagnostics import Code
from .compilers.arguments import Argument
from .compilers.commands import Command, Commands
from .errors import Refusal, UsageError
from .output.layout import Layout
from .output.rebuild import translated_arguments
from .output.writing import write_out
from .paths import is_within_any
from .settings import Settings
from .tree import SOURCE_SUFFIXES, Tree

BUILD_FAILED = Code(
    "DT013",
    "error",
    "the {build} build failed:\n{log}",
    "`verify` links every source into one program: pass its libraries after --, and --exclude the other programs",
)

_ABOUT_OUTPUT = ("-c", "-o", "-x", "-MD", "-MMD", "-MF", "-MT", "-MQ", "-MP")
_ABOUT_LINKING = ("-l", "-L", "-Wl,", "-Xlinker")
_ABOUT_CXX = ("-std=", "-stdlib=", "-fno-exceptions", "-fno-rtti")


@dataclass(frozen=True)
class Behaviour:
    output: bytes
    errors: bytes
    """Standard error. It is not compared, since the two runtimes word an uncaught exception differently."""
    status: int | None
    """Negative for a signal, and None if the program did not end in time."""


@dataclass(frozen=True)
class Comparison:
    native: Behaviour
    translated: Behaviour

    @property
    def is_same(self) -> bool:
        one, other = self.native, self.translated
        return one.status is not None and (one.output, one.status) == (other.output, other.status)


def compare_builds(tree: Tree, commands: Commands, layout: Layout, settings: Settings) -> Comparison:
    sources = {
        place: commands.of(path)[0]
        for place, path in tree.files.items()
        if place.endswith((*SOURCE_SUFFIXES, ".c"))
        and not settings.excludes(place)
        and (commands.lists(path) or not commands.has_database)
        and (path in tree.named or is_within_any(path, tree.mirrored))
    }
    linker = next((command for place, command in sources.items() if not place.endswith(".c")), None)
    if linker is None:
        raise UsageError("there is no C++ source file to build")
    libraries = [word for argument in commands.default.arguments if _is_for_linker(argument) for word in argument.words]

    with tempfile.TemporaryDirectory(prefix="dethrow-") as scratch, ThreadPoolExecutor(settings.processes) as pool:
        out = os.path.realpath(f"{scratch}/out")
        write_out(layout, Path(out))

        def compile_one(build: str, number: int, place: str) -> str:
            command, is_c = sources[place], place.endswith(".c")
            arguments = _compile_arguments(command, is_c)
            if build == "native" or is_c:
                words = [word for argument in arguments for word in argument.words]
                words += ["-xc", tree.files[place]] if is_c else ["-fexceptions", "-frtti", f"{tree.base}/{place}"]
            else:
                words = [*translated_arguments(arguments, command.directory, tree, layout, out), f"{out}/{place}"]
            target = f"{scratch}/{build}{number}.o"
            _build(build, [*command.compiler, *words, "-c", "-o", target], command.directory, tree.files[place])
            return target

        def behaviour_of(build: str, link_flags: Sequence[str]) -> Behaviour:
            objects = list(pool.map(compile_one, [build] * len(sources), range(len(sources)), sources))
            # Both have one name, since a program may print it.
            program = f"{scratch}/program"
            words = [*linker.compiler, *linker.flags.toolchain, *objects, *link_flags, *libraries, "-o", program]
            _build(build, words, os.getcwd(), tree.files[next(iter(sources))])
            return _run(program, settings.timeout_seconds)

        return Comparison(behaviour_of("native", ()), behaviour_of("translated", layout.link_flags))


def _is_for_linker(argument: Argument) -> bool:
    return argument.is_input or argument.option.startswith((*_ABOUT_LINKING, "-static", "-flto"))


def _compile_arguments(command: Command, is_c: bool) -> list[Argument]:
    dropped = _ABOUT_LINKING + (_ABOUT_CXX if is_c else ())
    return [
        argument
        for argument in command.arguments
        if not argument.is_input and argument.option not in _ABOUT_OUTPUT and not argument.option.startswith(dropped)
    ]


def _build(build: str, words: Sequence[str], directory: str, source: str) -> None:
    done = subprocess.run(words, cwd=directory, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise Refusal(BUILD_FAILED.at(source, build=build, log=done.stderr.rstrip()))


def _run(program: str, timeout_seconds: float) -> Behaviour:
    try:
        done = subprocess.run([program], stdin=subprocess.DEVNULL, capture_output=True, timeout=timeout_seconds)
    except subprocess.TimeoutExpired as expiry:
        return Behaviour(expiry.stdout or b"", expiry.stderr or b"", None)
    return Behaviour(done.stdout, done.stderr, done.returncode)
