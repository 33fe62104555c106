"""What keeps programs small: --terminate-on-bad-alloc, and what is left out of templates and static links."""

import signal

import pytest
from test_cmake import PREAMBLE, configure
from workspace import Workspace, require

OPTION = "--terminate-on-bad-alloc"
ALLOCATING = """\
#include <cstdio>
#include <new>
#include <stdexcept>
#include <vector>
struct Noisy { ~Noisy() { std::puts("destroyed"); } };
struct Exhausted : std::bad_alloc {};
volatile std::size_t huge = ~std::size_t() / 4;
void* volatile kept;

void grow(std::vector<char>& bytes, std::size_t size) { Noisy unguarded; bytes.resize(size); }
void allocate(std::size_t size) { Noisy also_unguarded; kept = new long[size]; }
void read(std::vector<char>& bytes) { Noisy guarded; bytes.at(9); }

int main(int, char** arguments) {
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  std::vector<char> bytes;
  try {
    switch (*arguments[1]) {
      case 'a': grow(bytes, huge); break;
      case 'l': grow(bytes, huge * 3); break;
      case 'n': allocate(huge); break;
      case 't': throw Exhausted();
      case 'e': throw std::length_error("long");
      case 'o': read(bytes); break;
      case 'q': std::puts((kept = new (std::nothrow) char[huge]) ? "memory" : "null"); break;
    }
  } catch (...) {
    std::puts("caught");
  }
}
"""
OUTCOMES = {**dict.fromkeys("alnte", (-signal.SIGABRT, "")), "o": (0, "destroyed\ncaught\n"), "q": (0, "null\n")}


def outcomes(space: Workspace, program: str) -> dict[str, tuple[int, str]]:
    runs = {case: space.run(space / program, case, status=None) for case in OUTCOMES}
    return {case: (done.returncode, done.stdout) for case, done in runs.items()}


@pytest.mark.parametrize("switch", ["UNWINDER=1", "UNWINDER=0", "LIBRARY_THROWS=0"])
def test_failing_to_allocate_terminates_and_needs_no_guard(space: Workspace, switch: str) -> None:
    space.write({"src/main.cpp": ALLOCATING})
    space.translate(OPTION)
    text = (space / "out/main.cpp").read_text()
    assert "DETHROW_GUARD(guarded)" in text
    assert "unguarded)" not in text
    space.run("c++", f"-DDETHROW_{switch}", *space.flags("out"), "out/main.cpp", "-o", "program")
    assert outcomes(space, "program") == OUTCOMES


def test_the_settings_file_has_the_option_and_the_command_line_overrides_it(space: Workspace) -> None:
    source = "struct Noisy { ~Noisy(); };\nint* make() { Noisy noisy; return new int; }\n"
    space.write({"src/main.cpp": source, "dethrow.toml": "terminate-on-bad-alloc = true\n"})
    for arguments, terminates in (((), True), (("--no-terminate-on-bad-alloc",), False)):
        space.translate(*arguments)
        assert ("DETHROW_GUARD(noisy)" not in (space / "out/main.cpp").read_text()) == terminates
        assert ("-DDETHROW_TERMINATE_ON_BAD_ALLOC=1" in space.flags("out")) == terminates


def test_the_cmake_option_reaches_the_targets_that_link_the_library(space: Workspace) -> None:
    targets = """\
add_library(part STATIC part.cpp)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE part)
dethrow_translate(part TERMINATE_ON_BAD_ALLOC)
"""
    space.write({"src/CMakeLists.txt": PREAMBLE + targets, "src/main.cpp": ALLOCATING, "src/part.cpp": "int part;\n"})
    configure(space, "src")
    space.run("cmake", "--build", "the build")
    assert outcomes(space, "the build/app") == OUTCOMES


def test_a_build_enforces_noexcept_in_just_the_templates_whose_instances_can_throw(space: Workspace) -> None:
    source = """\
struct Quiet { void act() {} };
struct Loud { void act() { throw 1; } };
template <class T> void calm(T value) noexcept { value.act(); }
template <class T> void mixed(T value) noexcept { value.act(); }
template <class T> struct Box { T value; ~Box() { value.act(); } };
int main(int count, char**) {
  calm(Quiet()), mixed(Quiet()), Box<Quiet>();
  try { count == 2 ? mixed(Loud()) : void(Box<Loud>()); } catch (int) {}
}
"""
    space.write({"main.cpp": source})
    space.dethrow("launch", "--keep", "--", "c++", "-c", "main.cpp", "-o", "main.o")
    lines = next((space / "main.o.dethrow").rglob("main.cpp")).read_text().splitlines()
    assert ["ENFORC" in line for line in lines if line.startswith("template")] == [False, True, True]
    space.run("c++", "main.o", "-o", "program")
    space.run(space / "program", status=-signal.SIGABRT)
    space.run(space / "program", "function", status=-signal.SIGABRT)


def test_a_static_link_reports_uncaught_exceptions_without_the_demangler(space: Workspace) -> None:
    require("g++", "nm")
    source = """\
#include <new>
#include <stdexcept>
namespace app { struct Error {}; template <class> struct Of {}; }
int main(int count, char**) {
  if (count == 1) throw app::Error();
  if (count == 2) throw std::range_error("far");
  if (count == 3) throw app::Of<int>();
  return !operator new(~std::size_t() / count);
}
"""
    space.write({"src/main.cpp": source})
    space.translate("--compiler", "g++")
    space.run("g++", *space.flags("out"), "out/main.cpp", "-static-libstdc++", "-o", "program")
    assert " T __cxa_demangle" not in space.run("nm", "program").stdout
    for count, name in enumerate(("app::Error", "std::range_error", "N3app2OfIiEE", "std::bad_alloc")):
        said = space.run(space / "program", *"x" * count, status=-signal.SIGABRT).stderr
        assert said.count("terminate called") == said.count(f"after throwing an instance of '{name}'") == 1


def test_a_program_may_define_the_first_terminate_handler(space: Workspace) -> None:
    source = "#include <exception>\nnamespace __gnu_cxx { void __verbose_terminate_handler() { __builtin_trap(); } }\n"
    space.write({"src/main.cpp": source + "int main() { try { throw 1; } catch (int) {} }\n"})
    space.translate()
    assert space.build_and_run() == ""
