"""Builds a program natively and translated, and runs both."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ...diagnostics import Code
from ..compilers.arguments import Argument, words_of
from ..compilers.commands import Command, Commands
from ..compilers.messages import blame_translation
from ..errors import Refusal, UsageError
from ..output.layout import Layout
from ..output.rebuild import translated_arguments
from ..output.writing import write_out
from ..paths import is_within, is_within_any, relative
from ..settings import Settings
from ..tree import SOURCE_SUFFIXES, Tree
from .allocations import INJECTOR, sweep_allocations
from .model import Comparison, Trial
from .runs import Run

BUILD_FAILED = Code(
    "DT013",
    "error",
    "the {build} build failed:\n{log}",
    "`verify` links every source into one program: pass its libraries after --, and --exclude the other programs",
)

_ABOUT_OUTPUT = ("-c", "-o", "-x", "-MD", "-MMD", "-MF", "-MT", "-MQ", "-MP")
_ABOUT_LINKING = ("-l", "-L", "-Wl,", "-Xlinker")
_ABOUT_CXX = ("-std=", "-stdlib=", "-fno-exceptions", "-fno-rtti")


def compare_builds(tree: Tree, commands: Commands, layout: Layout, settings: Settings, trial: Trial) -> Comparison:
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

    first = tree.files[next(iter(sources))]
    if trial.fail_allocations:
        _check_for_failing_allocations([commands.default, *sources.values()])

    def is_users(path: str) -> bool:
        return tree.place_of(path) is not None

    with tempfile.TemporaryDirectory(prefix="dethrow-") as scratch, ThreadPoolExecutor(settings.processes) as pool:
        out = os.path.realpath(f"{scratch}/out")
        write_out(layout, Path(out))
        link = [*linker.compiler, *linker.flags.toolchain]

        def users_file(name: str) -> str | None:
            path = os.path.realpath(name)
            path = layout.originals.get(relative(path, out), path) if is_within(path, out) else path
            return path if is_users(path) or is_within_any(path, map(os.path.realpath, settings.libraries)) else None

        def compile_one(build: str, number: int, place: str) -> str:
            command, is_c = sources[place], place.endswith(".c")
            arguments = _compile_arguments(command, is_c)
            if build == "native" or is_c:
                words = words_of(arguments) + ["-gdwarf-4"] * trial.fail_allocations
                words += ["-xc", tree.files[place]] if is_c else ["-fexceptions", "-frtti", f"{tree.base}/{place}"]
            else:
                words = [*translated_arguments(arguments, command.directory, tree, layout, out), f"{out}/{place}"]
            target = f"{scratch}/{build}{number}.o"
            log = _complaint_of([*command.compiler, *words, "-c", "-o", target], command.directory)
            if log is not None and build == "translated":
                raise Refusal(blame_translation(log, tree.files[place], users_file))
            if log is not None:
                raise Refusal(BUILD_FAILED.at(tree.files[place], build=build, log=log))
            return target

        def program_of(build: str, link_flags: Sequence[str]) -> str:
            objects = list(pool.map(compile_one, [build] * len(sources), range(len(sources)), sources))
            program = f"{scratch}/{build}{'.exe' * (os.name == 'nt')}"
            if (log := _complaint_of([*link, *objects, *link_flags, *libraries, "-o", program], ".")) is not None:
                raise Refusal(BUILD_FAILED.at(first, build=build, log=log))
            return program

        added = []
        if trial.fail_allocations:
            added = [f"{scratch}/injector.o", "-ldl", "-pthread"]
            machine = [flag for flag in linker.flags.toolchain if flag.startswith("-m")]
            words = [*linker.compiler, *machine, "-xc", "-std=gnu11", "-O1", "-fno-builtin", "-fPIC", "-c"]
            if (log := _complaint_of([*words, str(INJECTOR), "-o", added[0]], ".")) is not None:
                raise UsageError(f"--fail-allocations needs the GNU C library:\n{log}")
        programs = program_of("native", added), program_of("translated", [*added, *layout.link_flags])
        run = Run(f"{scratch}/program", trial.arguments, trial.input, settings.timeout_seconds)
        native, translated = map(run.of, programs)
        if not trial.fail_allocations:
            return Comparison(native, translated)
        # Runs of one program may get in each other's way, so they overlap only if the user asks.
        sweep = sweep_allocations(
            programs, run, first, is_users, sample=trial.sample, jobs=settings.jobs or 1, progress=trial.progress
        )
        return Comparison(native, translated, sweep)


def _check_for_failing_allocations(commands: Sequence[Command]) -> None:
    if sys.platform != "linux":
        raise UsageError("--fail-allocations needs Linux")
    for option in (argument.option for command in commands for argument in command.arguments):
        if re.fullmatch(r"-static(-pie|-libstdc\+\+)?|-fsanitize=.*(address|thread|memory|leak).*", option):
            raise UsageError(f"--fail-allocations replaces malloc for a shared C++ library, so it cannot take {option}")


def _is_for_linker(argument: Argument) -> bool:
    return argument.is_input or argument.option.startswith((*_ABOUT_LINKING, "-static", "-flto"))


def _compile_arguments(command: Command, is_c: bool) -> list[Argument]:
    dropped = _ABOUT_LINKING + (_ABOUT_CXX if is_c else ())
    return [
        argument
        for argument in command.arguments
        if not argument.is_input and argument.option not in _ABOUT_OUTPUT and not argument.option.startswith(dropped)
    ]


def _complaint_of(words: Sequence[str], directory: str) -> str | None:
    """None if the command succeeds."""
    environment = {**os.environ, "LANGUAGE": "C"}
    done = subprocess.run(words, cwd=directory, capture_output=True, text=True, errors="replace", env=environment)
    return done.stderr.rstrip() if done.returncode else None
