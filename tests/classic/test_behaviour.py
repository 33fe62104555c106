"""Classic output does what the native program does, in the dialect's own words, and draws no finding."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from dethrow import api
from matrix import rarely

from .programs import output_of, settings, translated_output, write

pytestmark = pytest.mark.usefixtures("run_cache")

# Each row defines run(), which is called with a throw from each of its steps in turn.
PRELUDE = """\
#include <stdio.h>
#include <typeinfo>

int countdown;
void step() { if (--countdown == 0) throw 1; }
struct Trace {
  int id;
  Trace(int number = 0) : id(number) { step(); printf("+%d\\n", id); }
  Trace(const Trace& other) : id(other.id + 100) { step(); printf("+%d\\n", id); }
  ~Trace() { printf("-%d\\n", id); }
};
void attempt(const char* name, void (*run)()) {
  countdown = 0;
  for (int first = 1; countdown <= 0; ++first) {
    countdown = first;
    printf("%s %d\\n", name, first);
    try { run(); } catch (int) { puts("caught"); }
  }
}
"""
ROWS = {
    "locals_temporaries_and_arrays": """
        void take(Trace) { step(); }
        void run() { Trace a(1), b[2] = {2, 3}; Trace(4), step(); take(a); }""",
    "early_return": """
        struct C { C(bool early) { if (early) return; step(); } ~C() { puts("~C"); } };
        void run() { C a(true), b(false); step(); }""",
    "implicit_members": """
        class C { Trace a{1}, list[2]; char text[40] = "text"; public: const char* get() { return text; } };
        void run() { C a; C b(a); C c(static_cast<C&&>(b)); puts(c.get()); step(); }""",
    "defaulted_members": """
        struct C { C() = default; C(const C&); ~C() = default; private: Trace a{1}; };
        C::C(const C&) = default;
        void run() { C a, b(a); step(); }""",
    "value_initialisation": """
        class C { int zero; public: ~C() { printf("~C %d\\n", zero); } };
        void run() { C a = C(); step(); }""",
    "aggregate_with_destructor": """
        struct C { int id; const char* name = "x"; ~C() { printf("~C %d %s\\n", id, name); } };
        void run() { C a{1}, b = {2, "y"}, c{}; step(); }""",
    "aggregate_of_parts": """
        struct C { Trace a, b; };
        void run() { C c = {1, 2}; C d(c); step(); }""",
    "delegation": """
        struct C { C(int) { step(); } C() : C(1) { step(); } ~C() { puts("~C"); } };
        void run() { C c; step(); }""",
    "inherited_constructor": """
        struct B { explicit B(int id, const Trace&) : trace(id) {} Trace trace; };
        struct C : B { using B::B; Trace own{2}; ~C() { puts("~C"); } };
        void run() { C c(1, 3); step(); }""",
    "two_bases": """
        struct A { A() { step(); } ~A() { puts("~A"); } };
        struct B { B() { step(); } ~B() { puts("~B"); } };
        struct C : A, B { C() { step(); } ~C() { puts("~C"); } };
        void run() { C a, b(a); step(); }""",
    "templates_and_nested_classes": """
        class O { struct In { ~In() { puts("~In"); } } in;
          public: template <class T, int N = 2> struct M { T t; M() : t(N) {} virtual ~M() { puts("~M"); } }; };
        template <class A, class B> struct P { P() {} ~P() { puts("~P"); } A a; };
        template <class A> struct P<A, void> { ~P() { puts("~partial"); } };
        void run() { O o; O::M<Trace> m; P<Trace, int> p; P<int, void> q; step(); }""",
    "catch_by_value": """
        struct E { int code; E(int c) : code(c) {} }; struct F : E { F() : E(3) {} };
        void run() {
          try { try { throw F(); } catch (E e) { ++e.code; throw; } } catch (F& f) { printf("%d\\n", f.code); }
          try { throw 1L; } catch (long n) { printf("%ld\\n", ++n); }
          static F f;
          try { throw &f; } catch (E* e) { printf("%d\\n", e->code); }
        }""",
    "types_with_commas": """
        template <class A, class B> struct P { A a; B b; };
        void run() { try { throw P<int, char>{1, 'b'}; } catch (const P<int, char>& p) { printf("%c\\n", p.b); } }""",
    "unnamed_class": """
        typedef struct { int code; } E;
        void run() { try { throw E(); } catch (E& e) { printf("%d\\n", e.code); } }""",
    "throw_in_an_arm": """
        int half(int n) { return n % 2 ? throw n : n / 2; }
        void run() { printf("%d\\n", half(4)); try { half(3); } catch (int n) { printf("odd %d\\n", n); } }""",
    "changed_local": """
        void run() {
          int n = 0;
          try { while (n < 2) { ++n; step(); } } catch (int) {}
          printf("%d\\n", n);
        }""",
    "casts_and_typeid": """
        struct A { virtual ~A() {} }; struct B { int b = 5; virtual ~B() {} }; struct C : A, B {}; struct Plain {};
        void run() {
          C c; A a; A& r = c; A* none = nullptr; Plain plain;
          printf("%d %d\\n", dynamic_cast<B*>(&r)->b, dynamic_cast<B&>(r).b);
          printf("%d %d\\n", typeid(r) == typeid(C), typeid(plain) == typeid(Plain));
          printf("%d\\n", typeid(1 + 2.0) == typeid(double));
          try { dynamic_cast<B&>(a); } catch (std::bad_cast&) { puts("bad_cast"); }
          try { typeid(*none); } catch (std::bad_typeid&) { puts("bad_typeid"); }
        }""",
    "feature_test": """
        #ifdef __cpp_exceptions
        void run() { step(); }
        #else
        void run() {}
        #endif""",
}
PROGRAM = (
    PRELUDE
    + "".join(f"namespace {name} {{{text}\n}}\n" for name, text in ROWS.items())
    + "int main() {\n"
    + "".join(f'  attempt("{name}", {name}::run);\n' for name in ROWS)
    + "}\n"
)
BUILDS = [("odf", "g++"), rarely("tcu", "g++"), rarely("odf", "clang++-19"), ("tcu", "clang++-19")]


def by_row(output: tuple[str, str, int]) -> dict[str, list[str]]:
    text, errors, status = output
    assert (errors, status) == ("", 0)
    rows: dict[str, list[str]] = {}
    for line in text.splitlines():
        if line.partition(" ")[0] in ROWS:
            current = rows.setdefault(line.partition(" ")[0], [])
        current.append(line)
    return rows


@cache
def traces(dialect: str | None, compiler: str) -> dict[str, list[str]]:
    """All rows share one program, which is built once. No dialect means the native build."""
    with TemporaryDirectory() as scratch:
        tree, out = write(Path(scratch, "src"), {"main.cpp": PROGRAM}), Path(scratch, "out")
        if dialect is None:
            return by_row(output_of(compiler, Path(scratch, "native"), tree / "main.cpp"))
        assert api.translate([tree], out, settings(dialect, compiler=compiler)).diagnostics == ()
        return by_row(translated_output(compiler, out, "main.cpp"))


@pytest.mark.parametrize("row", ROWS)
@pytest.mark.parametrize(("dialect", "compiler"), BUILDS)
def test_like_native(row: str, dialect: str, compiler: str) -> None:
    assert traces(dialect, compiler)[row] == traces(None, compiler)[row]


@pytest.mark.parametrize(
    ("dialect", "classic"), [("odf", True), ("tcu", False), rarely("odf", False), rarely("tcu", True)]
)
def test_output_draws_no_finding(dialect: str, classic: bool, tmp_path: Path) -> None:
    tree = write(tmp_path / "src", {"main.cpp": PROGRAM})
    (text,) = api.check([tree], settings(dialect, classic)).changed.values()
    again = api.check([write(tmp_path / "again", {"main.cpp": text.decode()})], settings(dialect, classic))
    assert [each for each in again.diagnostics if each.code.startswith(("DT0", "DT3"))] == []
    if classic:
        assert b"dethrow" not in text.lower()
        assert text.count(b"\n") == PROGRAM.count("\n")
        assert again.changed == {}


SEVERAL_FILES = {
    "shape.h": """#pragma once
#include <stdio.h>

struct Shape { Shape(); virtual ~Shape(); };
struct Circle : Shape { int radius = 2; };
void fail(const Circle&);
""",
    "shape.cpp": """#include "shape.h"

Shape::Shape() { puts("Shape"); }
Shape::~Shape() { puts("~Shape"); }
void fail(const Circle& circle) { Circle copy(circle); throw copy; }
""",
    "main.cpp": """#include "shape.h"

int main() {
  try { Circle circle; fail(circle); } catch (Shape& shape) { printf("%d\\n", dynamic_cast<Circle*>(&shape)->radius); }
}
""",
}


@pytest.mark.parametrize("dialect", ["odf", rarely("tcu")])
def test_units_share_a_header(dialect: str, tmp_path: Path) -> None:
    tree, out = write(tmp_path / "src", SEVERAL_FILES), tmp_path / "out"
    assert api.translate([tree], out, settings(dialect)).diagnostics == ()
    native = output_of("g++", tmp_path / "native", tree / "shape.cpp", tree / "main.cpp")
    assert translated_output("g++", out, "shape.cpp", "main.cpp") == native


SPELLINGS = {
    "odf-automatic": ("odf", "struct C { ~C(); };", "FW_DECLARE_AUTO(C) }; FW_DEFINE_AUTO(C)"),
    "odf-template": ("odf", "template <class T> struct C { ~C(); };", "}; FW_DEFINE_AUTO_TEMPLATE(C, T)"),
    "odf-exception": ("odf", "struct B {}; struct E : B {}; void f() { throw E(); }", "FW_DEFINE_EXCEPTION(E, B)"),
    "odf-new": ("odf", "struct C { C(int); }; C* f() { return new C(1); }", "FW_NEW(C, (1))"),
    "tcu-sensitive": ("tcu", "struct C { ~C(); };", "struct C : protected tcu__Xsc {"),
    "tcu-inherited-twice": (
        "tcu",
        "struct A { ~A(); }; struct B { ~B(); }; struct C : A, B {};",
        "A : virtual protected",
    ),
    "tcu-shared-base": (
        "tcu",
        "struct A { ~A(); }; struct L : virtual A {}; struct R : virtual A {}; struct C : L, R {};",
        "A : protected tcu__Xsc",
    ),
    "tcu-exception": (
        "tcu",
        "class E { int code; }; void f() { throw E(); }",
        "TCU_COLON_XC { int code; TCU_RTTI_DECLARE; }",
    ),
}


@pytest.mark.parametrize(("dialect", "source", "expected"), SPELLINGS.values(), ids=list(SPELLINGS))
def test_spelling(dialect: str, source: str, expected: str, tmp_path: Path) -> None:
    (text,) = api.check([write(tmp_path / "src", {"main.cpp": source})], settings(dialect)).changed.values()
    assert expected in text.decode()
