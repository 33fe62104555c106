"""What each dialect makes of throw, try, new, dynamic_cast and typeid. A row is the source, ODF's text and TCU's."""

from pathlib import Path

import pytest

from .snippets import Outcome, translate

# Each of these is the body of a function.
BODIES = {
    "throw": ("throw R(3);", "FW_THROW(R(3));", "TCU_X_THROW(R(3));"),
    "rethrow": ("throw;", "FW_THROW_SAME();", "TCU_X_RETHROW;"),
    "throw-that-looks-like-a-specification": ("throw(1);", "FW_THROW((1));", "TCU_X_THROW((1));"),
    "offsets-are-bytes": ("/* é */ throw 1;", "/* é */ FW_THROW(1);", "/* é */ TCU_X_THROW(1);"),
    "comma-ends-the-operand": ("throw 1, risky();", "FW_THROW(1), risky();", "TCU_X_THROW(1), risky();"),
    "comma-in-braces-does-not": (
        "struct P { int a, b; }; throw P{1, 2};",
        "struct P { int a, b; }; FW_THROW(P{1, 2});",
        "struct P { int a, b; }; TCU_X_THROW(P{1, 2});",
    ),
    "throw-in-a-conditional": (
        "int n = number() ? 1 : throw 2;",
        "int n = number() ? 1 : DETHROW_IN_PLACE_OF((1), FW_THROW(2));",
        "int n = number() ? 1 : DETHROW_IN_PLACE_OF((1), TCU_X_THROW(2));",
    ),
    "thrown-local-is-moved": (
        "R r; throw r;",
        "R r; DETHROW_GUARD(r); FW_THROW(DETHROW_MOVE(r));",
        "R r; DETHROW_GUARD(r); TCU_X_THROW(DETHROW_MOVE(r));",
    ),
    "comments-and-line-ends-stay": ("throw // why\r\n 1;", "FW_THROW( // why\r\n 1);", "TCU_X_THROW( // why\r\n 1);"),
    "macro-body": (
        "\n#define FAIL(x) throw x\n",
        "\n#define FAIL(x) FW_THROW(x)\n",
        "\n#define FAIL(x) TCU_X_THROW(x)\n",
    ),
    "stringified-argument-is-expanded": (
        "\n#define SHOW(x) (#x, x)\nSHOW(throw 1);",
        '\n#define SHOW(x) (#x, x)\n("throw 1", FW_THROW(1));',
        '\n#define SHOW(x) (#x, x)\n("throw 1", TCU_X_THROW(1));',
    ),
    "inactive-branch": (
        "\n#if 0\nthrow 1;\n#endif\n",
        "\n#if 0\nFW_THROW(1);\n#endif\n",
        "\n#if 0\nTCU_X_THROW(1);\n#endif\n",
    ),
    "catch-all": (
        "try { risky(); } catch (...) { safe(); }",
        "FW_TRY { risky(); } FW_CATCH_BEGIN FW_CATCH_EVERYTHING() { safe(); } FW_CATCH_END",
        "TCU_X_TRY { risky(); } TCU_X_CATCH_ALL { safe(); } TCU_X_END_TRY",
    ),
    "catch-named-and-unnamed-references": (
        "try { risky(); } catch (const R& r) {} catch (int&) {}",
        "FW_TRY { risky(); } FW_CATCH_BEGIN FW_CATCH_REFERENCE(const R, r) {} "
        "FW_CATCH_NO_INSTANCE(int) {} FW_CATCH_END",
        "TCU_X_TRY { risky(); } TCU_X_CATCH(const R, r) {} TCU_X_CATCH_TYPE(int) {} TCU_X_END_TRY",
    ),
    "catch-by-value": (
        "try { risky(); } catch (R r) {}",
        "FW_TRY { risky(); } FW_CATCH_BEGIN FW_CATCH(R, r) {} FW_CATCH_END",
        "TCU_X_TRY { risky(); } DETHROW_CATCH(r, R) {} TCU_X_END_TRY",
    ),
    "local-changed-in-a-try-block": (
        "int n = 0; try { n = 1; risky(); } catch (...) {} use(n);",
        "int n = 0; FW_VOLATILE(n); FW_TRY { n = 1; risky(); } FW_CATCH_BEGIN FW_CATCH_EVERYTHING() {} FW_CATCH_END "
        "use(DETHROW_TEMPORARY_AS((R), n));",
        "int n = 0; DETHROW_VOLATILE(n); TCU_X_TRY { n = 1; risky(); } TCU_X_CATCH_ALL {} TCU_X_END_TRY "
        "use(DETHROW_TEMPORARY_AS((R), n));",
    ),
    "new": ("new R(1);", "FW_NEW(R, (1));", "DETHROW_NEW((R), (1));"),
    "new-that-clang-overlooks": ("new int(1);", "FW_NEW(int, (1));", "DETHROW_NEW((int), (1));"),
    "array-new": ("new R[2];", "DETHROW_NEW((R), [2]);", "DETHROW_NEW((R), [2]);"),
}

# These follow HIERARCHY.
QUERIES = {
    "pointer-cast": ("dynamic_cast<D*>(b)", "FW_DYNAMIC_CAST(D, b)", "tcu_rttiDynamicCast<D>(b)"),
    "reference-cast": ("dynamic_cast<D&>(*b)", "DETHROW_DYNAMIC_CAST<D&>(*b)", "DETHROW_DYNAMIC_CAST<D&>(*b)"),
    "typeid-of-a-type": ("typeid(D)", "FW_TYPEID_FROM_TYPE(D)", "TCU_RTTI_TYPE_ID(D)"),
    "typeid-of-a-pointee": ("typeid(*b)", "FW_TYPEID_FROM_POINTER(b)", "tcu_rttiTypeId(*::dethrow::non_null(b))"),
    "typeid-of-an-object": (
        "typeid(b[0])",
        "DETHROW_TYPEID_OF(::dethrow::non_null(b)[0])",
        "tcu_rttiTypeId(::dethrow::non_null(b)[0])",
    ),
    "static-cast-untouched": ("static_cast<D*>(b)", "static_cast<D*>(b)", "static_cast<D*>(b)"),
}
HIERARCHY = "namespace std { class type_info; } struct B { virtual void v(); }; struct D : B {};\n"

UNTOUCHED = {
    "string": 'const char* text = "throw 1;";',
    "raw-string": 'const char* text = R"(" try { } catch (...) { })";',
    "comment": "/* try { throw 1; } catch (...) {} */",
    "longer-names": "int thrown, try_again, catcher;",
    "empty-specification": "void f() throw();",
    "new-that-cannot-throw-midway": "struct S { static void* operator new(unsigned long); }; S* f() { return new S; }",
}

each_dialect = pytest.mark.parametrize(("column", "dialect"), [(1, "odf"), (2, "tcu")], ids=["odf", "tcu"])


@each_dialect
@pytest.mark.parametrize("row", BODIES.values(), ids=list(BODIES))
def test_statement(row: tuple[str, str, str], column: int, dialect: str, tmp_path: Path) -> None:
    assert translate(tmp_path, f"void f() {{ {row[0]} }}", dialect) == Outcome(f"void f() {{ {row[column]} }}", [])


@each_dialect
@pytest.mark.parametrize("row", QUERIES.values(), ids=list(QUERIES))
def test_type_query(row: tuple[str, str, str], column: int, dialect: str, tmp_path: Path) -> None:
    outcome = translate(tmp_path, f"{HIERARCHY}void f(B* b) {{ (void){row[0]}; }}", dialect)
    assert outcome.text.splitlines()[-1] == f"void f(B* b) {{ (void){row[column]}; }}"
    assert outcome.diagnostics == []


@pytest.mark.parametrize("dialect", ["odf", "tcu"])
@pytest.mark.parametrize("source", UNTOUCHED.values(), ids=list(UNTOUCHED))
def test_untouched(source: str, dialect: str, tmp_path: Path) -> None:
    assert translate(tmp_path, source, dialect) == Outcome(source, [])
