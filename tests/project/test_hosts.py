"""The paths that dethrow takes on Windows and macOS, as far as Linux can take them."""

import ntpath
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from dethrow.project import paths, tree
from dethrow.project.compilers import arguments
from workspace import CAUGHT, DETHROW, REPOSITORY

# Runs the command line on a Python that lacks what Windows lacks. Spawned workers import this too.
WITHOUT_POSIX = """\
import os, pathlib, signal, sys
def refuse(*arguments, **keywords):
    raise OSError("not on this system")
del os.fork, signal.SIGALRM, signal.setitimer
sys.modules["fcntl"] = None
pathlib.Path.symlink_to = refuse
if __name__ == "__main__":
    from dethrow.cli import main
    main()
"""


@pytest.fixture
def portable(space):
    space.write({"portable.py": WITHOUT_POSIX})
    return lambda *words, status=0: space.run(sys.executable, "portable.py", *words, status=status)


def test_no_posix_module_or_call_is_named():
    pattern = re.compile(r"import (fcntl|resource|pwd|termios)\b|os\.fork|SIGALRM|setitimer|signal\.alarm")
    assert [path.name for path in REPOSITORY.glob("translator/**/*.py") if pattern.search(path.read_text())] == []


def test_translates_with_spawned_workers(space, portable):
    space.write_program()
    portable("translate", "src", "-o", "out")
    assert space.build_and_run() == CAUGHT
    assert "0 written" in portable("translate", "src", "-o", "out").stderr


def test_launches_without_links(space, portable):
    space.write({"a.cpp": '#if __has_include("b.marker")\nint main() {}\n#endif\n', "b.marker": ""})
    portable("launch", "c++", "a.cpp")


def test_spawned_worker_is_stopped_in_time(space, portable):
    space.write({"src/a.cpp": "int x;\n"})
    assert "[DT004]" in portable("check", "src", "--timeout", "0.001", status=1).stderr


def test_writers_take_turns(space):
    space.write_program()
    runs = [subprocess.Popen([DETHROW, "translate", "src", "-o", "out"]) for _ in range(3)]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert space.build_and_run() == CAUGHT


def test_cache_is_in_the_systems_folder(space, monkeypatch):
    monkeypatch.delenv("DETHROW_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", str(space / "caches"))
    space.write({"src/a.cpp": "int x;\n"})
    space.translate()
    assert list(Path(space / "caches/dethrow").glob("dethrow-*"))


def test_windows_paths(monkeypatch):
    class Windows:
        path, sep = ntpath, "\\"
        fspath = staticmethod(os.fspath)

    for module in (paths, tree, arguments):
        monkeypatch.setattr(module, "os", Windows)
    assert paths.is_within("c:/Work/src\\a.h", "C:\\work")
    assert not paths.is_within("C:\\workshop", "C:\\work")
    around, place = tree.tree_around("C:\\work\\src\\a.cpp", ["D:\\lib"])
    assert (place, around.place_of("D:\\lib\\inc\\b.h")) == ("C/work/src/a.cpp", "D/lib/inc/b.h")
    words = arguments.split_words('C:\\bin\\g++.exe -I"C:\\my lib" -DNAME=\\"x\\"')
    assert words == ["C:/bin/g++.exe", "-IC:/my lib", '-DNAME="x"']
