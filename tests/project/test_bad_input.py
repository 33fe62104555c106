import json
import os
import re
import signal
import time

import pytest
from dethrow import api, engine
from dethrow.project import limits
from matrix import rarely
from workspace import DETHROW, Workspace

CASES = {
    "syntax": (b"int f() { return }\n", "DT001"),
    "missing-header": (b'#include "absent.h"\n', "DT001"),
    "includes-itself": (b'#include "bad.cpp"\n#include "bad.cpp"\n', "DT001"),
    "binary": (bytes(range(256)) * 100, "DT005"),
    "utf-16": ("int x;\n".encode("utf-16"), "DT005"),
    "crashes-the-parser": (b"int x = " + b"!" * 200_000 + b"1;\n", "DT00"),
}


@pytest.mark.parametrize(("content", "code"), CASES.values(), ids=list(CASES))
def test_bad_file_is_named_and_out_stays(space: Workspace, content: bytes, code: str) -> None:
    space.write({"src/notes.txt": "old"})
    space.translate()
    before = space.snapshot("out")
    space.write({"src/notes.txt": "new", "src/bad.cpp": content})
    said = space.translate(status=1)
    assert "src/bad.cpp:" in said
    assert f"[{code}" in said
    assert len(said) < 5000
    assert space.snapshot("out") == before


def test_hang_is_cut_short(space: Workspace, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(engine, "analyse", lambda unit, style: time.sleep(600))
    space.write({"src/slow.cpp": ""})
    (diagnostic,) = api.translate(["src"], "out", api.Settings(timeout_seconds=0.2)).diagnostics
    assert (diagnostic.code, diagnostic.path) == ("DT004", str(space / "src/slow.cpp"))
    assert not (space / "out").exists()


@pytest.mark.parametrize("database", ["[{", "{}", '{"file": 1}', '[{"file": "a.cpp"}]', "[1]"])
def test_bad_compile_commands(space: Workspace, database: str) -> None:
    space.write({"src/a.txt": "", "compile_commands.json": database})
    assert "compile_commands.json:1:" in space.translate("-p", ".", status=1)


def test_database_as_people_save_it(space):
    entry = {"directory": str(space.root), "file": "src/a.cpp", "command": "c++ -DCODE=1 -DWHO=\u00e9 -c src/a.cpp"}
    text = json.dumps([entry], indent=1, ensure_ascii=False).replace("\n", "\r\n")
    space.write({"src/a.cpp": "int x = CODE;\n"})
    for encoding in ("utf-8-sig", "utf-16"):
        space.write({"compile_commands.json": text.encode(encoding)})
        space.translate("-p", ".")
    space.write({"compile_commands.json": text.encode("latin-1")})
    assert re.search(r"compile_commands.json:5:1: .* not saved as UTF-8", space.translate("-p", ".", status=1))


@pytest.mark.parametrize("name", ["a.cpp", "table.inc"])
def test_file_past_the_limit_is_refused(space, name):
    space.write({"src/a.cpp": '#include "table.inc"\n', "src/table.inc": "", "src/unused.h": "", "src/data.bin": ""})
    for each in (name, "unused.h", "data.bin"):
        os.truncate(space / "src" / each, limits.MOST_SOURCE_BYTES + 1)
    (found,) = api.check(["src"]).diagnostics
    assert (found.code, found.path) == ("DT014", str(space / "src" / name))


def test_response_files_cannot_multiply_without_end(space):
    space.write({f"{n}.rsp": f"@{n + 1}.rsp " * 100 for n in range(4)} | {"4.rsp": "-DX " * 1000, "src/a.txt": ""})
    assert "at most 200,000 arguments" in space.translate("--", "@0.rsp", status=2)


def exhaust_python(unit, style):
    raise MemoryError


def be_killed(unit, style):
    os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.parametrize("failure", [exhaust_python, be_killed])
def test_lack_of_memory_is_a_diagnostic(space, monkeypatch, failure):
    monkeypatch.setattr(engine, "analyse", failure)
    space.write({"src/large.cpp": ""})
    assert [found.code for found in api.check(["src"]).diagnostics] == ["DT018"]


@pytest.mark.parametrize("megabytes", [rarely(120), 400, rarely(700)])
def test_real_lack_of_memory(space, megabytes):
    space.write({"src/large.cpp": "#define A(x) x x x x x x x x x x\nint a[] = {A(A(A(A(A(A(A(A(1+1+))))))))};\n"})
    done = space.run("sh", "-c", f'ulimit -v {megabytes}000; exec "$0" check src', DETHROW, status=1)
    assert "[DT018]" in done.stderr


def test_excluded_file_is_copied(space: Workspace) -> None:
    space.write({"src/samples/bad.cpp": "not C++"})
    space.translate("--exclude", "samples")
    assert (space / "out/samples/bad.cpp").read_text() == "not C++"
