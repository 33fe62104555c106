"""Exceptions and longjmp cross between translated and compiled code, however the two are linked or loaded."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
from comparison import require
from dethrow import api

from .sides import CLANG, GCC, PROGRAMS, Translated, build, output_of, untranslated

pytestmark = pytest.mark.usefixtures("run_cache")

LINKS = {
    "bfd": (),
    "gold": ("-fuse-ld=gold", "-Wl,--gc-sections"),
    "lld": ("-B/usr/lib/llvm-19/bin", "-fuse-ld=lld", "-Wl,--gc-sections"),
}
PLUGIN_LINKS = LINKS | {"symbolic": ("-Wl,-Bsymbolic",), "version-script": ("-Wl,--version-script=exports.map",)}
PROGRAM_LINKS = LINKS | {"static": ("-static",), "static-libstdc++": ("-static-libstdc++",)}


@dataclass(frozen=True)
class Parts:
    translated: Translated
    translated_object: Path
    compiled: Path
    starter: Path
    expected: str


@pytest.fixture(
    scope="module", params=[("crossing.cpp", "compiled.cpp"), ("long_jumps.cpp", "interpreter.c")], ids="-".join
)
def parts(request, tmp_path_factory, run_cache) -> Parts:
    folder, (name, other) = tmp_path_factory.mktemp("parts"), request.param
    compiled, starter = untranslated(other, folder, "-O2"), untranslated("starter.c", folder)
    expected = output_of(build(folder / "native", GCC, starter, untranslated(name, folder), compiled))
    translated = Translated(name, folder)
    unit = translated.compile(folder / "unit.o", GCC, "-O2", "-fPIC", "-fno-asynchronous-unwind-tables")
    return Parts(translated, unit, compiled, starter, expected)


@pytest.mark.parametrize("link", PROGRAM_LINKS)
def test_in_a_program(parts, link, tmp_path):
    require(link != "lld" or shutil.which("ld.lld-19"), "lld-19")
    objects = parts.starter, parts.compiled, parts.translated_object
    program = build(tmp_path / "program", GCC, *objects, *parts.translated.link_flags, *PROGRAM_LINKS[link])
    assert output_of(program) == parts.expected


@pytest.mark.parametrize("link", PLUGIN_LINKS)
def test_in_two_plugins_of_a_native_host(parts, link, tmp_path, monkeypatch):
    require(link != "lld" or shutil.which("ld.lld-19"), "lld-19")
    monkeypatch.chdir(tmp_path)
    Path("exports.map").write_text("{ global: run; local: *; };\n")
    plugin = build(tmp_path / "first.so", GCC, "-shared", parts.translated_object, *PLUGIN_LINKS[link])
    loader = untranslated("loader.c", tmp_path)
    host = build(tmp_path / "host", GCC, "-rdynamic", "-Wl,-z,now", loader, parts.compiled, "-ldl")
    assert output_of(host, plugin, shutil.copy(plugin, tmp_path / "second.so")) == 2 * parts.expected


def test_from_clang_under_its_sanitizer(parts, tmp_path, monkeypatch):
    # As in a native build, a longjmp out of a handler leaks the exception.
    leaks = "interpreter" in parts.compiled.name
    monkeypatch.setitem(os.environ, "ASAN_OPTIONS", f"detect_leaks={int(not leaks)}")
    unit = parts.translated.compile(tmp_path / "unit.o", CLANG, "-O1", "-fsanitize=address")
    program = build(tmp_path / "program", CLANG, "-fsanitize=address", parts.starter, parts.compiled, unit)
    assert output_of(program) == parts.expected


def test_a_compiled_throw_from_the_cold_half_of_a_function(tmp_path):
    output_of(build(tmp_path / "program", GCC, "-O2", *api.compile_flags(), PROGRAMS / "cold_call.cpp"))


def test_objects_with_different_kinds_of_jump(tmp_path):
    body = "FW_TRY { FW_THROW(1); } FW_CATCH_BEGIN FW_CATCH(int, n) { return n; } FW_CATCH_END"
    (source := tmp_path / "unit.cpp").write_text(f'#include "FWExcDef.h"\nint NAME() {{ {body} }}')
    kinds = [(GCC, "-fcf-protection=none"), (GCC, "-fcf-protection=full"), (CLANG,), (CLANG, "-fcf-protection=full")]
    names = [f"unit{number}" for number in range(len(kinds))]
    units = [
        build(tmp_path / f"{name}.o", *kind, f"-DNAME={name}", *api.compile_flags(), "-c", source)
        for name, kind in zip(names, kinds, strict=True)
    ]
    calls = [f"{name}()" for name in names]
    (main := tmp_path / "main.cpp").write_text(
        f"int {', '.join(calls)}; int main() {{ return {'+'.join(calls)} != 4; }}"
    )
    for order in (units, units[::-1]):
        output_of(build(tmp_path / "program", GCC, main, *order))
