"""Converting a tree once, and keeping it converted."""

import re

import pytest
from matrix import rarely
from workspace import CAUGHT, require

FORGOTTEN = 'struct Lock { ~Lock() { puts("unlocked"); } };\nvoid added() { Lock lock; fail(); }\n'


def git(space, *words):
    space.run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *words)


def in_place(space, *options, status=0):
    return space.dethrow("translate", "--in-place", "src", *options, status=status).stderr


@pytest.fixture
def committed(space):
    require("git")
    space.write_program()
    (space / "src/main.cpp").chmod(0o640)
    for step in (("init",), ("add", "."), ("commit", "-m", "All")):
        git(space, *step)
    return space


def test_converts_and_stays_converted(committed):
    space = committed
    space.dethrow("check", "src")
    in_place(space)
    assert space.build_and_run(out="src") == CAUGHT
    assert (space / "src/main.cpp").stat().st_mode & 0o777 == 0o640
    converted = space.snapshot("src")
    in_place(space)
    assert space.snapshot("src") == converted
    space.dethrow("check", "src")

    with (space / "src/main.cpp").open("a") as file:
        file.write(FORGOTTEN)
    said = space.dethrow("check", ".", status=1).stderr
    assert re.findall(r"main.cpp:(\d+):.*DETHROW_GUARD.*DT021", said) == [
        str((space / "src/main.cpp").read_text().count("\n"))
    ]
    git(space, "add", "src/main.cpp")
    in_place(space)
    space.dethrow("check", "src")


def test_new_file_and_new_instance_are_noticed(committed):
    in_place(committed)
    committed.write({"src/new.cpp": "#include <new>\nvoid g();\nstruct L { ~L(); };\nvoid f() { L l; g(); }\n"})
    assert set(re.findall(r"DT02\d", committed.dethrow("check", "src", status=1).stderr)) == {"DT021", "DT022"}


@pytest.mark.parametrize("loss", ["edited", *map(rarely, ["hidden-edit", "untracked", "no-repository"])])
def test_unsaved_work_is_not_lost(committed, loss):
    space = committed
    if loss == "hidden-edit":
        git(space, "update-index", "--assume-unchanged", "src/fail.h")
    if loss == "untracked":
        git(space, "rm", "--cached", "src/fail.h")
    elif loss == "no-repository":
        (space / ".git").rename(space / "gone")
    else:
        space.write({"src/fail.h": "inline void fail() { throw 7; }\n"})
    before = space.snapshot("src")
    assert re.search(r"src/fail.h:.*\[DT019\]", in_place(space, status=1))
    assert space.snapshot("src") == before
    in_place(space, "--force")
    assert space.build_and_run(out="src") == CAUGHT


def test_edit_during_the_run_is_not_lost(space):
    from dethrow import api

    def edit(done, total):
        if done == total:
            space.write({"src/fail.h": "inline void fail() { throw 8; }\n"})

    space.write_program()
    report = api.translate_in_place(["src"], api.Settings(unreached_headers=False), edit, force=True)
    assert [found.code for found in report.diagnostics] == ["DT020"]
    assert "throw 8" in (space / "src/fail.h").read_text()


def test_hand_written_code_that_lacks_a_guard_fails_a_check(space):
    head = '#include <stdio.h>\n#include "FWExcDef.h"\nvoid fail() { FW_THROW(1); }\n'
    space.write({"src/a.cpp": head + FORGOTTEN, "plain/a.cpp": "#include <stdio.h>\nvoid fail();\n" + FORGOTTEN})
    assert "src/a.cpp:5:" in space.dethrow("check", "src", status=1).stderr
    space.dethrow("check", "plain")
