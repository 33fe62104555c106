"""The cache never changes a result, and never stops a run."""

import errno

import pytest
from dethrow import api
from dethrow.project.running import cache

SOURCE = "#include <exception>\nvoid f() { throw 1; }\n"


@pytest.fixture
def own_cache(space, monkeypatch):
    monkeypatch.setenv("DETHROW_CACHE", str(space / "cache"))
    space.write({"src/a.cpp": SOURCE})
    return space / "cache"


def test_damage_is_a_miss(space, own_cache):
    expected = api.check(["src"])
    for damage in (lambda data: data[: len(data) // 2], lambda data: data.replace(b"THROW", b"THROX")[:-1] + b"!"):
        for path in filter(lambda path: path.is_file(), own_cache.rglob("*")):
            path.write_bytes(damage(path.read_bytes()))
        assert api.check(["src"]) == expected
    assert api.check(["src"]).analysed == 0


def test_cache_that_cannot_be_made(space, own_cache):
    own_cache.touch()
    assert api.check(["src"]).changed


def test_full_disk(space, own_cache, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(cache, "write_atomically", refuse)
    assert api.check(["src"]).changed


def test_compiler_behind_a_wrapper(space):
    space.write({"src/a.cpp": "#if CHOICE == 2\n#error second\n#endif\n", "choice": "-DCHOICE=1"})
    space.write({"cxx": '#!/bin/sh\nexec c++ $(cat choice) "$@"\n'})
    (space / "cxx").chmod(0o755)
    space.translate("--compiler", "./cxx")
    space.write({"choice": "-DCHOICE=2"})
    assert "second" in space.translate("--compiler", "./cxx", status=1)


@pytest.mark.parametrize("folder", ["src", "builtin"])
def test_header_that_appears_answers_a_probe(space, folder):
    source = (
        "#define HAS(x) __has_include(x)\n#if HAS(<mine.h>) || __has_include(<installed.h>)\n#error found\n#endif\n"
    )
    space.write({"src/a.cpp": source, "builtin/keep": "", "cxx": '#!/bin/sh\nexec c++ -isystem builtin "$@"\n'})
    (space / "cxx").chmod(0o755)
    space.translate("--compiler", "./cxx", "--", "-Isrc")
    space.write({"src/mine.h" if folder == "src" else "builtin/installed.h": ""})
    assert "found" in space.translate("--compiler", "./cxx", "--", "-Isrc", status=1)


def test_cache_in_source_is_left_out(space, own_cache):
    for _ in range(2):
        assert api.translate(["."], "out").ok
    assert {path.name for path in (space / "out").iterdir()} == {".dethrow", "src"}
