"""check, verify, flags, dethrow.toml and what is printed."""

import json
import os
import pty
import subprocess

import pytest
from dethrow import api
from workspace import CAUGHT, DETHROW, Workspace


def test_diagnostic_shows_the_line(space: Workspace) -> None:
    space.write({"src/a.cpp": b"\n/* \xc3\xa9 */ int x = missing;\r\n"})
    lines = space.dethrow("check", "src", status=1).stderr.splitlines()
    assert lines[0].startswith("src/a.cpp:2:18: error: ")
    assert lines[0].endswith("[DT001]")
    assert lines[1:3] == ["    2 | /* é */ int x = missing;", "      |                 ^~~~~~~"]
    assert lines[3].startswith("help: ")


def test_check_diff_applies_as_the_translation(space: Workspace) -> None:
    space.write_program()
    (space / "change.diff").write_text(space.dethrow("check", "src", "--diff").stdout)
    assert {path.name for path in space.root.iterdir()} == {"src", "change.diff"}
    space.translate()
    space.run("git", "apply", "-p0", "change.diff")
    assert (space / "src/fail.h").read_bytes() == (space / "out/fail.h").read_bytes()


def test_check_as_json(space: Workspace) -> None:
    space.write({"src/a.cpp": "int x = missing;\n"})
    report = json.loads(space.dethrow("check", "src", "--format", "json", status=1).stdout)
    assert report["ok"] is False
    assert [(found["code"], found["line"], found["column"]) for found in report["diagnostics"]] == [("DT001", 1, 9)]


@pytest.mark.parametrize(("code", "is_ok"), [("DT301", False), ("DT201", True)])
def test_forgotten_scaffolding_fails_a_check(code: str, is_ok: bool) -> None:
    assert api.Report((api.Diagnostic("a.cpp", 1, 1, "warning", code, "", ""),)).ok is is_ok


def test_verify_same(space: Workspace) -> None:
    space.write_program()
    space.write({"src/plain.c": "int new;\n"})
    assert "the same: 1 line of output" in space.dethrow("verify", "src", "--", "-std=c++14", "-lm").stderr


def test_verify_different(space: Workspace) -> None:
    # A header that is neither in SOURCE nor a --library sees that RTTI is off.
    probe = "#ifdef __GXX_RTTI\n#define RTTI 1\n#else\n#define RTTI 0\n#endif\n"
    main = '#include <stdio.h>\n#include <probe.h>\nint main() { printf("%d\\n", RTTI); }\n'
    space.write({"system/probe.h": probe, "src/main.cpp": main})
    assert "-1\n+0\n" in space.dethrow("verify", "src", "--", "-isystem", "system", status=1).stdout


def test_verify_without_a_program(space: Workspace) -> None:
    space.write({"src/a.cpp": "int x;\n"})
    assert "the native build failed" in space.dethrow("verify", "src", status=1).stderr


def test_flags_for_handwritten_code(space: Workspace) -> None:
    main = '#include "FWExcDef.h"\nint main() { FW_TRY { FW_THROW(3); } FW_CATCH_BEGIN FW_CATCH(int, n) { return n; } '
    space.write({"main.cpp": main + "FW_CATCH_END }\n"})
    assert space.flags()[-2:] == ["-fno-exceptions", "-fno-rtti"]
    space.run("c++", *space.flags(), "main.cpp", *space.flags("--link"), "-o", "program")
    space.run(space / "program", status=3)


def test_flags_survive_command_substitution(space: Workspace) -> None:
    space.write_program("é")
    space.dethrow("translate", "é", "-o", "out")
    space.run("sh", "-c", 'c++ $("$0" flags out) out/main.cpp $("$0" flags --link out) -o program', DETHROW)
    assert space.run(space / "program").stdout == CAUGHT


def test_settings_file_and_its_overrides(space: Workspace) -> None:
    space.write({"p/src/a.cpp": "#include <code.h>\nvoid f() { throw CODE; }\n", "p/inc/code.h": "#define CODE 1\n"})
    space.write({"p/dethrow.toml": 'dialect = "tcu"\nflags = ["-Iinc"]\n'})
    inner = Workspace(space / "p/src")
    assert "TCU_X_THROW" in inner.dethrow("check", ".", "--diff").stdout
    assert "FW_THROW" in inner.dethrow("check", ".", "--diff", "--dialect", "odf").stdout


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("dialekt = 1", "no setting `dialekt`"), ("flags = '-O2'", "a list of strings"), ("= 1", "line 1")],
)
def test_bad_settings_file(space: Workspace, text: str, complaint: str) -> None:
    space.write({"dethrow.toml": text, "src/a.txt": ""})
    assert complaint in space.translate(status=2)


def test_progress_bar_is_for_terminals_alone(space: Workspace) -> None:
    space.write({"src/a.cpp": "int a;\n"})
    assert "Parsing" not in space.translate()
    space.write({"src/a.cpp": "int b;\n"})
    screen, terminal = pty.openpty()
    subprocess.run([DETHROW, "check", "src"], stderr=terminal, check=True)
    shown = os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
    assert b"Parsing" in shown
    assert b"1/1" in shown
