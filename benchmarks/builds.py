"""The native, translated and std::expected builds of the workloads. Each is made once, when first needed."""

import shlex
import shutil
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from .processes import BenchmarkError, Finished, run

ROOT = Path(__file__).parent.parent
WORKLOADS = ROOT / "benchmarks/workloads"
DETHROW = (sys.executable, "-m", "dethrow")
STANDARD = "-std=c++17"
TERMINATING = ("--terminate-on-bad-alloc",)
INCLUDE_FOLDERS = (Path("/usr/include"), Path("/usr/local/include"))


@dataclass(frozen=True)
class Recipe:
    optimisation: str = "-O2"
    target: tuple[str, ...] = ("-pthread",)
    link: tuple[str, ...] = ()
    translation: tuple[str, ...] = ()
    """Options of dethrow's own."""

    @property
    def options(self) -> tuple[str, ...]:
        return STANDARD, self.optimisation, "-ffunction-sections", "-fdata-sections", *self.target


FAST = Recipe()


@dataclass(frozen=True)
class Program:
    path: Path
    compiling: Finished
    compile_command: tuple[object, ...]


def lay_out(name: str, tree: Path) -> Path:
    """A source tree of one workload, and of its library if it has one."""
    (tree / "include").mkdir(parents=True)
    shutil.copy(WORKLOADS / f"{name}.cpp", tree)
    if name.endswith("json"):
        installed = [folder / "nlohmann" for folder in INCLUDE_FOLDERS if (folder / "nlohmann").is_dir()]
        if not installed:
            raise BenchmarkError("nlohmann/json is not installed")
        shutil.copytree(installed[0], tree / "include/nlohmann")
    return tree


def run_dethrow(*arguments: object, cache: Path) -> Finished:
    # An installed dethrow has its bytecode compiled.
    return run(*DETHROW, *arguments, DETHROW_CACHE=str(cache), PYTHONDONTWRITEBYTECODE="")


def translate(tree: Path, out: Path, compiler: str, cache: Path, recipe: Recipe = FAST) -> Finished:
    options = ("--compiler", compiler, "--no-unreached-headers", *recipe.translation)
    flags = (*recipe.options, f"-I{tree / 'include'}")
    return run_dethrow("translate", tree, "-o", out, *options, "--", *flags, cache=cache)


class Builds:
    def __init__(self, compiler: str, folder: Path) -> None:
        self.compiler = compiler
        self.folder = folder
        self.cache = folder / "cache"
        self._made: dict[tuple[str, Recipe], Program] = {}

    def tree(self, name: str) -> Path:
        tree = self.folder / f"{name}_source"
        return tree if tree.exists() else lay_out(name, tree)

    def native(self, name: str, recipe: Recipe = FAST, *flags: str) -> Program:
        tree, recipe = self.tree(name), replace(recipe, target=(*recipe.target, *flags), translation=())
        return self._build(name, recipe, tree / f"{name}.cpp", [f"-I{tree / 'include'}"], [])

    def expected(self, name: str, recipe: Recipe = FAST) -> Program:
        return self.native(f"{name}_expected", recipe, "-std=c++2b")

    def translated(self, name: str, recipe: Recipe = FAST) -> Program:
        out = self.folder / "".join((name, "_out", *recipe.translation))
        if not out.exists():
            translate(self.tree(name), out, self.compiler, self.cache, recipe)
        flags, link = (shlex.split(run(*DETHROW, "flags", *kind, out).output) for kind in ((), ("--link",)))
        return self._build(f"{name}_translated", recipe, out / f"{name}.cpp", flags, link)

    def _build(self, name: str, recipe: Recipe, source: Path, flags: list[str], link: list[str]) -> Program:
        if (name, recipe) not in self._made:
            path = self.folder / f"{name}_{len(self._made)}"
            unit = path.with_suffix(".o")
            command = (self.compiler, *recipe.options, *flags, "-c", source, "-o", unit)
            compiling = run(*command)
            run(self.compiler, *recipe.options, unit, *recipe.link, *link, "-Wl,--gc-sections", "-o", path)
            self._made[name, recipe] = Program(path, compiling, command)
        return self._made[name, recipe]
