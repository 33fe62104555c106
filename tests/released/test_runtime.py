"""Source that the release translated builds and runs on today's runtime."""

import re
import shutil
from pathlib import Path

import pytest
from comparison import behaviour, require, run
from dethrow import api
from matrix import CLANG, GCC, MATRIX, Configuration, turn_of

HERE = Path(__file__).parent
PROGRAMS = sorted(HERE.glob("programs/*.cpp"))
WRITTEN, DOCUMENTED, HEADERS = (
    (HERE / name).read_text().split() for name in ("macros_written.txt", "macros_documented.txt", "headers.txt")
)
DIALECT_HEADERS = ["FWExcDef.h", "FWClaInf.h", "tcuexc.h", "tcurtti.h", "catch.h", "dethrow/boundary.hpp"]
MODES = {"emulated": [], "native": ["-DDETHROW_NATIVE", "-fexceptions", "-frtti"]}


def pytest_generate_tests(metafunc):
    if metafunc.function is not test_program:
        return
    rows = []
    for program in PROGRAMS:
        turn = turn_of(program)
        usual = [Configuration("odf", (GCC, CLANG)[turn % 2], "O0", "native" if turn % 7 == 0 else "shared")]
        usual += [Configuration("odf", GCC, "O0")] * (usual[0].runtime == "native")
        every = [each for each in MATRIX if each.dialect == "odf"]
        chosen = every if metafunc.config.getoption("--full-matrix") else usual
        rows += [pytest.param(program, each, id=f"{program.stem}{str(each).removeprefix('odf')}") for each in chosen]
    metafunc.parametrize(("program", "configuration"), rows)


def test_program(program, configuration, tmp_path):
    require(shutil.which(configuration.compiler), configuration.compiler)
    standard = re.search(r"// std: (\S+)", program.read_text())[1].replace("98", "11")
    mode = MODES["native" if configuration.runtime == "native" else "emulated"]
    flags = [f"-std={standard}", "-w", *configuration.flags, *api.compile_flags(), *mode]
    run(configuration.compiler, *flags, program, *api.link_flags(), "-o", tmp_path / "program")
    of_clang = program.with_suffix(".clang.expected")
    stored = of_clang if configuration.compiler == CLANG and of_clang.exists() else program.with_suffix(".expected")
    expected = stored.read_text().splitlines(keepends=True)
    assert behaviour(tmp_path / "program")[0] == [*expected, "exit 0"]


def test_stored_source_uses_every_macro_that_the_release_writes():
    stored = [*PROGRAMS, *HERE.glob("project/out/.dethrow/overlay/*/*"), HERE / "project/out/main.cpp"]
    used = {word for path in stored for word in re.findall(r"\w+", re.sub("//.*", "", path.read_text()))}
    assert set(WRITTEN) - used == set()


def including(path, headers):
    path.write_text("".join(f"#include <{header}>\n" for header in headers))
    return path


@pytest.mark.parametrize("mode", MODES)
def test_macros_are_defined(mode, tmp_path):
    unit = including(tmp_path / "unit.cpp", DIALECT_HEADERS)
    defined = re.findall(r"#define (\w+)", run(GCC, *api.compile_flags(), *MODES[mode], "-E", "-dM", unit).stdout)
    assert {*WRITTEN, *DOCUMENTED} - set(defined) == set()


def test_each_header_is_found_with_all_that_it_includes(tmp_path):
    units = [including(tmp_path / f"{number}.cpp", [header]) for number, header in enumerate(HEADERS)]
    run(GCC, *api.compile_flags(), "-fexceptions", "-frtti", "-M", *units)


def test_headers_compile_together(tmp_path):
    # The Objective-C headers are no C++, and the others here need the overlay or DETHROW_NATIVE.
    apart = re.compile(r"objc_|native|library/(prelude|exception_|range_)")
    unit = including(tmp_path / "unit.cpp", [*DIALECT_HEADERS, *(each for each in HEADERS if not apart.search(each))])
    run(GCC, *api.compile_flags(), "-fsyntax-only", unit)
