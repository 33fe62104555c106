"""What is added so that a throw destroys the right objects, and where nothing is."""

from pathlib import Path

import pytest

from .snippets import Outcome, translate

# The same in both dialects.
COMMON = {
    "local": ("void f() { R r; risky(); }", "void f() { R r; DETHROW_GUARD(r); risky(); }"),
    "several-declarators": (
        "void f() { R a, b; risky(); }",
        "void f() { R a; DETHROW_GUARD(a); R b; DETHROW_GUARD(b); risky(); }",
    ),
    "local-of-a-lambda": (
        "void f() { auto g = [] { R r; risky(); }; }",
        "void f() { auto g = [] { R r; DETHROW_GUARD(r); risky(); }; }",
    ),
    "local-of-a-dependent-type": (
        "template <class T> void f() { T t; risky(); }",
        "template <class T> void f() { T t; DETHROW_GUARD(t); risky(); }",
    ),
    "local-in-an-inactive-branch": (
        "void f() {\n#ifdef EXTRA\nR r; risky();\n#endif\n}",
        "void f() {\n#ifdef EXTRA\nR r; DETHROW_GUARD(r); risky();\n#endif\n}",
    ),
    "parameter": ("void f(R r) { risky(); }", "void f(R r) { DETHROW_PARAMETERS(r); risky(); }"),
    "temporary": ("void f() { use(make()); }", "void f() { use(DETHROW_TEMPORARY(make())); }"),
    "extended-temporary": (
        "void f() { const R& r = make(); risky(); }",
        "void f() { const R& r = make(); DETHROW_GUARD(r, referent); risky(); }",
    ),
    "argument-beside-one-that-throws": (
        "void g(R, int); void f() { g(make(), number()); }",
        "void g(R, int); void f() { g(DETHROW_VALUE(make()), number()); }",
    ),
    "element-before-one-that-throws": (
        "struct S { R a, b; }; void f() { S s{make(), make()}; }",
        "struct S { R a, b; }; void f() { S s{DETHROW_VALUE(make()), make()}; }",
    ),
    "array": ("void f() { R a[2]; }", "void f() { R (&&a)[2] DETHROW_UNUSED = DETHROW_IN_PLACE(default, R[2]); }"),
    "copied-aggregate": (
        "struct A { R a[2]; }; void f(A& x) { A y = x; }",
        "struct A { R a[2]; DETHROW_AGGREGATE(a) }; void f(A& x) { A y = DETHROW_BUILD_COPY(x); }",
    ),
    "noexcept": ("void f() noexcept { risky(); }", "void f() noexcept { DETHROW_ENFORCE(noexcept); risky(); }"),
    "feature-test": ("#if __cpp_exceptions\n#endif", "#if DETHROW_FEATURE /* was __cpp_exceptions */\n#endif"),
    "one-macro-for-classes-in-and-out-of-an-unnamed-namespace": (
        "#define CASE(N) struct N { virtual void v(); };\nCASE(A) namespace { CASE(B) }",
        "#define CASE(N) struct N { virtual void v(); DETHROW_CLASS(local()) };\nCASE(A) namespace { CASE(B) }",
    ),
    "polymorphic-classes": (
        "struct B { virtual void v(); }; struct D : B {};",
        "struct B { virtual void v(); DETHROW_CLASS(own()) }; struct D : B { DETHROW_CLASS(own(B)) };",
    ),
}

# The source, ODF's text and TCU's.
CLASSES = {
    "constructor-body-and-destructor": (
        "struct S { R r; S() { risky(); } ~S() { safe(); } };",
        "struct S { R r; S() { DETHROW_CONSTRUCTOR; risky(); FW_END_CONSTRUCTOR } "
        "~S() { FW_START_DESTRUCTOR safe(); } DETHROW_MEMBERS(r) };",
        "struct S { R r; S() { TCU_X_RESET; risky(); } ~S() { safe(); } DETHROW_MEMBERS(r) };",
    ),
    "initializer-after-a-member": (
        "struct S { R a, b; S() : a(1), b(number()) { } };",
        "struct S { R a, b; S() : a(1), b(DETHROW_AFTER(a, number())) { FW_END_CONSTRUCTOR } DETHROW_MEMBERS(a, b) };",
        "struct S { R a, b; S() : a(1), b(DETHROW_AFTER(a, number())) { TCU_X_RESET; } DETHROW_MEMBERS(a, b) };",
    ),
    "marker-where-no-initializer-is-written": (
        "struct S { R a; R b; S() { } };",
        "struct S { R a; DETHROW_MARK(S, a) R b; DETHROW_MARK(S, end, decltype(a), decltype(b)) "
        "S() { FW_END_CONSTRUCTOR } DETHROW_MEMBERS(a, b) };",
        "struct S { R a; DETHROW_MARK(S, a) R b; DETHROW_MARK(S, end, decltype(a), decltype(b)) "
        "S() { TCU_X_RESET; } DETHROW_MEMBERS(a, b) };",
    ),
    "nothing-to-destroy": ("struct S { int n; S() { risky(); } };",) * 3,
}

UNTOUCHED = {
    "nothing-throws": "void f() { R r; safe(); }",
    "nothing-throws-afterwards": "void f() { risky(); R r; }",
    "trivial-local": "void f() { int n = number(); risky(); }",
    "static-local": "void f() { static R r; risky(); }",
    "reference-parameter": "void f(const R& r) { risky(); }",
    "callee-seen-not-to-throw": "inline void g() { safe(); } void f() { R r; g(); }",
    "noexcept-that-is-true": "void f() noexcept { safe(); }",
}

each_dialect = pytest.mark.parametrize("dialect", ["odf", "tcu"])


@each_dialect
@pytest.mark.parametrize(("source", "expected"), COMMON.values(), ids=list(COMMON))
def test_common(source: str, expected: str, dialect: str, tmp_path: Path) -> None:
    assert translate(tmp_path, source, dialect) == Outcome(expected, [])


@each_dialect
@pytest.mark.parametrize(("source", "odf", "tcu"), CLASSES.values(), ids=list(CLASSES))
def test_class(source: str, odf: str, tcu: str, dialect: str, tmp_path: Path) -> None:
    assert translate(tmp_path, source, dialect) == Outcome({"odf": odf, "tcu": tcu}[dialect], [])


@each_dialect
@pytest.mark.parametrize("source", UNTOUCHED.values(), ids=list(UNTOUCHED))
def test_untouched(source: str, dialect: str, tmp_path: Path) -> None:
    assert translate(tmp_path, source, dialect) == Outcome(source, [])
