"""`dethrow check` finds forgotten and misplaced scaffolding, and nothing in code that has it right."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from dethrow import api

from .programs import marked_lines, said_of, settings, write

pytestmark = pytest.mark.usefixtures("run_cache")

ROOT = Path(__file__).parents[2]
PRELUDE = '#include "FWExcDef.h"\n#include "tcuexc.h"\nvoid step(); void use(int);\n'
HANDLERS = "FW_CATCH_BEGIN FW_CATCH_EVERYTHING() {} FW_CATCH_END"


def odf(members: str) -> str:
    return f"struct C {{ FW_DECLARE_AUTO(C) ~C() {{ FW_START_DESTRUCTOR }}\n{members}\n}};"


def tcu(members: str) -> str:
    return f"struct C : tcu__Xsc {{ ~C();\n{members}\n}};"


ROWS = {
    "end-constructor": odf("C() { step(); FW_END_CONSTRUCTOR; }"),
    "no-end-constructor": odf("C() { step(); } // DT301"),
    "no-end-constructor-outside": odf("C();") + "\nC::C() {} // DT301",
    "no-end-constructor-in-a-template": "template <class T> " + odf("C() {} // DT301"),
    "end-in-one-branch": odf("C(int n) { if (n) { FW_END_CONSTRUCTOR } } // DT301"),
    "end-in-both-branches": odf("C(int n) { if (n) { FW_END_CONSTRUCTOR } else { step(); FW_END_CONSTRUCTOR } }"),
    "end-through-a-macro": "#define DONE FW_END_CONSTRUCTOR\n" + odf("C() { DONE }"),
    "constructor-that-always-throws": odf("C() { FW_THROW(1); }"),
    "ordinary-class": "struct C { C() {} ~C() {} };",
    "early-return": odf("C(int n) {\nif (n) return; // DT302\nFW_END_CONSTRUCTOR }"),
    "early-return-after-the-macro": odf(
        "C(int n) { if (n) { FW_END_CONSTRUCTOR return; } step(); FW_END_CONSTRUCTOR }"
    ),
    "return-of-a-lambda": odf("C() { [] { return; }(); FW_END_CONSTRUCTOR }"),
    "end-constructor-too-soon": odf("C() { FW_END_CONSTRUCTOR step(); } // DT303"),
    "no-start-destructor": "struct C { FW_DECLARE_AUTO(C)\n~C() { use(1); } // DT304\n};",
    "no-destructor": "struct C { FW_DECLARE_AUTO(C) }; // DT304",
    "start-destructor-late": "struct C { FW_DECLARE_AUTO(C)\n~C() { use(1); FW_START_DESTRUCTOR } // DT305\n};",
    "reset": tcu("C() { TCU_X_RESET; step(); }"),
    "reset-late": tcu("C() { step(); TCU_X_RESET; } // DT305"),
    "no-reset": tcu("C() { step(); } // DT306"),
    "no-reset-in-an-heir": tcu("C();") + "\nstruct D : C { D() {} }; // DT306",
    "odf-implicit-copy": odf("C();").replace("\n", " // DT307\n", 1) + "\nvoid f(C& c) { C copy(c); }",
    "tcu-implicit-copy": tcu("C();").replace("\n", " // DT307\n", 1) + "\nvoid f(C& c) { C copy(c); }",
    "implicit-default": odf("").replace("\n", " // DT307\n", 1) + "\nvoid f() { C c; }",
    "never-copied": odf("C();") + "\nvoid f() { C c = C(); }",
    "no-volatile": f"void f() {{\nint n = 0; // DT308\nFW_TRY {{ n = 1; step(); }} {HANDLERS} use(n); }}",
    "no-volatile-on-a-parameter": "void f(int n) { // DT308\n"
    "TCU_X_TRY { ++n; step(); } TCU_X_CATCH_ALL { use(n); } TCU_X_END_TRY }",
    "no-volatile-on-a-struct": "struct S { int n; void add() { ++n; } };\n"
    f"void f() {{ S s{{}}; // DT308\nFW_TRY {{ s.add(); step(); }} {HANDLERS} use(s.n); }}",
    "no-volatile-in-a-loop": "void f() { int n = 0; // DT308\n"
    f"for (;;) {{ use(n); FW_TRY {{ ++n; step(); }} {HANDLERS} }} }}",
    "volatile": f"void f() {{ int n = 0; FW_VOLATILE(n); FW_TRY {{ n = 1; step(); }} {HANDLERS} use(n); }}",
    "volatile-type": f"void f() {{ volatile int n = 0; FW_TRY {{ n = 1; step(); }} {HANDLERS} use(n); }}",
    "changed-after-the-last-throw": f"void f() {{ int n = 0; FW_TRY {{ step(); n = 1; }} {HANDLERS} use(n); }}",
    "not-read-afterwards": f"void f() {{ int n = 0; FW_TRY {{ n = 1; use(n); }} {HANDLERS} }}",
    "keyword-try": "void f() { int n = 0; try { n = 1; step(); } catch (...) {} use(n); }",
    **{
        f"no-guard-{name}": f"struct R {{ R(); ~R(); }}; R make();\n{text} // DT310"
        for name, text in {
            "local": "void f() { R r; step(); }",
            "parameter": "void f(R r) { step(); }",
            "temporary": "void f() { make(), step(); }",
            "extended-temporary": "void f() { const R& r = make(); step(); }",
            "member": "struct C { R r; C() { step(); } };",
            "new": "R* f() { return new R(); }",
        }.items()
    },
    "new-by-the-macro": "struct R { R(); }; R* f() { return FW_NEW(R, ()); }",
    "local-and-a-c-function": '#include <stdio.h>\nstruct R { ~R(); }; void f() { R r; puts(""); }',
    "made-public": "class C : public tcu_Rtti {\nTCU_RTTI_DECLARE; // DT309\nint secret; };",
    "declared-last": "class C : public tcu_Rtti { int secret; TCU_RTTI_DECLARE; };",
    "declared-before-a-section": "class C : public tcu_Rtti { TCU_RTTI_DECLARE; private: int secret; };",
    "declared-in-a-public-section": "struct C : tcu_Rtti { TCU_RTTI_DECLARE; int open; };",
}


@cache
def report() -> api.Report:
    files = {f"{name}.cpp": PRELUDE + text + "\n" for name, text in ROWS.items()}
    with TemporaryDirectory() as scratch:
        return api.check([write(Path(scratch, "src"), files)], settings(classic=False))


@pytest.mark.parametrize("row", ROWS)
def test_finding(row: str) -> None:
    assert said_of(report(), f"{row}.cpp", "DT3") == marked_lines(PRELUDE + ROWS[row])


@pytest.mark.parametrize("folder", ["examples/odf", "examples/tcu", "tests/dialects/odf", "tests/dialects/tcu"])
def test_correct_programs_pass(folder: str) -> None:
    checked = api.check([ROOT / folder], settings(classic=False))
    assert checked.ok, checked.diagnostics
