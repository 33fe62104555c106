"""The commands. They call the API, print, and choose the exit status."""

import gc
import os
import sys
import traceback
from functools import partial
from typing import Any, BinaryIO

import click

from .. import __version__, api
from ..project.warnings.policy import Policy
from . import display
from .options import CommandWithCompilerFlags, config_from, settings_from, source_arguments, translation_options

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
        except MemoryError:
            message, status = "error: out of memory [DT018]", _BAD_INPUT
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
    # Nearly all that a run allocates lives until it ends, so frequent searches for cycles only cost time.
    gc.set_threshold(200_000)


@main.command(cls=CommandWithCompilerFlags)
@click.option("-o", "--out", metavar="OUT", type=click.Path(file_okay=False), help="Where to write.")
@click.option("--in-place", is_flag=True, help="Rewrite SOURCE itself. Git must hold each file that changes.")
@click.option("--force", is_flag=True, help="With --in-place, rewrite even what git does not hold.")
@source_arguments
@translation_options
def translate(sources: tuple[str, ...], out: str | None, in_place: bool, force: bool, **options: Any) -> None:
    """Mirror SOURCE, a folder or files, into OUT, translated."""
    if in_place == (out is not None):
        raise click.UsageError("give either -o OUT or --in-place")
    if force and not in_place:
        raise click.UsageError("--force goes with --in-place")
    with display.progress_bar("Parsing") as progress:
        if out is None:
            report = api.translate_in_place(sources, settings_from(options), progress, force=force)
        else:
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
@click.option("--format", "form", type=click.Choice(["text", "json", "sarif"]), default="text", show_default=True)
@source_arguments
@translation_options
def check(sources: tuple[str, ...], diff: bool, form: str, **options: Any) -> None:
    """Report what `translate` would, and what code that already uses the runtime lacks."""
    with display.progress_bar("Parsing") as progress:
        report = api.check(sources, settings_from(options), progress)
    if form == "json":
        click.echo(display.as_json(report, with_diffs=diff))
    elif form == "sarif":
        from .sarif import as_sarif

        click.echo(as_sarif(report))
    else:
        if diff:
            click.echo(b"".join(display.unified_diff(*change) for change in sorted(report.changed.items())), nl=False)
        display.print_diagnostics(report.diagnostics)
        display.print_summary(report, is_dry_run=True)
    sys.exit(0 if report.ok else _BAD_INPUT)


@main.command(cls=CommandWithCompilerFlags)
@click.option("--arg", "arguments", metavar="WORD", multiple=True, help="An argument of the program. Repeatable.")
@click.option("--input", "input_file", type=click.File("rb"), help="The program's standard input, or - for dethrow's.")
@click.option("--fail-allocations", is_flag=True, help="Also run both with each allocation failing in turn.")
@click.option("--sample", metavar="N", type=click.IntRange(1), help="Fail only N of the allocations.")
@source_arguments
@translation_options
def verify(
    sources: tuple[str, ...],
    arguments: tuple[str, ...],
    input_file: BinaryIO | None,
    fail_allocations: bool,
    sample: int | None,
    **options: Any,
) -> None:
    """Build the program natively and translated, run both, and compare their output and exit status."""
    if sample and not fail_allocations:
        raise click.UsageError("--sample goes with --fail-allocations")
    with display.progress_bar("Parsing") as parsing, display.progress_bar("Failing", in_logs=True) as failing:
        trial = api.Trial(arguments, input_file.read() if input_file else b"", fail_allocations, sample, failing)
        report, comparison = api.verify(sources, settings_from(options), parsing, trial)
    display.print_diagnostics(report.diagnostics)
    if comparison is None:
        display.print_summary(report, is_dry_run=True)
        sys.exit(_BAD_INPUT)
    display.print_comparison(comparison)
    if comparison.sweep is not None:
        display.print_sweep(comparison.sweep)
    sys.exit(0 if comparison.ok else _BAD_INPUT)


@main.command(context_settings={"allow_interspersed_args": False})
@click.option("--root", "roots", multiple=True, type=click.Path(), help="A folder of your own headers. Repeatable.")
@click.option("--depend", multiple=True, type=click.Path(), help="A file to add to the dependency file. Repeatable.")
@click.option("--keep", is_flag=True, help="Leave the translation in OBJECT.dethrow.")
@click.option("--cmake-folder", hidden=True)
@translation_options
@click.argument("command", metavar="[--] COMPILER ARGUMENTS...", nargs=-1, type=click.UNPROCESSED)
def launch(
    command: tuple[str, ...],
    roots: tuple[str, ...],
    depend: tuple[str, ...],
    keep: bool,
    cmake_folder: str | None,
    **options: Any,
) -> None:
    """Run any command of a compiler, with each C++ source replaced by its translation."""
    from ..project.launching.compilation import Launch
    from ..project.launching.launcher import launch_compiler

    settings = settings_from(options)
    policy = Policy(settings, is_one_of_many=True)
    # What decides the warnings also decides whether the compilation succeeds.
    decisive = (config_from(options), None if settings.update_baseline else settings.baseline)
    dependencies = (*depend, *(os.path.abspath(path) for path in decisive if path and os.path.exists(path)))
    show = partial(display.print_diagnostics, absolute=True)
    sys.exit(launch_compiler(command, Launch(settings, policy, show, roots, dependencies, cmake_folder, keep)))


@main.command()
@click.argument("code", required=False)
def explain(code: str | None) -> None:
    """Print the page about a diagnostic's CODE, such as DT202. Without CODE, list them all."""
    click.echo(api.explain(code))


@main.command("cmake-dir")
def cmake_dir() -> None:
    """Print the folder that holds dethrowConfig.cmake."""
    click.echo(os.fsencode(api.cmake_dir()))
