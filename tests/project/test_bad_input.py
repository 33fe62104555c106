import time

import pytest
from dethrow import api, engine
from workspace import Workspace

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


def test_excluded_file_is_copied(space: Workspace) -> None:
    space.write({"src/samples/bad.cpp": "not C++"})
    space.translate("--exclude", "samples")
    assert (space / "out/samples/bad.cpp").read_text() == "not C++"
