import os
import re
import sys

import pytest
from matrix import rarely
from workspace import CATCHING_MAIN, CAUGHT, DETHROW, REPOSITORY, THROWING_HEADER, Workspace, require

GENERATORS = {"Ninja": "ninja", "Unix Makefiles": "make"}
PREAMBLE = "cmake_minimum_required(VERSION 3.20)\nproject(sample C CXX)\nfind_package(dethrow 0.1 CONFIG REQUIRED)\n"

# The library is translated from outside its folder, and the executable only because it links the library.
PROJECT: dict[str, str | bytes] = {
    "CMakeLists.txt": PREAMBLE
    + """
# CMake 3.25 loses every header dependency under Ninja if a binary subfolder has a space in its name.
add_subdirectory("the lib" lib)
add_executable(app main.cpp plain.c)
target_link_libraries(app PRIVATE sample::shapes)
dethrow_translate(shapes DIALECT ${DIALECT})
""",
    "the lib/CMakeLists.txt": """
foreach(name code.h made.cpp)
  add_custom_command(OUTPUT ${name} DEPENDS ${name}.in VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/${name}.in" ${name})
endforeach()
add_library(shapes STATIC shapes.cpp code.h made.cpp)
add_library(sample::shapes ALIAS shapes)
target_include_directories(shapes PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(shapes PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:WORD=\\"two words\\">")
target_compile_features(shapes PUBLIC cxx_std_20)
""",
    "the lib/code.h.in": "inline void raise_code() { throw 7; }\n",
    "the lib/made.cpp.in": '#include "code.h"\nvoid made() { raise_code(); }\n',
    "the lib/include/shapes.h": """\
#pragma once
struct Shape { virtual ~Shape() {} virtual const char* name() const = 0; };
struct Square : Shape { const char* name() const override; };
inline void refuse() { throw 'a'; }
void made();
""",
    "the lib/shapes.cpp": """\
#include <shapes.h>
template <class T> concept Any = true;
const char* Square::name() const { return WORD; }
""",
    "main.cpp": b"""\xef\xbb\xbf#include <stdio.h>\r
#include <shapes.h>\r
#include "linked.h" // caf\xe9\r
int main() {\r
  Square square;\r
  Shape* shape = &square;\r
  try { made(); } catch (int code) { printf("%d ", code); }\r
  try { refuse(); } catch (char code) { printf("%c ", code); }\r
  try { fail(); } catch (int) { printf("%s %s:%d", dynamic_cast<Square*>(shape)->name(), __FILE__, __LINE__); }\r
}""",
    "plain.c": "int new;\n",
}


def configure(space: Workspace, source: str, *options: str, generator: str = "Ninja", status: int = 0) -> str:
    require("cmake", GENERATORS[generator])
    package = space.dethrow("cmake-dir").stdout.strip()
    found = [f"-Ddethrow_DIR={package}", f"-DDETHROW_EXECUTABLE={DETHROW}"]
    done = space.run("cmake", "-S", source, "-B", "the build", "-G", generator, *found, *options, status=status)
    return " ".join(done.stderr.split())


def build(space: Workspace) -> set[str]:
    """Returns the names of the C++ files that were compiled."""
    log = space.run("cmake", "--build", "the build", "-j2").stdout
    return set(re.findall(r"Building CXX object .*/(\w+)\.cpp\.o", log))


def failed_build(space: Workspace) -> str:
    done = space.run("cmake", "--build", "the build", status=None)
    assert done.returncode != 0
    return done.stdout + done.stderr


@pytest.mark.parametrize("generator", ["Ninja", rarely("Unix Makefiles")])
def test_builds_rests_and_follows_changes(space: Workspace, generator: str) -> None:
    space.write({f"prój ect/{name}": content for name, content in PROJECT.items()} | {"far/real.h": THROWING_HEADER})
    (space / "prój ect/linked.h").symlink_to("../far/real.h")
    app, rest = space / "the build/app", f"two words {space / 'prój ect/main.cpp'}:9"

    assert configure(space, "prój ect", "-DDIALECT=odf", "-DCMAKE_BUILD_TYPE=Debug", generator=generator) == ""
    assert build(space) == {"main", "shapes", "made"}
    assert space.run(app).stdout == f"7 a {rest}"
    assert ".o.dethrow/" not in space.run("readelf", "--debug-dump=rawline", app).stdout
    assert build(space) == set()

    space.write({"prój ect/the lib/code.h.in": "inline void raise_code() { throw 8; }\n"})
    assert build(space) == {"made"}
    header = space / "prój ect/the lib/include/shapes.h"
    header.write_text(header.read_text().replace("'a'", "'b'"))
    assert build(space) == {"main", "shapes"}
    assert space.run(app).stdout == f"8 b {rest}"
    assert build(space) == set()

    configure(space, "prój ect", "-DDIALECT=tcu", generator=generator)
    assert build(space) == {"main", "shapes", "made"}
    assert space.run(app).stdout == f"8 b {rest}"
    assert "__cxa_throw" not in space.run("nm", "-u", app).stdout


@pytest.mark.full_matrix
def test_errors_point_at_the_original(space: Workspace) -> None:
    script = "add_executable(app main.cpp)\ntarget_compile_options(app PRIVATE -Wall -Werror)\ndethrow_translate(app)\n"
    space.write({"p/CMakeLists.txt": PREAMBLE + script, "p/main.cpp": CATCHING_MAIN})
    space.write({"p/fail.h": "\ninline void fail() { int unused; throw 7; }\n"})
    configure(space, "p")
    assert re.search(rf"^{re.escape(str(space / 'p/fail.h'))}:2:\d+: error: unused", failed_build(space), re.MULTILINE)

    space.write({"p/fail.h": "\n\nnot C++\n"})
    assert f"{space / 'p/fail.h'}:3:1: error" in failed_build(space)

    space.write({"p/fail.h": THROWING_HEADER})
    build(space)
    assert space.run(space / "the build/app").stdout == CAUGHT


def test_native_targets(space: Workspace) -> None:
    script = """
add_library(native STATIC a.cpp)
add_library(core STATIC a.cpp)
target_link_libraries(core PRIVATE native)
dethrow_translate(core)
add_executable(caller a.cpp)
target_link_libraries(caller PRIVATE core)
set_target_properties(caller PROPERTIES DETHROW_NATIVE_TARGET ON)
"""
    space.write({"p/CMakeLists.txt": PREAMBLE + script, "p/a.cpp": ""})
    assert configure(space, "p") == ""
    commands = space.run("ninja", "-C", "the build", "-t", "commands").stdout
    assert re.findall(r" launch .* -o CMakeFiles/(\w+)\.dir", commands) == ["core"]
    # Only on Linux do exceptions cross untranslated code.
    said = configure(space, "p", "--fresh", "-DCMAKE_SYSTEM_NAME=Generic")
    assert "core is translated, but links the C++ library native" in said


def test_version_that_is_too_new(space):
    space.write({"p/CMakeLists.txt": PREAMBLE.replace("0.1", "99").replace("C CXX", "NONE")})
    assert "version: 0." in configure(space, "p", status=1)


def test_cmake_4_with_cxx20_and_headers_from_elsewhere(space, monkeypatch):
    require("clang++-19")
    space.run(sys.executable, "-m", "pip", "install", "--quiet", "--target", "tools", "cmake>=4,<5")
    monkeypatch.setenv("PATH", str(space / "tools/cmake/data/bin"), prepend=os.pathsep)
    assert space.run("cmake", "--version").stdout.startswith("cmake version 4.")
    script = """
cmake_minimum_required(VERSION 4.0)
add_subdirectory(../headers headers)
add_executable(app main.cpp)
target_compile_features(app PRIVATE cxx_std_20)
target_precompile_headers(app PRIVATE <stdio.h> own.h)
target_link_libraries(app PRIVATE headers)
dethrow_translate(app WARNINGS_AS_ERRORS)
"""
    library = """
add_library(headers INTERFACE)
target_include_directories(headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:include>)
"""
    main = CATCHING_MAIN.replace("#include <stdio.h>", "").replace("fail();", "own(fail);")
    space.write({"p/CMakeLists.txt": PREAMBLE + script, "p/main.cpp": main, "headers/CMakeLists.txt": library})
    space.write({"p/own.h": "inline void own(auto work) { try { work(); } catch (...) { throw; } }\n"})
    space.write({"headers/include/fail.h": THROWING_HEADER})
    configure(space, "p", "-DCMAKE_CXX_COMPILER=clang++-19")
    build(space)
    assert space.run(space / "the build/app").stdout == CAUGHT


def test_warnings_in_a_build(space):
    script = "add_executable(app a.cpp b.cpp)\ntarget_include_directories(app PRIVATE ../far)\n"
    space.write({"p/CMakeLists.txt": PREAMBLE + script + "dethrow_translate(app ${ARGUMENTS})\n"})
    space.write({"far/lib.h": "void risky();\nstruct R { ~R() { risky(); } };\ninline void held() { R r; risky(); }\n"})
    space.write({"p/a.cpp": "#include <lib.h>\nint main() { held(); }\n"})
    space.write({"p/b.cpp": "#include <lib.h>\nvoid risky() { throw 1; }\nvoid more() { held(); }\n"})

    def said(arguments, *options):
        configure(space, "p", f"-DARGUMENTS={arguments}", *options)
        return space.run("cmake", "--build", "the build", "-j2").stdout

    log = said("")
    assert log.count("[DT209]") == 1
    assert "LIBRARIES" in log
    assert "--library" not in log
    assert "DT209" not in said("WARNINGS_AS_ERRORS;IGNORE;dt209:../f*r")
    said("WARNINGS_AS_ERRORS;BASELINE;accepted.json", "-DDETHROW_UPDATE_BASELINE=ON")
    assert (space / "p/accepted.json").read_text().count("DT209") == 1
    assert "DT209" not in said("WARNINGS_AS_ERRORS;BASELINE;accepted.json", "-DDETHROW_UPDATE_BASELINE=OFF")


@pytest.mark.full_matrix
def test_example(space: Workspace) -> None:
    require("/usr/include/nlohmann/json.hpp")
    configure(space, str(REPOSITORY / "examples/cmake_project"))
    build(space)
    assert space.run(space / "the build/show_settings").stdout.splitlines() == [
        "example.org:8080",
        "rejected: not JSON, at byte 33",
        "rejected: a key is missing",
        "rejected: a value has the wrong type",
        "rejected: the port is out of range",
    ]
