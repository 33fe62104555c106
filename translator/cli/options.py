"""The options that `translate`, `check`, `verify` and `launch` share."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from ..project.config import find_config, load_settings
from ..project.settings import DIALECTS, Settings

Function = TypeVar("Function", bound=Callable[..., None])

_COMPILER_FLAGS = "dethrow.compiler_flags"
_OPTIONS = (
    click.option("--dialect", type=click.Choice(DIALECTS), help="Which macros to write.  [default: odf]"),
    click.option("--classic", is_flag=True, help="Write the dialect's documented macros alone."),
    click.option("--compiler", metavar="CXX", help="The compiler that will build it.  [default: $CXX, then c++]"),
    click.option(
        "-p",
        "compile_commands",
        metavar="BUILD_DIR",
        type=click.Path(exists=True),
        help="Take each file's flags from compile_commands.json.",
    ),
    click.option(
        "--library",
        "libraries",
        multiple=True,
        type=click.Path(exists=True),
        help="A third-party header or folder to translate into the overlay. Repeatable.",
    ),
    click.option("--overlay/--no-overlay", help="Translate the standard library's headers.  [default: on]"),
    click.option(
        "--templates",
        multiple=True,
        type=click.Path(exists=True, file_okay=False),
        help="A folder of templates that override the bundled ones. Repeatable.",
    ),
    click.option("--exclude", metavar="PATTERN", multiple=True, help="Do not parse these on their own. Repeatable."),
    click.option(
        "--unreached-headers/--no-unreached-headers", help="Parse the headers that no source includes.  [default: on]"
    ),
    click.option("--name-originals", is_flag=True, help="Add #line, so that errors and debuggers show the original."),
    click.option(
        "--terminate-on-bad-alloc/--no-terminate-on-bad-alloc",
        help="End the program on bad_alloc and length_error, for fewer guards.  [default: off]",
    ),
    click.option("-j", "--jobs", metavar="N", type=click.IntRange(1), help="Parses at once.  [default: all cores]"),
    click.option(
        "--timeout",
        "timeout_seconds",
        metavar="SECONDS",
        type=click.FloatRange(0, min_open=True),
        help=f"The longest that one file may take.  [default: {Settings.timeout_seconds}]",
    ),
    click.option(
        "--ignore",
        metavar="CODE[:PATTERN]",
        multiple=True,
        help="Silence a code, or only in some files. Repeatable.",
    ),
    click.option(
        "--ignore-path", "ignore_paths", metavar="PATTERN", multiple=True, help="Silence all in some files. Repeatable."
    ),
    click.option("--baseline", type=click.Path(dir_okay=False), help="A file of warnings that are accepted."),
    click.option("--update-baseline", is_flag=True, help="Write this run's warnings to that file."),
    click.option("--warnings-as-errors/--no-warnings-as-errors", help="Fail on any other warning.  [default: off]"),
    click.option(
        "--config",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="The settings file.  [default: the nearest dethrow.toml]",
    ),
)


class CommandWithCompilerFlags(click.Command):
    """Takes what follows `--` as the compiler's, where click would take it as more of SOURCE."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        ctx.meta[_COMPILER_FLAGS] = tuple(args[end + 1 :])
        return super().parse_args(ctx, args[:end])

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "[-- COMPILER_FLAGS...]"]


source_arguments = click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path(exists=True))


def translation_options(function: Function) -> Function:
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


def config_from(options: dict[str, Any]) -> Path | None:
    config: Path | None = options["config"]
    return config or find_config(Path.cwd())


def settings_from(options: dict[str, Any]) -> Settings:
    """The command line's values replace those of the file, and its lists extend the file's."""
    context = click.get_current_context()
    config = config_from(options)
    settings = load_settings(config) if config else Settings()
    given = {
        name: value
        for name, value in options.items()
        if name != "config" and context.get_parameter_source(name) is ParameterSource.COMMANDLINE
    }
    given["flags"] = context.meta.get(_COMPILER_FLAGS, ())
    lists = {name: getattr(settings, name) + value for name, value in given.items() if isinstance(value, tuple)}
    return replace(settings, **(given | lists))
