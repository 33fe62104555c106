"""DT210 is given only for inactive code that could need a cleanup, once, and never under `launch`."""

from dethrow import api

PRELUDE = """\
extern "C" int puts(const char*);
struct R { ~R(); };
struct Plain { int n; };
struct Table { ~Table(); Table& operator[](const char*); void operator=(const char*); };
R make(); void use(const R&); void risky(); int number();
"""
BUSY = "void f() { Table table; risky();"
ROWS = {
    "assignment": (BUSY, 'table["platform"] = "win32";', "}", False),
    "scalars": (BUSY, "unsigned long n = number(); size_t m = n > 1; Other* p = 0; Plain q{1};", "}", False),
    "call-beside-others": (BUSY, "other_system_call(1);", "}", False),
    "alias": ("", "template <class T> using Alias = Other<T>;", "", False),
    "declarations": ("", "Other g(Other by_value); Other global;", "", False),
    "method-declaration": ("struct S {", "Other g(Other by_value);", "};", False),
    "unknown-local": (BUSY, "Handle handle(1);", "}", True),
    "template-local": (BUSY, "other::Box<int> box;", "}", True),
    "temporary": (BUSY, "use(make());", "}", True),
    "new": (BUSY, "p = new Other;", "}", True),
    "member": ("struct S {", "Other member;", "};", True),
    "parameter": ("", "void g(Other by_value) { risky(); }", "", True),
    "first-throw": ("void f() {", "throw 1;", "}", True),
    "call-past-an-unguarded-local": ("void f() { risky(); R r;", "other_system_call();", "}", True),
}


def write_rows(space, names):
    for name in names:
        before, inactive, after, _ = ROWS[name]
        space.write({f"src/{name}.cpp": f"{PRELUDE}{before}\n#if SYSTEM == 2\n{inactive}\n#endif\n{after}\n"})


def test_only_code_that_could_need_a_cleanup(space):
    write_rows(space, ROWS)
    found = {(each.path, each.line, each.code) for each in api.check(["src"]).diagnostics}
    assert found == {(str(space / f"src/{name}.cpp"), 8, "DT210") for name, row in ROWS.items() if row[-1]}


def test_summed_up_and_absent_from_a_build(space):
    write_rows(space, ["new", "member"])
    said = space.dethrow("check", "src").stderr
    assert (said.count("[DT210]"), "src/member.cpp" in said, "src/new.cpp" in said) == (1, True, True)
    assert space.dethrow("launch", "c++", "-c", "src/new.cpp").stderr == ""


ONLY_FOR_GCC = """\
#include <stdio.h>
struct Noisy { int id; ~Noisy() { printf("%d ", id); } };
void work() {
#ifndef __has_feature
  Noisy first{1};
#endif
#if !__has_attribute(noclone) && \\
    1
  Noisy for_clang{2};
#elif __has_attribute(no_such)
  Noisy never{3};
#else
#  if __has_builtin(__builtin_has_attribute)
  Noisy nested{VALUE};
#  endif
#endif
  throw __LINE__;
}
int main() { try { work(); } catch (int line) { printf("%d", line); } }
"""


def test_parser_follows_the_compiler_into_a_branch(space):
    space.write({"src/a.cpp": ONLY_FOR_GCC})
    space.run("g++", "-DVALUE=4", "src/a.cpp", "-o", "native")
    assert space.dethrow("launch", "g++", "-DVALUE=4", "src/a.cpp").stderr == ""
    assert space.run("./a.out").stdout == space.run("./native").stdout


MACROS_FOR_GCC = """\
#include <stdio.h>
struct Noisy { int id; ~Noisy() { printf("%d ", id); } };
#define HAS(name) __has_attribute(name)
#if __has_builtin(__builtin_has_attribute)
#  define TRACE(name) \\
     Noisy name{1}
#else
#  define TRACE(name)
#endif
#if HAS(noclone)
#  define FAIL() throw 2
#else
#  define FAIL() (void)0
#endif
void fail() { FAIL(); }
void work() { TRACE(first); Noisy second{3}; fail(); }
int main() { try { work(); } catch (int id) { printf("%d", id); } }
"""


def test_parser_follows_the_compiler_to_a_macro(space):
    space.write({"src/a.cpp": MACROS_FOR_GCC})
    assert space.dethrow("launch", "g++", "src/a.cpp").stderr == ""
    assert space.run("./a.out").stdout == "3 1 2"


def test_parser_follows_the_compiler_in_a_library(space):
    space.write({"src/a.cpp": "#include <lib.h>\n", "lib/lib.h": ONLY_FOR_GCC})
    flags = ["-DVALUE=4", "-Ilib"]
    space.run("g++", *flags, "src/a.cpp", "-o", "native")
    assert space.dethrow("launch", "--library", "lib", "g++", *flags, "src/a.cpp").stderr == ""
    assert space.run("./a.out").stdout == space.run("./native").stdout


def test_branch_that_the_parser_cannot_follow_is_reported(space):
    space.write({"src/a.cpp": ONLY_FOR_GCC})
    settings = api.Settings(compiler="g++", flags=("-DVALUE=__builtin_has_attribute(work, cold)",))
    for _ in ("parsed", "cached"):
        assert "DT024" in [each.code for each in api.check(["src"], settings).diagnostics]


SWITCHED = {
    "member": "struct S { R a;\n#ifdef MORE\n R b;\n#endif\n S() { risky(); } };",
    "only-member": "struct S {\n#ifdef MORE\n R b;\n#endif\n S() { risky(); } };",
    "parameter": "void g(R a\n#ifdef MORE\n, R b\n#endif\n) { risky();\n#ifdef MORE\nuse(b);\n#endif\n}",
    "noexcept": "void g()\n#ifdef MORE\nnoexcept\n#endif\n{ risky();\n#ifdef MORE\nrisky();\n#endif\n}",
}


def test_own_flags_decide_where_a_switch_needs_another_translation(space):
    space.write({f"src/{name}.cpp": f"{PRELUDE}{text}\n" for name, text in SWITCHED.items()})
    said = api.translate(["src"], "out").diagnostics
    assert {(each.path, each.code) for each in said} == {(str(space / f"src/{name}.cpp"), "DT210") for name in SWITCHED}
    assert "DETHROW_ENFORCE" not in (space / "out/noexcept.cpp").read_text()
    space.run("c++", "-fsyntax-only", *api.compile_flags("out"), *(f"out/{name}.cpp" for name in SWITCHED))


def test_copy_constructor_is_not_written_for_members_that_other_flags_add(space):
    members = "struct C { C(const C&); ~C(); };\nstruct S { C a, b; S();\n#if SYSTEM == 2\nint n;\n#endif\n};"
    space.write({"src/a.cpp": f"{members}\nS copy(S& s) {{ return s; }}\n"})
    assert not api.translate(["src"], "out").diagnostics
    translated = (space / "out/a.cpp").read_text()
    assert ("dethrow_other" in translated, "DETHROW_MARK" in translated) == (False, True)


def test_words_of_a_pragma_are_no_declaration(space):
    macros = "#define PRAGMA(x) _Pragma(#x)\n"
    macros += "#if __has_attribute(no_such)\n#define SAY(text) PRAGMA(message text)\n#endif\n"
    space.write({"src/a.cpp": macros})
    assert not api.check(["src"]).diagnostics
