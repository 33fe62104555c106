"""`verify` with a program's arguments and input, and with each allocation failing in turn."""

import re

import pytest
from workspace import require

HEAD = """\
#include <stdio.h>
#include <stdlib.h>
struct Text { char* bytes = new char[9]; ~Text() { delete[] bytes; } };
"""
MAIN = """
int main(int count, char** words) {
  int rounds = atoi(words[count - 1]) + getchar() - '0';
  try { while (rounds--) work(); } catch (...) { puts("no memory"); }
}
"""
OWN_WORK = "void work() { Text one; Text two; Text three; }"


def verify(space, *options, status=0):
    space.write({"input": "1"})
    words = ("--arg", "-x", "--arg", "1", "--input", "input", "--fail-allocations", *options)
    return space.dethrow("verify", "src", *words, "--", "-isystem", "system", status=status).stderr


def test_sound_program(space):
    space.write({"src/main.cpp": HEAD + OWN_WORK + MAIN})
    said = verify(space)
    assert "6 of 6 allocations failed in turn: the same" in said
    assert "failing 6/6" in said
    assert "2 of 6 allocations" in verify(space, "--sample", "2")


@pytest.mark.full_matrix
def test_standard_library_and_aligned_new(space):
    work = """
#include <string>
#include <vector>
struct alignas(64) Wide { std::string text = std::string(40, 'x'); };
void work() { std::vector<Wide> all(1); all.emplace_back(); delete new (std::nothrow) int; }
"""
    space.write({"src/main.cpp": HEAD + work + MAIN})
    assert "10 of 10 allocations failed in turn: the same" in verify(space)


def test_leak_is_traced_to_the_users_line(space):
    require("addr2line")
    # Nothing translates this header, so a throw skips `held`.
    space.write({"system/lib.h": "template <class T> void hold() {\n  T held;\n  T other;\n}\n"})
    space.write({"src/main.cpp": HEAD + "#include <lib.h>\nvoid work() { hold<Text>(); }" + MAIN})
    said = verify(space, status=1)
    assert re.search(r"main.cpp:3:1: error: when allocation 2, 4 fails here, .* leaks 1 more block .*DT023", said)
    assert re.search(r"lib.h:3 in .*hold.*\n.*main.cpp:5 in work", said)
    assert "4 of 4 allocations failed in turn: 2 differ" in said


@pytest.mark.full_matrix
def test_different_ending(space):
    space.write({"system/lib.h": "template <class T> void hold() noexcept { T held; }\n"})
    space.write({"src/main.cpp": HEAD + "#include <lib.h>\nvoid work() { Text text; hold<Text>(); }" + MAIN})
    assert "native: killed by signal 6; translated: exit status 0" in verify(space, status=1)
