"""The parse takes the #if branches that the user's compiler takes."""

import os
import re
import subprocess

import pytest
from clang import cindex
from dethrow.project.compilers.commands import read_command
from dethrow.project.compilers.parse_arguments import posing_arguments
from dethrow.project.compilers.toolchain import find_toolchain
from dethrow.project.running.cache import open_cache
from matrix import rarely
from workspace import CAUGHT, DETHROW, Workspace, require

LIBRARY = "#include <bits/stdc++.h>\n"
C_HEADERS = "".join(f"#include <{name}.h>\n" for name in ("stdint", "stdio", "stdlib", "string", "limits", "math"))
PROBES = "__GNUC__ __clang__ __clang_major__ __cplusplus __OPTIMIZE__ __cpp_constexpr __cpp_concepts __AVX2__ __thumb__"
CASES = {
    **{f"gcc-c++{year}": (f"g++ -std=c++{year}", LIBRARY) for year in (11, 14, 17, 20)},
    "gcc-fortified": ("g++ -O2 -D_FORTIFY_SOURCE=2", C_HEADERS + "#include <fcntl.h>\n#include <wchar.h>\n"),
    "clang": ("clang++-19 -std=c++20 -O1", "#include <vector>\n" + C_HEADERS),
    "libc++": ("clang++-19 -stdlib=libc++", "#include <vector>\n"),
    "cortex-m3": (
        "arm-none-eabi-g++ -mcpu=cortex-m3 -mthumb -mthumb-interwork --specs=nano.specs",
        C_HEADERS + '#include <vector>\nlong* p = (int32_t*)0; enum E { e }; static_assert(sizeof(E) == 1, "");\n',
    ),
    "avr": ("avr-g++ -mmcu=atmega328p -std=c++14 -Os", C_HEADERS + "#include <avr/io.h>\n#include <avr/pgmspace.h>\n"),
}


@pytest.mark.parametrize(
    ("command_line", "source"),
    [
        (rarely if re.fullmatch(r"gcc-c\+\+(1.)|clang", name) else pytest.param)(*row, id=name)
        for name, row in CASES.items()
    ],
)
def test_pose(space: Workspace, command_line: str, source: str) -> None:
    words = command_line.split()
    require(words[0])
    real = subprocess.run([*words, "-xc++", "-E", "-P", "-"], input=PROBES, capture_output=True, text=True, check=True)
    for name, value in zip(PROBES.split(), real.stdout.split(), strict=True):
        source += f"#if {f'defined {name}' if value == name else f'{name} != {value}'}\n#error {name}\n#endif\n"
    command = read_command(words, os.getcwd())
    toolchain = find_toolchain(command.compiler, command.flags.toolchain, command.directory, open_cache())
    arguments = list(posing_arguments(toolchain, command.flags))
    parsed = cindex.Index.create().parse("probe.cpp", arguments, [("probe.cpp", source)])
    assert [str(found) for found in parsed.diagnostics if found.severity >= cindex.Diagnostic.Error] == []


def test_cxx98_is_built_as_cxx11(space: Workspace) -> None:
    space.write_program()
    space.translate("--", "-std=c++98")
    assert space.flags("out")[-1] == "-std=c++11"
    assert space.build_and_run() == CAUGHT


def test_bare_metal_has_an_overlay(space: Workspace) -> None:
    require("arm-none-eabi-g++")
    space.write({"src/main.cpp": "#include <cstdint>\nstd::int32_t answer() { return 42; }\n"})
    space.translate("--compiler", "arm-none-eabi-g++", "--", "-mcpu=cortex-m3", "-mthumb")
    assert (space / "out/.dethrow/overlay").exists()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [(["--compiler", "no-such-c++"], "cannot find the compiler"), (["--", "-std=c++5"], "-std=c++5")],
)
def test_unusable_compiler(space: Workspace, arguments: list[str], complaint: str) -> None:
    space.write_program()
    assert complaint in space.translate(*arguments, status=2)


def test_openmp_selects_its_branch(space):
    source = "struct R { ~R(); }; void risky();\nvoid f() {\n#ifdef _OPENMP\nR r;\n#endif\nrisky(); }\n"
    space.write({"src/a.cpp": source})
    assert "DT210" not in space.translate("--", "-fopenmp")
    assert "DETHROW_GUARD(r)" in (space / "out/a.cpp").read_text()


def test_standard_library_that_flags_name_gets_the_overlay(space):
    folders = find_toolchain(("c++",), (), os.getcwd(), open_cache()).library_folders
    space.write({"src/a.cpp": "#include <exception>\n"})
    space.translate("--", "-nostdinc++", *(f"-isystem{folder}" for folder in folders))
    assert list((space / "out/.dethrow/overlay").rglob("exception"))


def test_libclang_of_the_environment_is_not_used(space):
    space.write_program()
    variables = ("LIBCLANG_LIBRARY_FILE=/absent/libclang.so", "LIBCLANG_LIBRARY_PATH=/absent")
    assert "2 files to translate" in space.run("env", *variables, DETHROW, "check", "src").stderr
