"""python -m benchmarks"""

import os
import platform
import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import click

from . import chart, launching, sizes, speed, tables, translation
from .builds import ROOT, Builds
from .processes import BenchmarkError, run
from .results import WORKLOADS, Comparison, Figure

Measure = Callable[[Builds, int], list[Figure]]
FOR_EACH_COMPILER: dict[str, Measure] = {"stack": speed.stack, "size": sizes.json_size, "build": launching.build_times}
FIGURES: dict[str, Measure] = {
    "threads": speed.two_threads,
    "firmware": sizes.firmware,
    "firmware_json": sizes.firmware_json,
    "translation": translation.translator_speed,
    "compile_time": translation.compile_time,
    "classes": translation.many_classes,
    "table": translation.large_table,
}
NAMES = [*(workload.name for workload in WORKLOADS), *FOR_EACH_COMPILER, *FIGURES]
PAGE = ROOT / "docs/performance.md"
GENERATED = re.compile(r"(?<=<!-- results -->\n).*(?=<!-- end of results -->)", re.S)


def machine() -> str:
    info = Path("/proc/cpuinfo")
    models = re.findall(r"^model name\s*: (.*)", info.read_text(), re.M) if info.exists() else []
    return f"{os.cpu_count()} CPUs, {models[0] if models else 'of an unknown model'}, {platform.machine()}"


@dataclass
class Results:
    comparisons: dict[str, list[Comparison]]
    figures: dict[str, list[Figure]]
    """Both by compiler."""
    others: list[Figure] = field(default_factory=list)


def report(results: Results, runs: int) -> str:
    parts = [f"Measured on {machine()}. Times are the best of {runs} runs, in ns, with instructions in brackets."]
    for compiler, comparisons in results.comparisons.items():
        figures = results.figures[compiler]
        if comparisons or figures:
            parts.append(f"### {compiler} {run(compiler, '-dumpfullversion', '-dumpversion').output.strip()}")
        parts += [tables.comparisons_table(comparisons)] if comparisons else []
        parts += [tables.figures_table(figures)] if figures else []
    if results.others:
        heading = f"### Firmware, and other work with {next(iter(results.comparisons))}"
        parts += [heading, tables.figures_table(results.others)]
    return "\n\n".join(parts) + "\n"


def measure(names: list[str], compilers: tuple[str, ...], runs: int, instructions: bool, folder: Path) -> Results:
    builds = [Builds(compiler, folder / str(index)) for index, compiler in enumerate(compilers)]
    results = Results({compiler: [] for compiler in compilers}, {compiler: [] for compiler in compilers})
    workloads = {workload.name: workload for workload in WORKLOADS}
    for name in names:
        click.echo(f"measuring {name}", err=True)
        if name in FIGURES:
            results.others += FIGURES[name](builds[0], runs)
            continue
        for each in builds:
            if name in FOR_EACH_COMPILER:
                results.figures[each.compiler] += FOR_EACH_COMPILER[name](each, runs)
            else:
                results.comparisons[each.compiler].append(speed.compare(workloads[name], each, runs, instructions))
    return results


@click.command(epilog=f"Workloads: {', '.join(NAMES)}.", context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("prefixes", metavar="[WORKLOAD]...", nargs=-1)
@click.option("--compiler", "compilers", multiple=True, default=("g++", "clang++-19"), help="Repeatable.")
@click.option("--runs", type=click.IntRange(1), default=60, show_default=True, help="Timed runs of each build.")
@click.option("--instructions/--no-instructions", default=True, help="Count instructions with callgrind.")
@click.option("--chart", "chart_file", type=click.Path(dir_okay=False, path_type=Path), help="Write an SVG chart.")
@click.option("--update-docs", is_flag=True, help="Rewrite the tables and the chart of docs/performance.md.")
def main(
    prefixes: tuple[str, ...],
    compilers: tuple[str, ...],
    runs: int,
    instructions: bool,
    chart_file: Path | None,
    update_docs: bool,
) -> None:
    """Measure every workload, or those whose names start with a WORKLOAD."""
    if unknown := [prefix for prefix in prefixes if not any(name.startswith(prefix) for name in NAMES)]:
        raise click.UsageError(f"no workload starts with {unknown[0]!r}; there are {', '.join(NAMES)}")
    if update_docs and prefixes:
        raise click.UsageError("--update-docs needs every workload")
    names = [name for name in NAMES if name.startswith(prefixes or "")]
    if chart_file and not any(workload.name in names for workload in WORKLOADS):
        raise click.UsageError("--chart needs a timed workload")
    try:
        with tempfile.TemporaryDirectory() as folder:
            results = measure(names, tuple(dict.fromkeys(compilers)), runs, instructions, Path(folder))
        text = report(results, runs)
    except BenchmarkError as error:
        raise click.ClickException(str(error)) from None
    click.echo(text, nl=False)
    if chart_file:
        chart_file.write_text(chart.draw(results.comparisons), encoding="utf-8")
    if update_docs:
        PAGE.write_text(GENERATED.sub(lambda _: text, PAGE.read_text()))
        PAGE.with_suffix(".svg").write_text(chart.draw(results.comparisons), encoding="utf-8")


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
