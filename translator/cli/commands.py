"""The commands. They call the API, print, and choose the exit status."""

import os
import sys
import traceback
from functools import partial
from typing import Any

import click

from .. import __version__, api
from . import display
from .options import CommandWithCompilerFlags, settings_from, source_arguments, translation_options, words_after_dashes

_BAD_INPUT = 1
_BAD_USAGE_OR_OUR_FAULT = 2


class _Main(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except api.UsageError as error:
            message, status = f"error: {error}", _BAD_USAGE_OR_OUR_FAULT
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            message, status = f"error: {where}{error.strerror or error}", _BAD_INPUT
        except api.InternalError as error:
            message, status = f"internal error {error}", _BAD_USAGE_OR_OUR_FAULT
        except Exception:
            message, status = f"internal error:\n{traceback.format_exc()}", _BAD_USAGE_OR_OUR_FAULT
        click.echo(f"dethrow: {message}", err=True)
        sys.exit(status)


@click.group(cls=_Main, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(__version__, prog_name="dethrow")
def main() -> None:
    """Run C++ that throws in programs built with -fno-exceptions -fno-rtti."""


@main.command(cls=CommandWithCompilerFlags)
@click.option("-o", "--out", metavar="OUT", required=True, type=click.Path(file_okay=False), help="Where to write.")
@source_arguments
@translation_options
def translate(sources: tuple[str, ...], out: str, **options: Any) -> None:
    """Mirror SOURCE, a folder or files, into OUT, translated."""
    with display.progress_bar() as progress:
        report = api.translate(sources, out, settings_from(options), progress)
    display.print_diagnostics(report.diagnostics)
    display.print_summary(report, is_dry_run=False)
    sys.exit(0 if report.ok else _BAD_INPUT)


@main.command()
@click.option("--link", is_flag=True, help="Print what follows the objects on the link line instead.")
@click.argument("out", required=False, type=click.Path(exists=True, file_okay=False))
def flags(link: bool, out: str | None) -> None:
    """Print the compiler flags for OUT, or without it for hand-written dialect code."""
    click.echo(os.fsencode(display.shell_line(api.link_flags(out) if link else api.compile_flags(out))))


@main.command(cls=CommandWithCompilerFlags)
@click.option("--diff", is_flag=True, help="Show what `translate` would change.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
@source_arguments
@translation_options
def check(sources: tuple[str, ...], diff: bool, form: str, **options: Any) -> None:
    """Report what `translate` would, and forgotten scaffolding. Writes nothing."""
    with display.progress_bar() as progress:
        report = api.check(sources, settings_from(options), progress)
    if form == "json":
        click.echo(display.as_json(report, with_diffs=diff))
    else:
        if diff:
            click.echo(b"".join(display.unified_diff(*change) for change in sorted(report.changed.items())), nl=False)
        display.print_diagnostics(report.diagnostics)
        display.print_summary(report, is_dry_run=True)
    sys.exit(0 if report.ok else _BAD_INPUT)


@main.command(cls=CommandWithCompilerFlags)
@source_arguments
@translation_options
def verify(sources: tuple[str, ...], **options: Any) -> None:
    """Build the program natively and translated, run both, and compare their output and exit status."""
    with display.progress_bar() as progress:
        report, comparison = api.verify(sources, settings_from(options), progress)
    display.print_diagnostics(report.diagnostics)
    if comparison is None:
        display.print_summary(report, is_dry_run=True)
        sys.exit(_BAD_INPUT)
    display.print_comparison(comparison)
    sys.exit(0 if comparison.is_same else _BAD_INPUT)


@main.command(cls=CommandWithCompilerFlags)
@click.option("--root", "roots", multiple=True, type=click.Path(), help="A folder of your own headers. Repeatable.")
@click.option("--depend", multiple=True, type=click.Path(), help="A file to add to the dependency file. Repeatable.")
@translation_options
def launch(roots: tuple[str, ...], depend: tuple[str, ...], **options: Any) -> None:
    """Run the compile command that follows `--` on a translation of its source file."""
    from ..project.launcher import launch_compiler

    settings = settings_from(options, with_flags=False)
    show = partial(display.print_diagnostics, absolute=True)
    sys.exit(launch_compiler(words_after_dashes(), roots, depend, settings, show))


@main.command("cmake-dir")
def cmake_dir() -> None:
    """Print the folder that holds dethrowConfig.cmake."""
    click.echo(os.fsencode(api.cmake_dir()))
