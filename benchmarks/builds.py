"""The native, translated and std::expected builds of the workloads. Each is made once, when first needed."""

import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from .processes import BenchmarkError, Finished, run

ROOT = Path(__file__).parent.parent
WORKLOADS = ROOT / "benchmarks/workloads"
DETHROW = (sys.executable, "-m", "dethrow")
STANDARD = "-std=c++17"
OPTIONS = (STANDARD, "-O2", "-pthread")
INCLUDE_FOLDERS = (Path("/usr/include"), Path("/usr/local/include"))


@dataclass(frozen=True)
class Program:
    path: Path
    compiling: Finished
    compile_command: tuple[object, ...]


def lay_out(name: str, tree: Path) -> Path:
    """A source tree of one workload, and of its library if it has one."""
    (tree / "include").mkdir(parents=True)
    shutil.copy(WORKLOADS / f"{name}.cpp", tree)
    if name == "json":
        installed = [folder / "nlohmann" for folder in INCLUDE_FOLDERS if (folder / "nlohmann").is_dir()]
        if not installed:
            raise BenchmarkError("nlohmann/json is not installed")
        shutil.copytree(installed[0], tree / "include/nlohmann")
    return tree


def translate(tree: Path, out: Path, compiler: str, cache: Path) -> Finished:
    options = ("--compiler", compiler, "--no-unreached-headers", "--", *OPTIONS, f"-I{tree / 'include'}")
    # An installed dethrow has its bytecode compiled.
    return run(*DETHROW, "translate", tree, "-o", out, *options, DETHROW_CACHE=str(cache), PYTHONDONTWRITEBYTECODE="")


class Builds:
    def __init__(self, compiler: str, folder: Path) -> None:
        self.compiler = compiler
        self.folder = folder
        self._made: dict[str, Program] = {}

    def native(self, name: str) -> Program:
        return self._made.get(name) or self._build(name, WORKLOADS / f"{name}.cpp", [], [])

    def expected(self, name: str) -> Program:
        key = f"{name}_expected"
        return self._made.get(key) or self._build(key, WORKLOADS / f"{key}.cpp", ["-std=c++2b"], [])

    def translated(self, name: str) -> Program:
        key = f"{name}_translated"
        if key in self._made:
            return self._made[key]
        out = self.folder / f"{name}_out"
        translate(lay_out(name, self.folder / f"{name}_source"), out, self.compiler, self.folder / "cache")
        flags, link = (shlex.split(run(*DETHROW, "flags", *kind, out).output) for kind in ((), ("--link",)))
        return self._build(key, out / f"{name}.cpp", flags, link)

    def _build(self, key: str, source: Path, flags: list[str], link: list[str]) -> Program:
        self.folder.mkdir(parents=True, exist_ok=True)
        unit, path = self.folder / f"{key}.o", self.folder / key
        command = (self.compiler, *OPTIONS, *flags, "-c", source, "-o", unit)
        compiling = run(*command)
        run(self.compiler, *OPTIONS, unit, *link, "-o", path)
        self._made[key] = Program(path, compiling, command)
        return self._made[key]
