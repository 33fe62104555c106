"""An OUT, a dethrow.toml and template overrides from the release keep working."""

import shutil
import sys
from pathlib import Path

import pytest
from comparison import run
from dethrow import api
from matrix import GCC

pytestmark = pytest.mark.usefixtures("run_cache")


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = shutil.copytree(Path(__file__).parent / "project", tmp_path / "project").resolve()
    for path in (folder / "out/.dethrow/manifest.json", folder / "flags.expected"):
        path.write_text(path.read_text().replace("@PROJECT@", str(folder)))
    monkeypatch.chdir(folder)
    return folder


def dethrow(*arguments):
    return run(sys.executable, "-m", "dethrow", *arguments).stdout


def assert_runs(compile_flags, link_flags):
    run(GCC, "-std=c++14", *compile_flags, "out/main.cpp", *link_flags, "-o", "program")
    assert run("./program").stdout == Path("main.expected").read_text()


def test_flags_reads_the_out(project):
    assert dethrow("flags", "out") == (project / "flags.expected").read_text()
    assert api.link_flags("out") == ["-Wl,--export-dynamic-symbol=dethrow_*_v1"]


def test_out_and_its_overlay_run_on_todays_runtime(project):
    assert_runs(["-Iout/.dethrow/overlay/0", *api.compile_flags()], api.link_flags())


def test_translate_updates_the_out_with_the_settings_and_templates(project):
    (project / "out/notes.txt").write_text("not dethrow's")
    old_header = (project / "out/.dethrow/runtime/dethrow/runtime.hpp").read_text()
    dethrow("translate", "src", "-o", "out")
    translated = (project / "out/main.cpp").read_text()
    assert "/* tcu */ TCU_X_THROW(id)" in translated
    assert "/* common */ DETHROW_GUARD(file);" in translated
    assert "/* top */ DETHROW_NEW((File), (parse('x', failures)))" in translated
    assert (project / "out/.dethrow/runtime/dethrow/runtime.hpp").read_text() != old_header
    assert (project / "out/notes.txt").read_text() == "not dethrow's"
    assert_runs(api.compile_flags("out"), api.link_flags("out"))


def test_every_setting_keeps_its_meaning(project):
    with (project / "dethrow.toml").open("a") as settings:
        settings.write('compile-commands = "build"\n')
    assert api.load_settings(project / "dethrow.toml") == api.Settings(
        dialect="tcu",
        compiler="g++",
        flags=("-std=c++14", "-I", str(project / "vendor")),
        compile_commands=str(project / "build"),
        libraries=(project / "vendor",),
        overlay=False,
        templates=(project / "templates",),
        exclude=("drafts",),
        unreached_headers=False,
        jobs=1,
        timeout_seconds=600,
    )
