"""Prints diagnostics, differences, progress and summaries."""

import json
import os
import re
import shlex
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import click

from ..api import Comparison, Report, Sweep
from ..diagnostics import Diagnostic
from ..project.limits import is_too_large
from ..project.paths import is_within
from ..project.running.analyser import Progress
from ..project.verifying.model import ending

_COLOURS = {"error": "red", "warning": "magenta"}
_EXCERPT_BYTES = 100
"""How much of a long line is shown on each side of the column."""
_INACTIVE = "DT210"
_MOST_FILES_NAMED = 10
_LOG_EVERY_SECONDS = 10


def shown_path(path: str) -> str:
    return os.path.relpath(path) if is_within(path, os.getcwd()) else path


def shell_line(words: Sequence[str]) -> str:
    """Accented letters and the linker's wildcards go unquoted, since `$(...)` would pass the quotes on."""
    is_plain = re.compile(r"[\w@%+=:,./-]+|-Wl,[\w=,*-]+").fullmatch
    return " ".join(word if is_plain(word) else shlex.quote(word) for word in words)


def print_diagnostics(diagnostics: Sequence[Diagnostic], *, absolute: bool = False) -> None:
    for diagnostic in _summed_up(diagnostics):
        path = click.format_filename(diagnostic.path if absolute else shown_path(diagnostic.path))
        where = click.style(f"{path}:{diagnostic.line}:{diagnostic.column}:", bold=True)
        severity = click.style(f"{diagnostic.severity}:", fg=_COLOURS[diagnostic.severity], bold=True)
        message, *details = diagnostic.message.split("\n")
        lines = [f"{where} {severity} {message} [{diagnostic.code}]", *details, *_excerpt(diagnostic)]
        click.echo("\n".join([*lines, f"help: {diagnostic.help}"] if diagnostic.help else lines), err=True)


def _summed_up(diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
    """Inactive code is no concern of this build, so all of it gets one message, after those that are."""
    inactive = [each for each in diagnostics if each.code == _INACTIVE]
    if len(inactive) > 1:
        first, *others = inactive
        named = [f"    {shown_path(each.path)}: {each.message.rpartition(': ')[2]}" for each in others]
        if len(named) > _MOST_FILES_NAMED:
            named[_MOST_FILES_NAMED:] = ["    and more, which `dethrow check --format json` lists"]
        headline = f"{first.message}, and in {_count(len(others), 'other file')}"
        inactive = [replace(first, message="\n".join([headline, *named]))]
    return [each for each in diagnostics if each.code != _INACTIVE] + inactive


@lru_cache(maxsize=4)
def _lines_of(path: str) -> list[bytes]:
    return Path(path).read_bytes().splitlines() if os.path.isfile(path) and not is_too_large(path) else []


def _excerpt(diagnostic: Diagnostic) -> Iterator[str]:
    lines = _lines_of(diagnostic.path)
    if not 1 <= diagnostic.line <= len(lines) or b"\0" in lines[diagnostic.line - 1]:
        return
    line, offset = lines[diagnostic.line - 1], max(diagnostic.column - 1, 0)
    before, after = _printable(line[:offset][-_EXCERPT_BYTES:]), _printable(line[offset:][:_EXCERPT_BYTES])
    word = re.match(r"\w+", after)
    number = f"{diagnostic.line:5}"
    yield f"{number} | {before}{after}"
    indent = re.sub(r"[^\t]", " ", before)
    yield f"{' ' * len(number)} | {indent}" + click.style("^".ljust(word.end() if word else 1, "~"), fg="green")


def _printable(text: bytes) -> str:
    return re.sub(r"[\x00-\x08\x0a-\x1f\x7f]", "?", text.decode("utf-8-sig", errors="replace"))


def unified_diff(path: str, text: bytes) -> bytes:
    name = os.fsencode(shown_path(path))
    return _difference(Path(path).read_bytes(), text, name, name)


def _difference(old: bytes, new: bytes, old_name: bytes, new_name: bytes) -> bytes:
    import difflib

    old_lines, new_lines = (re.findall(rb"[^\n]*\n|[^\n]+", content) for content in (old, new))
    lines = difflib.diff_bytes(difflib.unified_diff, old_lines, new_lines, old_name, new_name)
    return b"".join(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)


def print_comparison(comparison: Comparison) -> None:
    native, translated = comparison.native, comparison.translated
    if comparison.is_same:
        lines = _count(len(native.output.splitlines()), "line")
        click.echo(f"dethrow: the same: {lines} of output, {ending(native.status)}", err=True)
        return
    click.echo(_difference(native.output, translated.output, b"native", b"translated"), nl=False)
    click.echo(translated.errors, nl=False, err=True)
    endings = f"native {ending(native.status)}, translated {ending(translated.status)}"
    click.echo(f"dethrow: not the same: {endings}", err=True)


def print_sweep(sweep: Sweep) -> None:
    print_diagnostics(sweep.diagnostics)
    verdict = f"{len(sweep.differing)} differ" if sweep.differing else "the same"
    lines = [f"{sweep.tried} of {_count(sweep.allocations, 'allocation')} failed in turn: {verdict}"]
    if not sweep.allocations:
        lines.append("no call of operator new was seen; one of your own must call malloc itself, and not be inlined")
    if sweep.ended_by_signal:
        lines.append(f"{sweep.ended_by_signal} killed both builds, so no leak could show; catch std::bad_alloc in main")
    if sweep.unpaired:
        lines.append(f"{_count(sweep.unpaired, 'allocation')} that only one build makes could not be tried")
    if sweep.unsteady:
        lines.append(f"{sweep.unsteady} differed in one try of two; the program does not repeat itself exactly")
    click.echo("\n".join(f"dethrow: {line}" for line in lines), err=True)


def as_json(report: Report, *, with_diffs: bool) -> str:
    record: dict[str, object] = {
        "ok": report.ok,
        "diagnostics": [asdict(diagnostic) for diagnostic in report.diagnostics],
        "changed": sorted(report.changed),
    }
    if with_diffs:
        record["diffs"] = {
            path: unified_diff(path, text).decode(errors="replace") for path, text in sorted(report.changed.items())
        }
    return json.dumps(record, indent=2)


def print_summary(report: Report, *, is_dry_run: bool) -> None:
    shown = _summed_up(report.diagnostics)
    errors = sum(diagnostic.severity == "error" for diagnostic in shown)
    warnings = len(shown) - errors
    if errors:
        parts = [_count(errors, "error")] + ["nothing written"] * (not is_dry_run)
    else:
        files = _count(len(report.changed), "file")
        if report.library_files_changed:
            files += f" and {_count(report.library_files_changed, 'library header')}"
        parts = [f"{files} {'to translate' if is_dry_run else 'translated'}"]
        parts.append(f"{report.analysed} parsed, {report.recalled} cached")
        if not is_dry_run:
            parts.append(f"{report.written} written, {report.removed} removed")
    if warnings:
        parts.append(_count(warnings, "warning"))
    if report.silenced:
        parts.append(f"{report.silenced} silenced")
    click.echo(f"dethrow: {'; '.join(parts)}", err=True)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress_bar(label: str, *, in_logs: bool = False) -> Iterator[Progress | None]:
    """The bar appears on a terminal, once there is something to do. With `in_logs`, others get a line now and then."""
    with ExitStack() as stack:
        bar: Any = None
        logged = None

        def log(done: int, total: int) -> None:
            nonlocal logged
            if logged is None or done == total or time.monotonic() - logged > _LOG_EVERY_SECONDS:
                logged = time.monotonic()
                click.echo(f"dethrow: {label.lower()} {done}/{total}", err=True)

        def advance(done: int, total: int) -> None:
            nonlocal bar
            if bar is None:
                bar = stack.enter_context(click.progressbar(length=total, label=label, show_pos=True, file=sys.stderr))
            bar.length, bar.finished = total, False
            bar.update(done - bar.pos)

        yield advance if sys.stderr.isatty() else log if in_logs else None
