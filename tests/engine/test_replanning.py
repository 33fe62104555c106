"""Converted code that a person has edited comes out as the edited original would."""

import shutil
from pathlib import Path

import pytest
from dethrow.resources import RUNTIME

from .snippets import translate

COPIED = "struct S { R a; R b; /* more */ }; void f(S& s) { S t = s; risky(); }"
# The original, and what is replaced by what.
EDITS = {
    "member": (COPIED, "/* more */", "int score = 0;"),
    "member-with-a-destructor": (COPIED, "/* more */", "R c;"),
    "parameter": ("void f(R a) { risky(); }", "R a)", "R a, R b)"),
    "parameter-removed": ("void f(R a, R gone) { risky(); }", ", R gone)", ")"),
    "base": ("struct A { R r; }; struct B { R r; }; struct S : A { S() { risky(); } };", ": A {", ": A, B {"),
    "initializer": ("struct S { R a; R b; S() : a(1), b(2) {} };", "R a; ", "R a; R between; "),
    "argument": ("void g(R, int); void f() { g(make(), number()); }", "g(R, int)", "g(const R&, int)"),
    "local": ("void f() { R a; /* more */ risky(); }", "/* more */", "R b;"),
}


def again(folder: Path, snippet: str, dialect: str, files=None) -> str:
    header = {"odf": "FWExcDef.h", "tcu": "tcuexc.h"}[dialect]
    outcome = translate(folder, f'#include "{header}"\n{snippet}', dialect, files=files)
    assert outcome.diagnostics == []
    return outcome.text.partition("\n")[2]


@pytest.mark.parametrize("dialect", ["odf", "tcu"])
@pytest.mark.parametrize(("original", "old", "new"), EDITS.values(), ids=list(EDITS))
def test_edit_then_translate(original: str, old: str, new: str, dialect: str, tmp_path: Path) -> None:
    converted = again(tmp_path, original, dialect)
    assert old in converted
    expected = again(tmp_path, original.replace(old, new), dialect)
    assert again(tmp_path, converted.replace(old, new, 1), dialect).split() == expected.split()


def test_library_sees_the_switches_that_the_file_sets(tmp_path: Path) -> None:
    library = "#pragma once\n#ifdef CHECKED\nusing Cursor = R;\n#else\nusing Cursor = int;\n#endif\n"
    snippet = "#define CHECKED\n#include <typeinfo>\nvoid f() { Cursor at; risky(); }"
    assert "DETHROW_GUARD(at)" in again(tmp_path, snippet, "odf", {"foreign/typeinfo": library})


def test_a_copy_of_the_runtime_does_not_claim_its_neighbours(tmp_path: Path) -> None:
    shutil.copytree(RUNTIME, tmp_path / "tree")
    assert again(tmp_path, "void f() { R r; risky(); }", "odf") == "void f() { R r; DETHROW_GUARD(r); risky(); }"
