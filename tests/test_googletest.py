"""GoogleTest, translated unedited, passes its own tests as its native build does."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from comparison import require, run
from dethrow import api

pytestmark = pytest.mark.usefixtures("run_cache")

SOURCES = Path("/usr/src/googletest/googletest")
# The first has no main function of its own.
PROGRAMS = ["gtest_unittest", "gtest_assert_by_exception_test", "gtest_throw_on_failure_ex_test"]
COMPILER = ["g++", "-std=c++17", "-w", "-pthread"]


def lay_out(tree: Path) -> None:
    """The library's sources are included by one of them, so the others are no units."""
    shutil.copytree(SOURCES / "include", tree / "include")
    shutil.copytree(SOURCES / "src", tree / "src")
    for name in PROGRAMS:
        shutil.copy(SOURCES / "test" / f"{name}.cc", tree)


def outcomes(tree: Path, flags: list[str], scratch: Path) -> dict[str, tuple[list[str], int]]:
    scratch.mkdir()
    run(*COMPILER, *flags, "-c", tree / "src/gtest-all.cc", "-o", scratch / "gtest.o")
    found = {}
    for name in PROGRAMS:
        main = [tree / "src/gtest_main.cc"] if name == PROGRAMS[0] else []
        run(*COMPILER, *flags, tree / f"{name}.cc", *main, scratch / "gtest.o", "-o", scratch / name)
        done = subprocess.run([scratch / name], capture_output=True, text=True, errors="replace", cwd=scratch)
        found[name] = re.findall(r"^\[ +(?:OK|FAILED) +\] [\w./]+", done.stdout, re.M), done.returncode
    return found


def test_its_own_tests(tmp_path: Path) -> None:
    require(SOURCES.is_dir(), "googletest")
    tree, out = tmp_path / "source", tmp_path / "out"
    lay_out(tree)
    includes = [f"-I{tree / 'include'}", f"-I{tree}"]
    parts = tuple(
        f"src/{each.name}" for each in (tree / "src").glob("*.cc") if "all" not in each.name and "main" not in each.name
    )
    settings = api.Settings(compiler="g++", flags=("-std=c++17", *includes), exclude=parts, unreached_headers=False)
    assert api.translate([tree], out, settings).ok

    native = outcomes(tree, includes, tmp_path / "native")
    assert outcomes(out, api.compile_flags(out), tmp_path / "translated") == native
    assert all(status == 0 for _, status in native.values())
    assert any("EXPECT_THROW" in line for line in native["gtest_unittest"][0])
