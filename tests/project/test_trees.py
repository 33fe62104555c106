import json
import os
import shutil

import pytest
from workspace import CATCHING_MAIN, CAUGHT, THROWING_HEADER, Workspace


def test_out_mirrors_source_and_builds_without_it(space: Workspace) -> None:
    untouched = {"notes.txt": b"throw \xff", "lib/plain.c": b"int new;\n", "run.sh": b"#!/bin/sh\n"}
    space.write({"src/main.cpp": CATCHING_MAIN, "src/include/fail.h": THROWING_HEADER, "src/.git/HEAD": ""})
    space.write({f"src/{name}": content for name, content in untouched.items()})
    (space / "src/run.sh").chmod(0o755)
    before = space.snapshot("src")
    space.translate("--", "-Isrc/include")
    assert space.snapshot("src") == before
    assert {name: (space / f"out/{name}").read_bytes() for name in untouched} == untouched
    assert os.access(space / "out/run.sh", os.X_OK)
    assert not (space / "out/.git").exists()
    shutil.rmtree(space / "src")
    (space / "out").rename(space / "moved é")
    assert space.build_and_run(out="moved é") == CAUGHT


LAYOUTS = {
    "named-file-takes-its-headers": ("src/fail.h", "fail.h", ["src/main.cpp"], "main.cpp"),
    "include-folder-above-source": ("src/fail.h", "src/fail.h", ["src", "--", "-I."], "main.cpp"),
    "two-folders": ("include/fail.h", "fail.h", ["src", "include", "--", "-Iinclude"], "src/main.cpp"),
    "out-inside-source": ("src/fail.h", "fail.h", ["."], "src/main.cpp"),
    "library": ("vendor/fail.h", "fail.h", ["src", "--library", "vendor", "--", "-Ivendor"], "main.cpp"),
    "library-file": ("v/x/fail.h", "x/fail.h", ["src", "--library", "v/x/fail.h", "--", "-isystem", "v"], "main.cpp"),
}


@pytest.mark.parametrize(("header", "spelling", "arguments", "main"), LAYOUTS.values(), ids=list(LAYOUTS))
def test_layout(space: Workspace, header: str, spelling: str, arguments: list[str], main: str) -> None:
    space.write({"src/main.cpp": CATCHING_MAIN.replace("fail.h", spelling), header: THROWING_HEADER})
    space.dethrow("translate", "-o", "out", *arguments)
    assert space.build_and_run(main) == CAUGHT


def test_relative_include_that_leaves_source(space: Workspace) -> None:
    space.write({"p/src/main.cpp": '#include "../zero.h"\nint main() { return ZERO; }', "p/zero.h": "#define ZERO 0"})
    space.dethrow("translate", "p/src", "-o", "out")
    assert space.build_and_run() == ""


def test_library_that_no_include_folder_leads_to(space: Workspace) -> None:
    space.write({"src/main.cpp": CATCHING_MAIN.replace("fail.h", "../v/fail.h"), "v/fail.h": THROWING_HEADER})
    assert "[DT007]" in space.translate("--library", "v", status=1)


@pytest.mark.parametrize("spelling", ["{root}/src/fail.h", "outside.h"])
def test_include_that_leads_to_the_original(space: Workspace, spelling: str) -> None:
    main = CATCHING_MAIN.replace("fail.h", spelling.format(root=space.root))
    space.write({"src/main.cpp": main, "src/fail.h": THROWING_HEADER, "v/outside.h": '#include "../src/fail.h"\n'})
    assert "[DT011]" in space.translate("--", "-Iv", status=1)


@pytest.mark.parametrize("source", ["src", "src/main.cpp"])
def test_symbolic_links(space: Workspace, source: str) -> None:
    main = '#include "alias.h"\n#include "linked/one.h"\n' + CATCHING_MAIN
    space.write({"src/main.cpp": main, "far/real.h": THROWING_HEADER, "far/folder/one.h": "void one() { throw 1; }\n"})
    links = {"fail.h": "../far/real.h", "alias.h": "fail.h", "linked": "../far/folder", "up": "..", "dangling": "gone"}
    for name, target in links.items():
        (space / "src" / name).symlink_to(target)
    before = space.snapshot("far")
    space.dethrow("translate", source, "-o", "out")
    assert space.build_and_run() == CAUGHT
    assert space.snapshot("far") == before


def test_saved_forms_give_the_same_program(space: Workspace) -> None:
    comment = b"// caf\xe9\r\n"
    main = b"\xef\xbb\xbf" + comment + CATCHING_MAIN.replace("fail.h", "é h/fail.h").replace("\n", "\r\n").encode()
    space.write({"src/mé n.cpp": main.rstrip(), "src/é h/fail.h": THROWING_HEADER.rstrip()})
    space.translate()
    translated = (space / "out/mé n.cpp").read_bytes()
    assert translated.startswith(b"\xef\xbb\xbf")
    assert comment in translated
    assert translated.endswith(b"}")
    assert translated.count(b"\n") == translated.count(b"\r\n")
    assert space.build_and_run("mé n.cpp") == CAUGHT


def test_file_macro_is_as_in_the_native_build(space: Workspace) -> None:
    space.write({"src/sub/main.cpp": "#include <stdio.h>\nint main() { puts(__FILE__); }\n"})
    space.translate()
    assert space.build_and_run("sub/main.cpp") == "src/sub/main.cpp\n"


def test_headers_alone(space: Workspace) -> None:
    space.write(
        {
            "src/all.h": '#pragma once\nstruct Code {};\n#include "part.h"\n',
            "src/part.h": '#include "all.h"\ninline void fail() { throw Code(); }\n',
            "src/windows_only.h": "#include <no_such_header.h>\n// throw\ninline void f() { throw 1; }\n",
            "src/quiet.h": '#include <no_such_header.h>\nconst char* word = "throw";\n',
        }
    )
    space.write({"src/facade.h": '#include "all.h"\n'})
    said = space.translate()
    assert "FW_THROW" in (space / "out/part.h").read_text()
    assert (space / "out/windows_only.h").read_bytes() == (space / "src/windows_only.h").read_bytes()
    assert "src/windows_only.h:3:19: warning:" in said
    assert said.count("warning:") == 1
    assert "3 parsed" in said


def test_headers_that_only_include_each_other(space: Workspace) -> None:
    space.write(
        {f"src/{a}.h": f'#pragma once\n#include "{b}.h"\ninline void {a}() {{ throw 1; }}\n' for a, b in ("ab", "ba")}
    )
    assert "2 files translated; 1 parsed" in space.translate()


def test_unreached_headers_can_be_left_alone(space: Workspace) -> None:
    space.write({"src/fail.h": THROWING_HEADER})
    assert "[DT006]" in space.translate("--no-unreached-headers")
    assert (space / "out/fail.h").read_text() == THROWING_HEADER


def test_compile_commands(space: Workspace) -> None:
    space.write(
        {
            "src/main.cpp": "static_assert(MODE == 1);\n" + CATCHING_MAIN,
            "src/other.cpp": '#include "fail.h"\nstatic_assert(MODE == 2, "");\n',
            "src/for_windows.cpp": "#include <no_such_header.h>\n",
            "src/include/fail.h": THROWING_HEADER,
            "build/flags.rsp": "-DMODE=2 -I../src/include",
        }
    )
    first = "g++ -DMODE=1 -I ../src/include -fconserve-stack -Werror -Wlogical-op -MD -MF a.d -c ../src/main.cpp"
    entries = [
        {"file": "../src/main.cpp", "command": first},
        {"file": "../src/other.cpp", "arguments": ["g++", "@flags.rsp", "-fno-exceptions", "-c", "../src/other.cpp"]},
    ]
    database = [entry | {"directory": str(space / "build")} for entry in entries]
    space.write({"build/compile_commands.json": json.dumps(database)})
    space.translate("-p", "build")
    space.run("c++", "-DMODE=1", *space.flags("out"), "out/main.cpp", *space.flags("--link", "out"), "-o", "program")
    assert space.run(space / "program").stdout == CAUGHT
    assert not list(space.root.rglob("a.d"))


def test_overlay_holds_the_headers_that_were_read(space: Workspace) -> None:
    main = "#include <cfenv>\n#include <cstdlib>\n#include <stdlib.h>\nint main() { return std::fetestexcept(0); }\n"
    space.write({"src/main.cpp": main})
    space.translate()
    (header,) = (space / "out/.dethrow/overlay").rglob("cstdlib")
    assert str(header.parent.relative_to(space.root)) in space.flags("out")
    assert space.build_and_run() == ""
    space.translate("--no-overlay")
    assert not (space / "out/.dethrow/overlay").exists()


def test_twin_headers_stay_apart_for_pragma_once(space):
    for name in "ab":
        space.write({f"src/{name}/all.h": '#pragma once\n#include "own.h"\n', f"src/{name}/own.h": f"int {name};\n"})
    os.utime(space / "src/a/all.h", (0, 0))
    space.write({"src/main.cpp": '#include "a/all.h"\n#include "b/all.h"\nint main() { return a + b; }\n'})
    space.translate()
    assert space.build_and_run() == ""
