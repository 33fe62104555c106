"""Builds through `dethrow launch`, as CMake's are, and what an edit then costs."""

from functools import cache
from pathlib import Path
from statistics import mean

from .builds import FAST, Builds, Recipe, run_dethrow
from .processes import Finished, run
from .results import Figure

UNOPTIMISED = Recipe("-O0")


def long_runs(runs: int) -> int:
    """What takes seconds varies less than the workloads do."""
    return max(1, runs // 30)


def _command(name: str, builds: Builds, recipe: Recipe) -> tuple[object, ...]:
    tree = builds.tree(name)
    source, unit = tree / f"{name}.cpp", builds.folder / "launched.o"
    return builds.compiler, *recipe.options, f"-I{tree / 'include'}", "-c", source, "-o", unit


def _launch(name: str, builds: Builds, recipe: Recipe) -> Finished:
    options = ("--root", builds.tree(name), *recipe.translation)
    return run_dethrow("launch", *options, "--", *_command(name, builds, recipe), cache=builds.cache)


@cache
def launched(name: str, builds: Builds, recipe: Recipe) -> Path:
    program = builds.folder / "".join((name, "_launched", recipe.optimisation, *recipe.translation))
    _launch(name, builds, recipe)
    link = (builds.compiler, *recipe.options, builds.folder / "launched.o", *recipe.link, "-Wl,--gc-sections")
    run_dethrow("launch", "--", *link, "-o", program, cache=builds.cache)
    return program


def _after_an_edit(label: str, name: str, builds: Builds, recipe: Recipe, runs: int) -> Figure:
    launched(name, builds, recipe)  # That warms the cache.
    native, ours = [], []
    for _ in range(long_runs(runs) + 1):
        with open(builds.tree(name) / f"{name}.cpp", "a") as source:
            source.write("// An edit.\n")
        native.append(run(*_command(name, builds, recipe)))
        ours.append(_launch(name, builds, recipe))
    # The best would favour the shorter command, which a quiet moment can hold whole.
    seconds, baseline = (mean(each.cpu_seconds for each in kind) for kind in (ours, native))
    return Figure(label, f"{seconds:.2f} s, {seconds / baseline:.2f} times native ({baseline:.2f} s)")


def build_times(builds: Builds, runs: int) -> list[Figure]:
    return [
        _after_an_edit("Building `json`, `-O2`", "json", builds, FAST, runs),
        _after_an_edit("Building `json`, `-O0`", "json", builds, UNOPTIMISED, runs),
        _after_an_edit("Building `everyday`, `-O0`", "everyday", builds, UNOPTIMISED, runs),
    ]
