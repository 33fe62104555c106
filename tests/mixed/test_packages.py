"""Real compiled libraries call translated code that throws, and the sanitizer watches threads that do."""

from pathlib import Path

import pytest
from comparison import require
from dethrow import api

from .sides import CLANG, GCC, Translated, build, output_of, untranslated

pytestmark = pytest.mark.usefixtures("run_cache")

LUA, TBB = Path("/usr/include/lua5.4"), Path("/usr/include/oneapi")


def assert_alike(native, translated, folder, *libraries):
    expected = output_of(build(folder / "native", GCC, native, *libraries))
    assert output_of(build(folder / "translated", GCC, translated, *libraries)) == expected


def test_a_lua_binding(tmp_path):
    require(LUA.exists(), "liblua5.4-dev")
    native = untranslated("lua_binding.cpp", tmp_path, f"-I{LUA}")
    unit = Translated("lua_binding.cpp", tmp_path, f"-I{LUA}").compile(tmp_path / "unit.o", GCC, "-O1")
    for library in ("-llua5.4", "-llua5.4-c++", "-l:liblua5.4.a", "-l:liblua5.4-c++.a"):
        assert_alike(native, unit, tmp_path, library)


def test_a_tbb_task(tmp_path):
    require(TBB.exists(), "libtbb-dev")
    unit = Translated("tbb_task.cpp", tmp_path, libraries=(str(TBB),)).compile(tmp_path / "unit.o", GCC)
    assert_alike(untranslated("tbb_task.cpp", tmp_path), unit, tmp_path, "-ltbb")


def test_a_million_throws_under_thread_sanitizer(tmp_path):
    translated, each = Translated("threads.cpp", tmp_path), sum(i if i % 1000 else 1 for i in range(250_000))
    for compiler in (GCC, CLANG):
        unit = translated.compile(tmp_path / "unit.o", compiler, "-O1", "-fsanitize=thread")
        program = build(tmp_path / "program", compiler, "-fsanitize=thread", unit)
        assert output_of(program).split() == 4 * [str(each)]


def test_thread_sanitizer_hears_of_frames_left_for_a_compiled_handler(tmp_path):
    (catcher := tmp_path / "catcher.cpp").write_text("void protect(void (*work)()) { try { work(); } catch (int) {} }")
    (thrower := tmp_path / "thrower.cpp").write_text(
        '#include "FWExcDef.h"\nvoid protect(void (*)());\n'
        "int main() { for (int i = 0; i < 30000; ++i) protect([] { FW_THROW(1); }); }"
    )
    compiled = build(tmp_path / "catcher.o", GCC, "-fsanitize=thread", "-c", catcher)
    output_of(build(tmp_path / "program", GCC, "-fsanitize=thread", *api.compile_flags(), thrower, compiled))
