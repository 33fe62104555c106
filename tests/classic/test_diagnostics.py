"""What the dialects cannot say, or self-registration cannot do, is reported on its line, and nothing else is."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from dethrow import api

from .programs import marked_lines, said_of, settings, write

pytestmark = pytest.mark.usefixtures("run_cache")

PRELUDE = """\
#include <new>
void step();
struct Trace { Trace(); Trace(const Trace&); ~Trace(); };
struct Whole { Trace a, b; Whole() {} };
union Raw { Raw(); Raw(const Raw&); ~Raw(); };
"""
ROWS = {
    "constructor-function-try": ("odf", "struct C { C() try { step(); } catch (...) {} }; // DT401"),
    "unevaluated-reference-cast": (
        "odf",
        "struct A { virtual void f(); }; struct B : A {};\n"
        "int f(A& a) { return sizeof(dynamic_cast<B&>(a).f(), 1); } // DT401",
    ),
    "cast-in-a-macro": ("odf", "#define CAST(T, p) dynamic_cast<T>(p) // DT402"),
    "local": ("odf", "void f() { Raw raw; step(); } // DT403"),
    "local-with-no-throw-after": ("odf", "void f() { step(); Raw raw; }"),
    "local-that-nothing-can-catch": ("odf", "int main() { Raw raw; step(); }"),
    "temporary": ("odf", "void g(const Raw&);\nvoid f() { g(Raw()); } // DT403"),
    "parameter": ("odf", "void f(Raw) { step(); } // DT403"),
    "member-of-a-whole-object": ("odf", "struct C { Raw raw; C() {} };\nvoid f() { C c; step(); }"),
    "member-of-an-unfinished-object": ("odf", "struct C { Raw raw; C() { step(); } }; // DT403"),
    "odf-local-class": (
        "odf",
        "void f() { struct L { L() {} ~L() { countdown(); } void countdown() {} } l; step(); } // DT403",
    ),
    "tcu-local-class": ("tcu", "void f() { struct L { L() {} ~L() { countdown(); } void countdown() {} } l; step(); }"),
    "elided-braces": ("odf", "struct C { int a, b; ~C(); }; // DT404\nvoid f() { C c[1] = {1, 2}; step(); }"),
    "inherited-constructor": (
        "odf",
        "struct B { B(int, int = 0); };\nstruct C : B { using B::B; ~C(); }; // DT404\nvoid f() { C c(1); step(); }",
    ),
    "odf-new": ("odf", "Whole* f() { return new Whole(); }"),
    "odf-array-new": ("odf", "Trace* f() { return new Trace[2]; } // DT405"),
    "tcu-new": ("tcu", "Whole* f() { return new Whole(); } // DT405"),
    "static": ("odf", "void f() { static Whole whole; } // DT406"),
    "exception": ("odf", "void f() { throw Whole(); } // DT406"),
    "result-in-a-try-block": ("odf", "Whole f() { try { return Whole(); } catch (int) { throw; } } // DT406"),
    "placed-in-a-local": ("odf", "void f() { char bytes[8]; new (bytes) Trace; step(); } // DT407"),
    "placed-in-an-older-local": (
        "odf",
        "union U { Trace trace; U() {} ~U() {} void fill(); };\n"
        "void f() { U u; try { u.fill(); } catch (...) {} } // DT407",
    ),
    "tcu-throwing-destructor": ("tcu", "struct C { ~C() noexcept(false) { step(); } }; // DT407"),
    "noexcept": ("odf", "void f() noexcept { step(); } // DT408"),
    "noexcept-that-calls-c": ("odf", '#include <stdio.h>\nvoid f() noexcept { puts(""); }'),
    "callback-that-throws": (
        "odf",
        "#include <stdio.h>\nssize_t put(void*, const char*, size_t);\n"
        'FILE* f() { return fopencookie(0, "w", {0, put, 0, 0}); } // DT411',
    ),
    "callback-that-cannot-throw": (
        "odf",
        "#include <stdlib.h>\nint less(const void*, const void*) { return 0; }\n"
        "void f(int* p) noexcept { qsort(p, 1, 1, less); }",
    ),
    "tcu-pack-that-a-try-block-changes": (
        "tcu",
        "template <class... T> int f(T... n) {\ntry { (++n, ...); step(); } catch (int) {} // DT411\n"
        "return (n + ...); }\nint g() { return f(1, 2); }",
    ),
    "polymorphic-local-class": ("odf", "void f() { struct L { virtual void g() {} }; } // DT409"),
    "cast-from-a-library-class": (
        "odf",
        "struct E : std::exception {};\nE* f(std::exception* e) { return dynamic_cast<E*>(e); } // DT409",
    ),
    "size": ("odf", "int size = sizeof(Trace); // DT410"),
    "allocation-size": (
        "odf",
        "unsigned long total; void* allocate(unsigned long) noexcept;\n"
        "void* operator new(std::size_t n) { total += n; return allocate(n); } // DT410\n"
        "Trace* f() { return new Trace(); }",
    ),
    "base-with-a-virtual-base": (
        "odf",
        "struct B : virtual Trace { ~B(); };\nstruct C : B { C() { step(); } }; // DT411",
    ),
    "temporaries-among-elements": ("odf", "Trace g(const Trace&);\nvoid f() { Trace t[] = {g({}), {}}; } // DT411"),
    "tcu-typeid-of-a-call": (
        "tcu",
        "#include <typeinfo>\nstruct A { virtual void f(); }; A* get();\nvoid f() { typeid(*get()); } // DT411",
    ),
}


def is_refused(text: str) -> bool:
    return "DT401" in text or "DT407" in text


@cache
def report_for(dialect: str, refused: bool) -> api.Report:
    """An error stops the run before the warnings that take all units to decide, so those rows go apart."""
    rows = {name: text for name, (own, text) in ROWS.items() if own == dialect and is_refused(text) == refused}
    files = {f"{name}.cpp": PRELUDE + text + "\n" for name, text in rows.items()}
    with TemporaryDirectory() as scratch:
        return api.check([write(Path(scratch, "src"), files)], settings(dialect))


@pytest.mark.parametrize("row", ROWS)
def test_diagnostic(row: str) -> None:
    dialect, text = ROWS[row]
    assert said_of(report_for(dialect, is_refused(text)), f"{row}.cpp", "DT4") == marked_lines(PRELUDE + text)
