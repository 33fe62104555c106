"""Stands in front of the compiler, as ccache does, and hands it a translation of the file that it is given."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from .. import resources
from ..diagnostics import Code, Diagnostic
from .compilers.arguments import Argument
from .compilers.commands import Command, Commands, read_command
from .compilers.depfile import read_depfile, spell_depfile
from .errors import Refusal, UsageError, has_errors
from .output.build_flags import Flag
from .output.bypasses import ORIGINAL_READ
from .output.layout import RUNTIME_FOLDER, Layout, prefix_maps
from .output.rebuild import translated_arguments
from .output.writing import write_out
from .paths import is_within, unique
from .pipeline import Plan, plan_translation
from .running.cache import files_below
from .settings import Settings
from .tree import PRIVATE_FOLDER, SOURCE_SUFFIXES, Tree, tree_around

NOT_SEEN = Code(
    "DT012",
    "warning",
    "the compiler read this header, but the parser did not, so it is not translated",
    "look for an #if around its #include that only your compiler takes",
)


def launch_compiler(
    words: Sequence[str],
    roots: Sequence[str],
    dependencies: Sequence[str],
    settings: Settings,
    show: Callable[[Sequence[Diagnostic]], None],
) -> int:
    """Returns the exit status. A command that compiles no C++ runs as it is."""
    if not words:
        raise UsageError("give the compile command after --")
    start = words.index(settings.compiler) if settings.compiler in words else 0
    command = read_command(words[start:], os.getcwd())
    sources = _cxx_sources(command)
    if not sources:
        return subprocess.run(words).returncode
    output = _value_of("-o", command)
    if len(sources) > 1 or output is None or not _has("-c", command):
        raise UsageError("`launch` needs a command that compiles one file, with -c and -o")
    if not os.path.isfile(sources[0].option):
        raise UsageError(f"{sources[0].option} is not a file")

    tree, place = tree_around(sources[0].option, roots)
    settings = replace(settings, name_originals=True, compile_commands=None, exclude=())
    try:
        plan = plan_translation(tree, Commands(settings, command), settings, settings.style(), None)
    except Refusal as refusal:
        show(refusal.diagnostics)
        return 1
    show(plan.diagnostics)

    out = f"{os.path.realpath(output)}{PRIVATE_FOLDER}"
    _write_afresh(plan.layout, out)
    compiler = words[: words.index(command.compiler[0]) + len(command.compiler)]
    others = [argument for argument in command.arguments if argument not in sources]
    arguments = [*translated_arguments(others, command.directory, tree, plan.layout, out)]
    arguments += [flag.spelled(out) for flag in _debug_maps(tree, plan.layout)]
    if _has("-MD", command) or _has("-MMD", command):
        depfile = Path(_value_of("-MF", command) or Path(output).with_suffix(".d"))
    else:
        depfile = Path(out, PRIVATE_FOLDER, "read.d")
        arguments += ["-MD", "-MF", str(depfile)]
    if status := subprocess.run([*compiler, *arguments, f"{out}/{place}"]).returncode:
        depfile.unlink(missing_ok=True)
        return status if status > 0 else 1

    targets, read = read_depfile(os.fsdecode(depfile.read_bytes()))
    templates = [str(path) for folder in settings.style().template_folders for path in files_below(Path(folder))]
    paths = unique([*_originals(read, plan.layout, out), *dependencies, *templates])
    depfile.write_bytes(os.fsencode(spell_depfile(targets, paths, with_phony_rules=_has("-MP", command))))
    # The overlay is megabytes for each object, and nothing refers to it any more.
    shutil.rmtree(f"{out}/{PRIVATE_FOLDER}")
    show(bypassed := tuple(_bypassed(read, tree, plan, out)))
    if has_errors(bypassed):
        os.remove(output)
        return 1
    return 0


def _has(option: str, command: Command) -> bool:
    return any(argument.option == option for argument in command.arguments)


def _value_of(option: str, command: Command) -> str | None:
    return next((argument.value for argument in reversed(command.arguments) if argument.option == option), None)


def _cxx_sources(command: Command) -> list[Argument]:
    is_forced = _value_of("-x", command) == "c++"
    inputs = [argument for argument in command.arguments if argument.is_input]
    return [argument for argument in inputs if is_forced or argument.option.endswith(SOURCE_SUFFIXES)]


def _write_afresh(layout: Layout, out: str) -> None:
    if os.path.exists(out):
        shutil.rmtree(out)
    write_out(layout, Path(out))
    # -Wmissing-include-dirs would object to a folder from which nothing was included.
    for flag in layout.search_flags:
        if flag.place is not None and not os.path.isabs(flag.place):
            os.makedirs(os.path.join(out, flag.place), exist_ok=True)


def _debug_maps(tree: Tree, layout: Layout) -> Iterator[Flag]:
    folders = layout.overlay_folders | {RUNTIME_FOLDER: str(resources.RUNTIME)}
    return prefix_maps("debug", tree, replace(layout, overlay_folders=folders))


def _originals(read: Sequence[str], layout: Layout, out: str) -> Iterator[str]:
    for path in read:
        if not is_within(path, out):
            yield path
        elif (place := os.path.relpath(path, out)).startswith(f"{PRIVATE_FOLDER}/"):
            yield layout.originals[place]
        else:
            yield f"/{place}"


def _bypassed(read: Sequence[str], tree: Tree, plan: Plan, out: str) -> Iterator[Diagnostic]:
    """What the compiler says that it read is the proof that it read the translation."""
    parsed = set(plan.layout.originals.values())
    for path in unique(os.path.realpath(path) for path in read if not is_within(path, out)):
        if path in plan.changed:
            yield ORIGINAL_READ.at(path, spelling=path)
        elif path not in parsed and tree.place_of(path) is not None:
            yield NOT_SEEN.at(path)
