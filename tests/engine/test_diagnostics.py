"""Each diagnostic about a C++ construct names the right file and line: the one marked `// here`."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from dethrow import engine
from dethrow.diagnostics import Code
from dethrow.frontend.program import DOES_NOT_PARSE
from dethrow.plan import audit
from dethrow.rules import codes

from .snippets import translate

COROUTINES = """\
namespace std {
template <class T, class...> struct coroutine_traits { using promise_type = typename T::promise_type; };
template <class P = void> struct coroutine_handle {
  static coroutine_handle from_address(void*) noexcept;
  template <class Q> coroutine_handle(coroutine_handle<Q>) noexcept;
};
}
struct Wait {
  bool await_ready() noexcept; void await_suspend(std::coroutine_handle<>) noexcept; void await_resume() noexcept;
};
struct Task {
  struct promise_type {
    Task get_return_object() noexcept; Wait initial_suspend() noexcept; Wait final_suspend() noexcept;
    void return_void() noexcept; void unhandled_exception();
  };
};
"""
JOIN = "#define JOIN(a, b) a##b\n"


@dataclass(frozen=True)
class Row:
    code: str
    source: str
    builds: tuple[str, ...] = ("",)
    files: dict[str, str] = field(default_factory=dict)


ROWS = {
    "binding-to-a-bit-field": Row(
        "DT220",
        "struct S { int n : 2; }; void f() { auto [n] = S{}; // here\ntry { n = 1; risky(); } catch (...) {} use(n); }",
    ),
    "syntax-error": Row("DT001", "void f() {\n undeclared(); // here\n}"),
    "try-across-a-suspension": Row(
        "DT101", COROUTINES + "Task f() {\n try { co_await Wait{}; } catch (...) {} // here\n}", ("-std=c++20",)
    ),
    "pasted-throw": Row("DT102", JOIN + "void f() {\n JOIN(thr, ow) 1; // here\n}"),
    "operand-continues-after-the-macro": Row("DT102", "#define FAIL(x) throw x\nvoid f() { FAIL(1) + 2; } // here"),
    "members-differ-between-builds": Row(
        "DT103", "struct S {\n R a;\n#if MORE > 0\n R b;\n#endif\n S() : a(1) { risky(); }\n}; // here", ("", "-DMORE")
    ),
    "throw-in-a-foreign-macro": Row(
        "DT105", '#include "lib.h"\nvoid f() { FAIL(); } // here', files={"foreign/lib.h": "#define FAIL() throw 1\n"}
    ),
    "cast-across-in-a-constant-expression": Row(
        "DT106",
        "struct A { virtual void f() const {} }; struct B {}; struct C : A, B {};\n"
        "constexpr bool is_b(const A& a) { return dynamic_cast<const B*>(&a); }\n"
        "static_assert(is_b(C())); // here",
        ("-std=c++20",),
    ),
    "dynamic-typeid-in-a-constant-expression": Row(
        "DT106",
        "namespace std { class type_info {}; } struct A { virtual void f() const {} }; constexpr A a;\n"
        "template <class T> constexpr auto* type_of(const T* object) { return &typeid(*object); }\n"
        "constexpr auto* type = type_of(&a); // here",
        ("-std=c++20",),
    ),
    "pasted-temporary": Row("DT201", JOIN + "void f() {\n use(JOIN(ma, ke)()); // here\n}"),
    "braces-that-a-template-would-take-if-they-had-a-type": Row(
        "DT202",
        "void g(R, const int&); template <class A, class B> void g(A&&, B&&);\nvoid f() { g({1}, number()); } // here",
    ),
    "copy-that-a-template-would-take-as-an-rvalue": Row(
        "DT202",
        "void g(R, long); template <class A> void g(A&&, int) requires (!__is_reference(A));\n"
        "void f(R& r) { g(r, number()); } // here",
        ("-std=c++20",),
    ),
    **{
        f"conversion-that-{name}-would-take": Row(
            "DT202",
            "struct K {}; template <class T> struct Box { Box(T); ~Box(); };\n"
            f"bool operator{written}(const K&, const Box<int>&); template <class T> bool {rival};\n"
            f"bool f(K k) {{ return k {written} 1; }} // here",
            ("-std=c++20",),
        )
        for name, written, rival in [
            ("a-reversed-operator", "==", "operator==(Box<T>&&, const K&)"),
            ("equality-in-place-of-inequality", "!=", "operator==(const K&, Box<T>&&)"),
            ("a-reversed-three-way-comparison", "<", "operator<=>(Box<T>&&, const K&)"),
        ]
    },
    "default-that-gcc-moves-into-its-member": Row(
        "DT202", "struct S { S() {}\n R r = (risky(), number() ? R(1) : R(2)); // here\n};", ("-U__clang__",)
    ),
    "aggregate-that-gcc-copies-from-an-rvalue-reference": Row(
        "DT206",
        "struct P { P(P&&); ~P(); }; struct S { P a, b; };\nS f(S&& s) { return s; } // here",
        ("-U__clang__",),
    ),
    "result-of-a-rewritten-comparison": Row(
        "DT217",
        "bool operator<(const R&, int); struct S { R operator<=>(int) const; };\nbool f(S s) { return s < 1; } // here",
        ("-std=c++20",),
    ),
    "object-under-an-unknown-kind-of-node": Row(
        "DT217",
        "struct T { ~T(); explicit operator bool() const; }; T get();\n"
        "void f() { __builtin_choose_expr(1, get(), 0), risky(); } // here",
    ),
    "value-in-one-instance-reference-in-another": Row(
        "DT203",
        "void g(R, int); R& existing();\n"
        "template <class T> void f(T (*get)()) { g(get(), number()); } // here\n"
        "void h() { f(make); f(existing); f(number); }",
    ),
    "conversion-in-one-use-of-a-macro": Row(
        "DT203", "void plain(int);\n#define CALL(f) f(1)\nvoid f() { CALL(use); CALL(plain); } // here"
    ),
    "conversion-in-another-unit-only": Row(
        "DT203",
        "void plain(int);\n#define CALL(f) f(1)\n#if WIDTH > 1\nvoid f() { CALL(use); } // here\n#else\n"
        "void g() { CALL(plain); }\n#endif",
        ("-DWIDTH=1", "-DWIDTH=2"),
    ),
    "conversion-in-one-use-of-an-argument": Row(
        "DT203", "void plain(int);\n#define BOTH(x) use(x), plain(x)\nvoid f() { BOTH(1); } // here"
    ),
    "conversion-of-an-argument-that-is-also-measured": Row(
        "DT203",
        "void g(const R&, int);\n#define SIZED(x) g(x, sizeof(x))\n#define OUTER(x) SIZED(x)\n"
        "void f() { OUTER(1); } // here",
    ),
    "reference-in-a-macro-to-a-closure": Row(
        "DT202", "#define KEEP(x) auto&& kept = x; risky()\nvoid f(R& r) { KEEP([r] {}); } // here"
    ),
    "operator-that-is-unary-in-one-use": Row(
        "DT201",
        "R operator+(int, const R&); R operator+(const R&); extern R r;\n#define PLUS(...) use(__VA_ARGS__ + r)\n"
        "void f() { PLUS(); } // here",
    ),
    "declaration-in-a-macro-argument": Row(
        "DT102",
        "#define HANDLE(what) } catch (what) {\nvoid f() { try { risky();\n HANDLE(R& r) use(r); } } // here",
    ),
    "stringifying-macro-that-is-given-a-counter": Row(
        "DT211",
        JOIN + "#define NAME(n) JOIN(shown, n)\n#define SHOW_AS(name, x) const char* name = #x; (void)name; x\n"
        "#define SHOW(x) SHOW_AS(NAME(__COUNTER__), x)\nvoid f() { SHOW(use(make())); } // here",
    ),
    "error-in-an-unused-template": Row(
        "DT216", "template <class T> struct S { const int n; void reset() { n = 0; } }; // here\nS<int> s{1};"
    ),
    "constant-outside-its-enumeration": Row(
        "DT216",
        "enum E { a, b };\ntemplate <E e> struct C { typedef C<static_cast<E>(e - 1)> prior; }; // here\nC<a> c;",
    ),
    "parameters-that-differ-between-inclusions": Row(
        "DT201",
        '#define LIST R a\n#include "f.h"\n#undef LIST\n#define LIST int b\n#include "f.h"',
        files={"tree/f.h": "\nvoid f(LIST) { risky(); } // here\n"},
    ),
    "error-in-a-template-that-is-used": Row(
        "DT001",
        "template <class T> struct S { const int n; void reset() { n = 0; } }; // here\n"
        "void f(S<int>& s) { s.reset(); }",
    ),
    "temporary-under-some-flags-only": Row(
        "DT203",
        "#if WIDTH > 1\nvoid g(const R&);\n#else\nvoid g(int);\n#endif\nvoid f() { g(1); } // here",
        ("-DWIDTH=1", "-DWIDTH=2"),
    ),
    "temporary-only-if-a-switch-is-flipped": Row(
        "DT210", "#ifdef WIDE\nvoid g(const R&);\n#else\nvoid g(int);\n#endif\nvoid f() { g(1); } // here"
    ),
    "indirect-virtual-base-throws-after-another": Row(
        "DT204",
        "struct V { V(); ~V(); }; struct W { W(); ~W(); }; struct M : virtual V, virtual W {};\n"
        "struct S : M { S() {} }; // here",
    ),
    "virtual-base-of-a-class-whose-constructors-are-inherited": Row(
        "DT204",
        "struct V { V(); ~V(); }; struct A { A(); ~A(); };\n"
        "struct S : virtual V, A { S(int) {} }; // here\n"
        "struct T : S { using S::S; ~T() {} }; void f(T t) {}",
    ),
    "delete-with-a-throwing-destructor": Row(
        "DT205", "struct T { ~T() noexcept(false); };\nR f() { T t; // here\n R r; return r; }"
    ),
    "copy-of-a-captured-array": Row("DT206", "void f(R (&a)[2]) {\n auto f = [a] {}; // here\n auto g = f;\n}"),
    "destructor-handler-and-a-throwing-member": Row(
        "DT207",
        "struct T { ~T() noexcept(false); };\n"
        "struct S { T t;\n ~S() try { risky(); } catch (...) { return; } // here\n};",
    ),
    "default-placement-argument": Row(
        "DT221",
        "struct S { S(); static void* operator new(decltype(sizeof 0), int = number()); "
        "static void operator delete(void*, int); };\nvoid f() { new S; } // here",
    ),
    "aligned-alloca": Row(
        "DT222", "void f() { try {\n __builtin_alloca_with_align(8, 512); // here\n risky(); } catch (...) {} }"
    ),
    "throw-while-a-coroutine-starts": Row("DT223", COROUTINES + "Task f(R) { co_return; } // here", ("-std=c++20",)),
    "range-after-a-pragma": Row("DT202", "void f() {\n#pragma GCC ivdep\nfor (R r; // here\n number();) risky(); }"),
    "throw-out-of-a-coroutine": Row("DT208", COROUTINES + "Task f() { risky(); co_return; } // here", ("-std=c++20",)),
    "throw-in-a-foreign-header": Row(
        "DT209",
        '#include "lib.h"\nvoid f() { fail(); }',
        files={"foreign/lib.h": "\ninline void fail() { throw 1; } // here\n"},
    ),
    "inactive-branch-that-does-not-parse": Row(
        "DT210", "void f() {\n#ifdef OTHER_SYSTEM\n Handle handle(open()); risky(); // here\n#endif\n}"
    ),
    "stringifying-macro-that-other-flags-define-differently": Row(
        "DT218",
        "#if LEVEL > 2\n#define CHECK(x)\n#else\n#define CHECK(x) check(x, #x) // here\n#endif\n"
        "void check(bool, const char*); bool ok(const R&);\nvoid f() { CHECK(ok(make())); }",
    ),
    "assert-of-another-c-library": Row(
        "DT211",
        "#define assert(x) ((x) ? void() : report(#x))\nvoid report(const char*); bool ok(const R&);\n"
        "void f() { assert(ok(make())); } // here",
    ),
    "pack-of-a-constructor-with-handlers": Row(
        "DT212",
        "struct S { int a;\n template <class... T> S(T... all) try : a((risky(), 1)) {} catch (...) {} // here\n};",
    ),
    "noexcept-constructor-with-an-unwritten-initializer": Row("DT213", "struct S { R a;\n S() noexcept {} // here\n};"),
    "only-member-of-a-union": Row("DT214", "union S { R a; ~S();\n S() : a(1) { risky(); } // here\n};"),
    "global-with-a-constexpr-constructor-that-throws": Row(
        "DT215", "struct S { int n; ~S(); constexpr S(int i) : n(i ? i : throw i) {} };\nS early(1); // here"
    ),
    "step-of-a-fold": Row(
        "DT217",
        "R operator+(const R&, const R&);\n"
        "template <class... T> R sum(T&... all) { return (all + ...); } // here\nR f(R& r) { return sum(r, r, r); }",
    ),
    "pattern-that-differs-within-one-instance": Row(
        "DT203",
        "struct P { R a, b; }; struct Q { int a, b; };\n"
        "template <class... T> void all() { (T{1, number()}, ...); } // here\nvoid f() { all<P, Q>(); }",
    ),
    "elements-that-parentheses-leave-out": Row("DT217", "void f() { R all[3](1); } // here", ("-std=c++20",)),
    "placement-argument-by-value": Row(
        "DT217", "void* operator new(decltype(sizeof 0), R);\nR* f() { return new (make()) R; } // here"
    ),
    "copies-of-a-defaulted-comparison": Row(
        "DT217",
        "bool operator==(R, R);\nstruct S { R r; bool operator==(const S&) const = default; }; // here\n"
        "bool f(S& s) { return s == s; }",
        ("-std=c++20",),
    ),
    "defaulted-operator-that-promises-not-to-throw": Row(
        "DT213",
        "struct T { T& operator=(const T&); };\nstruct S { T t; S& operator=(const S&) noexcept = default; }; // here\n"
        "void f(S& s) { s = s; }",
    ),
    "base-that-would-be-copied": Row("DT206", "struct S : R { R b; };\nvoid f() { S s{{1}, 2}; } // here"),
    "base-that-no-cast-can-reach": Row("DT206", "struct T : R {};\nstruct S : R, T { S() { risky(); } }; // here"),
    "first-member-whose-elements-have-entries": Row(
        "DT206", "struct S { R two[2]; S() : two{} {} };\nS* f() { return new S[2]; } // here"
    ),
    "member-after-a-default-whose-elements-have-entries": Row(
        "DT206", "struct S { R two[2] = {}; R more[2]; };\nvoid f() { S s{}; } // here"
    ),
    "temporary-between-the-elements-of-a-default": Row(
        "DT202",
        "struct N { int n; ~N(); }; struct P { R a, b; }; struct S { R first; P p = {1, N().n}; R last; }; "
        "void f() { S s{1}; } // here",
        ("-U__clang__",),
    ),
    "first-base-whose-destructor-throws-before-a-virtual-one": Row(
        "DT205", "struct T { ~T() noexcept(false); };\nstruct S : T, virtual R { S(); }; // here\nvoid f() { S s; }"
    ),
    "empty-base-that-throws": Row("DT206", "struct S : R { R b; };\nvoid f() { S s; } // here"),
    "aggregate-that-is-a-virtual-base": Row("DT206", "struct P { R a, b; };\nstruct S : virtual P { S() {} }; // here"),
    "argument-whose-destructor-throws-after-the-result": Row(
        "DT205", "struct T { ~T() noexcept(false); }; R g(T);\nvoid f() { g(T()); } // here"
    ),
    "temporary-whose-destructor-throws-after-a-member": Row(
        "DT205", "struct T { int n; ~T() noexcept(false); };\nstruct S { R r; S() : r(T().n) {} }; // here"
    ),
    "argument-with-a-private-destructor": Row(
        "DT202", "class T { ~T(); friend void f(); }; void g(T, int);\nvoid f() { g(T(), number()); } // here"
    ),
    "member-of-an-anonymous-union": Row(
        "DT214", "struct S { R b; union { R a; }; ~S();\n S() : a(1) { risky(); } // here\n};"
    ),
}


def marked_places(folder: Path) -> set[tuple[str, int]]:
    return {
        (str(path), number)
        for path in folder.resolve().glob("*/*")
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if line.endswith("// here")
    }


@pytest.mark.parametrize("row", ROWS.values(), ids=list(ROWS))
def test_diagnostic(row: Row, tmp_path: Path) -> None:
    said = translate(tmp_path, row.source, builds=row.builds, files=row.files).diagnostics
    assert {each.code for each in said} == {row.code}
    assert {(each.path, each.line) for each in said} == marked_places(tmp_path)


DRAW_NOTHING = {
    "local-class-of-a-template": "template <class T> R f() { struct L { ~L() {} } l; R r; return r; } R r = f<int>();",
    "result-that-is-a-number-in-each-instance": "struct T { ~T() noexcept(false); };\n"
    "template <class N> int f(N n) { T t; return n(); } int n = f(&number);",
}


@pytest.mark.parametrize("source", DRAW_NOTHING.values(), ids=list(DRAW_NOTHING))
def test_no_false_warning(source: str, tmp_path: Path) -> None:
    assert not translate(tmp_path, source).diagnostics


def test_no_elision_is_refused_at_the_top_of_the_unit(tmp_path: Path) -> None:
    (said,) = translate(tmp_path, "int n;", builds=("-fno-elide-constructors",)).diagnostics
    assert (said.code, Path(said.path).name, said.line) == ("DT104", "main.cpp", 1)


def test_every_code_that_the_engine_reports_has_a_row() -> None:
    sources = "".join(path.read_text() for path in Path(engine.__file__).parent.rglob("*.py"))
    defined = {name: each for name, each in vars(codes).items() if isinstance(each, Code)}
    # Its definition is the one mention of a code that nothing reports.
    reported = {each.name for name, each in defined.items() if len(re.findall(rf"\b{name}\b", sources)) > 1}
    assert {*reported, audit.CONFLICT.name, DOES_NOT_PARSE.name} == {"DT104", *(row.code for row in ROWS.values())}
