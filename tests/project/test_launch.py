"""`launch` does what the bare compiler does."""

import os
import re
import shlex
import subprocess

import pytest
from dethrow.project.compilers.depfile import read_depfile
from matrix import rarely
from workspace import CATCHING_MAIN, CAUGHT, DETHROW, THROWING_HEADER, require

COMPILERS = ["g++", rarely("clang++-19")]

# Each header here is found in a way that a copy of the tree could get wrong.
AWKWARD_TREE = {
    "src/main.cpp": """\
#include <stdio.h>
#include <string.h>
#include "../inc/climbed.h"
#include <from_environment.h>
#include "ABSOLUTE"
#define HAS(name) __has_include(name)
namespace { struct Hidden {}; }
struct Holder { Hidden hidden; };
int main() {
  try { wrapped(); } catch (const char* file) { puts(file); }
  try { climbed(); } catch (const char* file) { puts(file); }
  try { forced(); } catch (const char* file) { puts(file); }
  try { from_environment(); } catch (const char* file) { puts(file); }
  try { absolute(); } catch (const char* file) { puts(file); }
  printf("%s %s %d\\n", __FILE__, __BASE_FILE__, (int)strlen(__TIMESTAMP__));
#if __has_include("beside.marker") && HAS(<on_path.marker>) && !__has_include("absent.marker")
  puts("probed");
#endif
}
""",
    "src/beside.marker": "",
    "inc/on_path.marker": "",
    "inc/string.h": "#pragma once\n#pragma GCC system_header\n#include_next <string.h>\n"
    "inline void wrapped() { throw __FILE__; }\n",
    **{
        f"{folder}/{name}.h": f"inline void {name}() {{ throw __FILE__; }}\n"
        for folder, name in [("inc", "climbed"), ("inc", "forced"), ("env", "from_environment"), ("far", "absolute")]
    },
}


def launch(space, line, *options, status=0):
    return space.dethrow("launch", "--root", ".", *options, "--", *shlex.split(line), status=status)


def is_translated(space, name):
    symbols = space.run("nm", name).stdout
    return "dethrow" in symbols and "U __cxa_throw" not in symbols


@pytest.mark.parametrize("compiler", COMPILERS)
def test_same_program_and_dependencies(space, monkeypatch, compiler):
    require(compiler)
    monkeypatch.setenv("CPATH", "env")
    space.write({name: text.replace("ABSOLUTE", str(space / "far/absolute.h")) for name, text in AWKWARD_TREE.items()})
    line = f"{compiler} -Wall -Wextra -Werror -g -I./inc -Wp,-include,inc/forced.h -MMD ./src/main.cpp -o app"

    def result():
        targets, paths = read_depfile((space / "app.d").read_text())
        return space.run("./app").stdout, targets, set(map(os.path.realpath, paths))

    space.run(*line.split())
    native, files = result(), set(space.root.rglob("*"))
    assert "probed" in native[0]
    assert launch(space, line).stderr == ""
    assert result() == native
    assert is_translated(space, "app")
    assert set(space.root.rglob("*")) == files
    assert not re.search(r"dethrow-\w+/|\.o\.dethrow", space.run("readelf", "--debug-dump=rawline", "app").stdout)


SHAPES = {
    "no-output-name": ("g++ -c main.cpp", "main.o"),
    "several-sources": ("g++ -c other.cpp main.cpp", "main.o"),
    "c-file": ("g++ -c main.c -o x.o", "x.o"),
    "joined-language": ("gcc -xc++ -c main.ino -ox.o", "x.o"),
    "long-options": ("g++ --compile main.cpp --output=x.o --std c++20 -dumpbase other.cpp", "x.o"),
    "with-c-and-linking": ("gcc -Werror plain.c -x c++ main.ino -lstdc++", "a.out"),
    "behind-a-wrapper": ("env A=1 /usr/bin/g++ -c main.cpp -o x.o", "x.o"),
}


@pytest.mark.parametrize(("line", "output"), SHAPES.values(), ids=list(SHAPES))
def test_each_shape_of_command_is_translated(space, line, output):
    space.write(dict.fromkeys(["main.cpp", "main.c", "main.ino"], CATCHING_MAIN))
    space.write({"fail.h": THROWING_HEADER, "other.cpp": "", "plain.c": "int new;\n"})
    assert launch(space, line).stderr == ""
    assert is_translated(space, output)


def test_standard_input_without_dashes(space):
    source = "int main() { try { throw 3; } catch (int status) { return status; } }\n"
    subprocess.run([DETHROW, "launch", "g++", "-fno-exceptions", "-xc++", "-"], input=source.encode(), check=True)
    space.run("./a.out", status=3)


AS_THE_COMPILER = {
    "version": ("", "--version"),
    "preprocessing": ("void f() { throw 1; }", "-E a.cpp"),
    "missing-source": ("", "-c absent.cpp"),
    "output-is-the-source": ("int x;", "-c a.cpp -o a.cpp"),
    "unknown-flag": ("", "-fno-such-flag -c a.cpp"),
    "missing-header": ("#include <absent.h>", "-c a.cpp"),
    "error": ("int f() { try { throw 1; } catch (int) { return absent; } }", "-c a.cpp"),
    "warning": ("void f() { try { throw 1; } catch (int) { int unused; } }", "-Wall -c a.cpp"),
    "warning-as-error": ("void f() { try { throw 1; } catch (int) { int unused; } }", "-Wall -Werror -c a.cpp"),
    "warning-of-ours": ("void f(int n) { try { throw n; } catch (int) {} }", "-Wtemplates -Wpadded -Werror -c a.cpp"),
    "newer-standard": ("void f() throw(int) { throw 1; }", "-std=c++98 -Wall -Werror -c a.cpp"),
    "only-gcc-parses-it": ("int main() { return __builtin_has_attribute(main, cold); }", "a.cpp -o /dev/null"),
    "syntax-only": ("void f() { throw 1; }", "-fsyntax-only a.cpp"),
    "null-device": ("", "-xc++ -c /dev/null -o /dev/null"),
}


@pytest.mark.parametrize(("source", "arguments"), AS_THE_COMPILER.values(), ids=list(AS_THE_COMPILER))
def test_says_what_the_compiler_says(space, source, arguments):
    space.write({"a.cpp": source + "\n"})
    native = space.run("g++", *arguments.split(), status=None)
    launched = launch(space, f"g++ {arguments}", status=native.returncode)
    assert (launched.stdout, launched.stderr) == (native.stdout, native.stderr)


@pytest.mark.parametrize(
    "more", ["struct R { ~R(); }; void g(); void f() { R r; g(); }", "struct S { virtual void g(); }; S* s;"]
)
def test_code_that_only_gcc_parses_is_never_left_native_if_that_matters(space, more):
    space.write({"a.cpp": f"int main() {{ return __builtin_has_attribute(main, cold); }}\n{more}\n"})
    assert "[DT001]" in launch(space, "g++ -c a.cpp", status=1).stderr


def test_relative_of_cxx_is_reported(space):
    space.write({"a.ii": "int x;\n"})
    assert "[DT017]" in launch(space, "g++ -c a.ii").stderr
    assert (space / "a.o").exists()


PRECOMPILED = {
    "gcc-beside": ("g++ pch/fail.h", "g++ -Winvalid-pch -Werror -include pch/fail.h"),
    "gcc-without-the-text": ("g++ -x c++-header pch/fail.h -o made/fail.h.gch", "g++ -Imade -include fail.h"),
    "clang": ("clang++-19 -x c++-header pch/fail.h -o made/p.pch", "clang++-19 -include-pch made/p.pch"),
}


@pytest.mark.parametrize(("make", "use"), PRECOMPILED.values(), ids=list(PRECOMPILED))
def test_precompiled_header(space, make, use):
    require(make.split()[0])
    space.write({"pch/fail.h": "inline void fail() { throw 7; }\n", "made/keep": ""})
    space.write({"main.cpp": CATCHING_MAIN.replace('#include "fail.h"', "")})
    launch(space, f"{make} -fno-exceptions")
    assert launch(space, f"{use} -fno-exceptions main.cpp").stderr == ""
    assert space.run("./a.out").stdout == CAUGHT


def test_coverage_files_keep_their_names(space):
    space.write_program(".")
    launch(space, "g++ --coverage main.cpp -o app")
    space.run("./app")
    assert {path.name for path in space.root.glob("*.gc*")} == {"app-main.gcno", "app-main.gcda"}


def test_ccache_knows_the_command_again(space, monkeypatch):
    require("ccache")
    monkeypatch.setenv("CCACHE_DIR", str(space / "ccache"))
    space.write_program(".")
    for _ in range(2):
        launch(space, "ccache g++ -c main.cpp -o main.o")
    assert re.search(r"cache_hit\t1", space.run("ccache", "--print-stats").stdout)


def test_header_that_bypasses_the_translation(space):
    header = "#ifdef __cpp_exceptions\ninline void fail() { throw 7; }\n#endif\n"
    space.write({"fail.h": header, "main.cpp": f'#define NAME "{space / "fail.h"}"\n#include NAME\n'})
    assert "[DT011]" in launch(space, "c++ -c main.cpp -o main.o", status=1).stderr
    assert not (space / "main.o").exists()


@pytest.mark.parametrize("compiler", COMPILERS)
def test_translation_that_does_not_compile_is_our_error(space, compiler):
    require(compiler)
    # The parser and the original see one declaration, and the translation another.
    space.write({"system/lib.h": "#ifdef __GXX_RTTI\nint helper();\n#endif\n"})
    space.write({"src/main.cpp": "#include <lib.h>\n\nint main() { return helper(); }\nint helper() { return 0; }\n"})
    launched = space.dethrow("launch", compiler, "-isystem", "system", "-c", "src/main.cpp", status=1)
    verified = space.dethrow("verify", "src", "--compiler", compiler, "--", "-isystem", "system", status=1)
    for said in (launched.stderr, verified.stderr):
        assert re.search(r"src/main.cpp:3:1: error: the original compiles.*helper.*\[DT016\]", said)
    assert not (space / "main.o").exists()
