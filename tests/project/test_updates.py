"""Later runs: the cache, and what happens to the files that are in OUT already."""

import subprocess
import sys
from pathlib import Path

import pytest
from dethrow import api
from dethrow.project.output import writing
from workspace import CAUGHT, DETHROW, THROWING_HEADER, Workspace


def test_unchanged_run_loads_no_parser_and_writes_nothing(space: Workspace) -> None:
    space.write_program()
    space.translate()
    before = space.snapshot("out")
    (space / "src/fail.h").touch()
    again = space.run(sys.executable, "-X", "importtime", "-m", "dethrow", "translate", "src", "-o", "out").stderr
    assert "0 parsed, 1 cached; 0 written" in again
    assert "cindex" not in again
    assert "jinja2" not in again
    assert space.snapshot("out") == before


def test_changed_header_is_parsed_with_its_users_alone(space: Workspace) -> None:
    space.write_program()
    space.write({"src/other.cpp": "int other;\n"})
    space.translate()
    space.write({"src/fail.h": THROWING_HEADER.replace("7", "8")})
    assert "1 parsed, 1 cached; 1 written" in space.translate()
    assert space.build_and_run() == "caught 8\n"


def test_new_header_that_hides_an_old_one(space: Workspace) -> None:
    space.write({"src/main.cpp": "#include <sub/a.h>\n", "near/sub/b.h": "", "far/sub/a.h": ""})
    space.translate("--", "-Inear", "-Ifar")
    space.write({"near/sub/a.h": "#error hidden\n"})
    assert "hidden" in space.translate("--", "-Inear", "-Ifar", status=1)


def test_stale_files_leave_and_foreign_ones_stay(space: Workspace) -> None:
    space.write({"src/old/a.txt": "", "src/b.txt": "", "src/edited.txt": "", "out/mine.txt": "mine"})
    space.translate()
    space.write({"out/edited.txt": "edited"})
    for name in ("old/a.txt", "edited.txt"):
        (space / "src" / name).unlink()
    space.translate()
    assert {path.name for path in (space / "out").iterdir()} == {".dethrow", "b.txt", "edited.txt", "mine.txt"}


def test_foreign_file_is_not_replaced(space: Workspace) -> None:
    space.write({"src/a.txt": "new", "src/b.txt": "", "out/a.txt": "mine"})
    before = space.snapshot("out")
    assert "[DT008]" in space.translate(status=1)
    assert space.snapshot("out") == before


def test_no_write_goes_through_a_link_in_out(space: Workspace) -> None:
    space.write({"src/sub/a.txt": "", "out/mine.txt": "", "elsewhere/b.txt": ""})
    (space / "out/sub").symlink_to("../elsewhere")
    assert "[DT008]" in space.translate(status=1)
    assert not (space / "elsewhere/a.txt").exists()


def test_file_becomes_folder_and_back(space: Workspace) -> None:
    space.write({"one/x": "file", "two/x/y": "inner"})
    for source, place, text in [("one", "x", "file"), ("two", "x/y", "inner"), ("one", "x", "file")]:
        assert api.translate([source], "out").ok
        assert (space / "out" / place).read_text() == text


@pytest.mark.parametrize("out", ["src", ".", "src/sub"])
def test_source_is_never_the_destination(space: Workspace, out: str) -> None:
    space.write({"src/a.txt": "outer", "src/sub/a.txt": "inner"})
    before = space.snapshot("src")
    space.dethrow("translate", "src", "-o", out, status=2)
    assert space.snapshot("src") == before


def test_interrupted_run_is_made_good(space: Workspace, monkeypatch: pytest.MonkeyPatch) -> None:
    def fail_on_second(path: Path, content: bytes, **_: object) -> None:
        if path.name == "b.txt":
            raise KeyboardInterrupt
        path.write_bytes(content)

    space.write({"src/a.txt": "a", "src/b.txt": "b"})
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(writing, "write_atomically", fail_on_second)
        api.translate(["src"], "out")
    assert "finished translation" in space.dethrow("flags", "out", status=2).stderr
    (space / "src/a.txt").unlink()
    assert api.translate(["src"], "out").removed == 1
    assert (space / "out/b.txt").read_text() == "b"


@pytest.mark.full_matrix
def test_two_runs_at_once(space: Workspace) -> None:
    space.write_program()
    runs = [subprocess.Popen([DETHROW, "translate", "src", "-o", "out", "--dialect", name]) for name in ("odf", "tcu")]
    assert [run.wait() for run in runs] == [0, 0]
    assert space.build_and_run() == CAUGHT


@pytest.mark.full_matrix
def test_damaged_cache_is_rebuilt(space: Workspace, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("DETHROW_CACHE", str(space / "cache"))
    space.write_program()
    space.translate()
    for entry in (space / "cache").glob("dethrow-*/[A-Z]*/*"):
        entry.write_bytes(entry.read_bytes()[:40])
    assert "1 parsed, 0 cached; 0 written" in space.translate()
