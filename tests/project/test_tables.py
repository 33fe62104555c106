"""Generated tables are passed over whole, but never one that holds anything to translate."""

import pytest
from dethrow.frontend.program import Program


def repeated(element, count=100):
    return ",".join([element] * count)


HEAD = """\
enum Flag { a = 1, b = 2 };
struct Row { int number; const char* name; Flag flag; };
struct Noisy { int number; ~Noisy(); };
struct Defaulted { int number; int other = 1; };
int risky(); int variable;
#define ROW(n) {n, #n, a}
"""
TABLES = {
    "bytes": f"const unsigned char t[] = {{{repeated('0xff')}}};",
    "signs-and-casts": f"double t[] = {{{repeated('-1.5, (char)200, (1 << 2) | b, static_cast<int>(true)')}}};",
    "strings": "const char* t[] = {" + repeated('"a", nullptr') + "};",
    "rows": f"Row t[200] = {{{repeated('ROW(1), {2}')}}};",
    "functions": f"int (*t[])() = {{{repeated('risky, nullptr, &risky')}}};",
    "two-dimensions": f"int t[][3] = {{{repeated('{1, 2}')}}};",
}
OTHERS = {
    "short": "int t[] = {1, 2, 3};",
    **{
        name: f"int t[] = {{{repeated('1')}, {odd}, {repeated('1')}}};"
        for name, odd in {
            "call": "risky()",
            "variable": "variable",
            "left-operand": "risky() + 1",
            "right-operand": "1 + risky()",
            "cast": "(char)-(risky())",
            "throw": "(throw 1, 2)",
        }.items()
    },
    "destructor": f"Noisy t[] = {{{repeated('{1}')}}};",
    "default-initializer": f"Defaulted t[] = {{{repeated('{1}')}}};",
    "new": f"int* t = new int[variable]{{{repeated('1')}}};",
}


@pytest.mark.parametrize("name", [*TABLES, *OTHERS])
def test_what_is_a_table(name):
    program = Program("/t.cpp", ["-std=c++17"], {"/t.cpp": (HEAD + (TABLES | OTHERS)[name]).encode()}, {})
    assert program.errors == []
    list(program.declarations("/t.cpp".__eq__))
    assert len(program.tables) == (name in TABLES)


def test_code_around_a_large_table_is_translated(space):
    numbers = "".join(f"{n % 251}, /* it's {n} */\n" for n in range(20_000))
    source = f"""\
#include <stdio.h>
struct Noisy {{ ~Noisy() {{ puts("gone"); }} }};
int pick(unsigned at) {{
  Noisy noisy;
  static const int table[] = {{{numbers}}};
  if (at >= sizeof table / sizeof *table) throw table[19999];
  return table[at];
}}
int main() {{ try {{ pick(20000); }} catch (int last) {{ printf("%d at %d\\n", last, __LINE__); }} }}
"""
    space.write({"src/main.cpp": source})
    space.translate()
    assert numbers in (space / "out/main.cpp").read_text()
    assert space.build_and_run() == "gone\n170 at 20009\n"
    path = str(space / "src/main.cpp")
    assert len(Program(path, [], {}, {}).source(path).code.tokens) < 200


def test_function_that_only_a_table_names_is_analysed(space):
    space.write({"system/lib.h": "struct R { ~R(); }; int risky(); inline int held() { R r; return risky(); }\n"})
    space.write({"src/a.cpp": f"#include <lib.h>\nint (*t[])() = {{{repeated('0')}, held, 0}};\n"})
    assert "[DT209]" in space.dethrow("check", "src", "--", "-isystem", "system").stderr
