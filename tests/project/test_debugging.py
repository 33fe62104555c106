"""The commands that docs/debugging.md gives stop a real gdb where it says."""

import re

import pytest
from matrix import rarely
from workspace import REPOSITORY, require

PROGRAM = """\
#include <new>
__attribute__((noinline)) void fail(int n) { if (n) throw 7; }
void* volatile kept;
int main(int n, char**) {
  try {
    try { fail(n); }
    catch (int) {
      throw;
    }
  } catch (int) {}
  try { kept = operator new(-n * 1000L); }
  catch (std::bad_alloc&) {}
}
"""


@pytest.mark.parametrize("compiler", ["g++ -O0", rarely("clang++-19 -O2")])
def test_stops_at_each_throw_and_catch(space, compiler):
    require("gdb", compiler.split()[0])
    (commands,) = re.findall(r"```gdb\n(.*?)```", (REPOSITORY / "docs/debugging.md").read_text(), re.DOTALL)
    space.write({"main.cpp": PROGRAM, "script": commands + "run\n" + "echo STOP\\n\nbacktrace\ncontinue\n" * 6})
    space.dethrow("launch", *compiler.split(), "-g", "main.cpp")
    log = space.run("gdb", "-nx", "-batch", "-x", "script", "./a.out").stdout
    lines = [int(re.search(r" at main.cpp:(\d+)", stop)[1]) for stop in log.split("STOP")[1:]]
    assert lines == [2, 7, 8, 10, 11, 12]
    assert "exited normally" in log
