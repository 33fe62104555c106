"""Builds one C++ file natively and translated, and compares what the two programs do.

The file starts with `// std: c++NN`. `// headers: NAME...` names system headers that are translated along with it,
`// library: NAME...` those that go into the overlay, and `// link: FLAG...` compiled libraries. Both builds get
`// flags: FLAG...`. `// host: COMMAND...` is given the path of a module to load; it may name a file beside the case.
"""

import os
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from dethrow import api
from matrix import Configuration

SYSTEM_HEADERS = Path("/usr/include")
NATIVE_SUPPORT = {"__cxa_throw", "__cxa_begin_catch", "__dynamic_cast", "__gxx_personality_v0"}
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow"]


def require(is_installed: object, name: str) -> None:
    if not is_installed:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed")


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=900)
    assert done.returncode == 0, done.stderr
    return done


def behaviour(program: Path, *host: str | Path) -> tuple[list[str], str]:
    """The lines of output followed by the exit status; and standard error, which may differ."""
    command = [*host, program]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=120, cwd=program.parent)
    lines = done.stdout.decode(errors="backslashreplace").splitlines(keepends=True)
    return [*lines, f"exit {done.returncode}"], done.stderr.decode(errors="replace")


class Trial:
    """One case in one configuration, in a folder of its own."""

    def __init__(self, case: Path, configuration: Configuration, folder: Path) -> None:
        require(shutil.which(configuration.compiler), configuration.compiler)
        self.case, self.configuration, self.folder = case, configuration, folder
        self.tree, self.out = folder / "source", folder / "out"
        self._flags = [*(f"-std={name}" for name in self._setting("std")), *self._setting("flags")]
        self._compiler = [configuration.compiler, *self._flags, *configuration.flags]
        self._includes = self._lay_out()
        self._libraries = tuple(map(str, self._installed("library")))

    def _setting(self, key: str) -> list[str]:
        found = re.search(rf"^// {key}: (.*)$", self.case.read_text(errors="replace"), re.M)
        return found[1].split() if found else []

    def _installed(self, key: str) -> list[Path]:
        paths = [SYSTEM_HEADERS / name for name in self._setting(key)]
        for path in paths:
            require(path.exists(), " ".join(self._setting("package")) or str(path))
        return paths

    def _lay_out(self) -> list[str]:
        include = self.tree / "include"
        include.mkdir(parents=True)
        for file in (self.case, *self.case.parent.glob("*.hpp"), *self.case.parent.glob(f"{self.case.stem}_*.inc")):
            shutil.copy(file, self.tree)
        headers = self._installed("headers")
        for header in headers:
            (shutil.copytree if header.is_dir() else shutil.copy)(header, include / header.name)
        return [f"-I{include}"] if headers else []

    @property
    def settings(self) -> api.Settings:
        return api.Settings(
            dialect=self.configuration.dialect,
            compiler=self.configuration.compiler,
            flags=(*self._flags, *self._includes),
            libraries=self._libraries,
            jobs=1,
            timeout_seconds=900,
        )

    def translate(self, tree: Path, out: Path) -> api.Report:
        report = api.translate([tree], out, self.settings)
        assert report.ok, report.diagnostics
        return report

    def native_command(self) -> list[str | Path]:
        return [*self._compiler, *self._includes, self.tree / self.case.name]

    def _translated_compiler(self) -> list[str]:
        is_native = self.configuration.runtime == "native"
        mode = ["-DDETHROW_NATIVE", "-fexceptions", "-frtti"] if is_native else ["-fno-exceptions", "-fno-rtti"]
        return [*self._compiler, *api.compile_flags(self.out), *mode]

    def translated_command(self) -> list[str | Path]:
        return [*self._translated_compiler(), self.out / self.case.name]

    def assert_same_behaviour(self) -> list[str]:
        """Returns that behaviour."""
        native, unit, translated = (self.folder / name for name in ("native", "unit.o", "translated"))
        run(*self.native_command(), *self._setting("link"), "-o", native)
        report = self.translate(self.tree, self.out)
        run(*self._translated_compiler(), "-c", self.out / self.case.name, "-o", unit)
        if self.configuration.runtime != "native":
            assert NATIVE_SUPPORT.intersection(run("nm", "-u", unit).stdout.split()) == set()
        run(*self._translated_compiler(), unit, *api.link_flags(self.out), *self._setting("link"), "-o", translated)
        host = [self.case.parent / word for word in self._setting("host")]
        (expected, _), (actual, complaints) = behaviour(native, *host), behaviour(translated, *host)
        assert actual == expected, (complaints, report.diagnostics)
        return actual

    def assert_no_new_warning(self) -> None:
        commands = self.native_command(), self.translated_command()
        before, after = (run(*each, *WARNINGS, "-c", "-o", self.folder / "warned.o").stderr for each in commands)
        assert _warnings(after) - _warnings(before) == Counter(), after

    def assert_same_line_count(self) -> None:
        """Where no blank line can take the runtime's #include, it goes above a `#line 1`."""
        original, translated = ((each / self.case.name).read_bytes() for each in (self.tree, self.out))
        numbered = re.sub(rb"\A#include .*\n#line 1\r?\n", b"", translated)
        assert numbered.count(b"\n") == original.count(b"\n")

    def assert_translating_again_changes_nothing(self) -> None:
        once, twice = self.folder / "once", self.folder / "twice"
        shutil.copytree(self.out, once, ignore=shutil.ignore_patterns(".dethrow"))
        self.translate(once, twice)
        assert (twice / self.case.name).read_bytes() == (once / self.case.name).read_bytes()


def _warnings(said: str) -> Counter[str]:
    return Counter(re.findall(r"warning: .*?(\[-W[^]]*\]|$)", said, re.M))
