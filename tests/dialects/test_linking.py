"""Throws across languages and libraries, and what the linker refuses or leaves out."""

from pathlib import Path

import pytest
from matrix import rarely

from .toolbox import C_COMPILER, CLANG, EMULATED, GCC, HERE, LINK, NATIVE, STRICT, attempt, build, run, write

LINKED = HERE / "linked"
HIDDEN_LIBRARY = ["-shared", "-fPIC", "-fvisibility=hidden"]
ARM = ("arm-none-eabi-g++", "-mcpu=cortex-m3", "-mthumb", "--specs=nosys.specs", "-Os")
AVR = ("avr-g++", "-mmcu=atmega2560", "-std=c++11", "-Os")

AUTOMATIC = """#include "FWExcDef.h"
struct Lock {
  FW_DECLARE_AUTO(Lock)
  Lock() { FW_END_CONSTRUCTOR }
  ~Lock() { START }
};
DEFINE
int main() {
  FW_TRY { { Lock ended; } Lock lock; FW_THROW(0); } FW_CATCH_BEGIN FW_CATCH(int, code) { return code; } FW_CATCH_END
}
"""
START, DEFINE = "-DSTART=FW_START_DESTRUCTOR", "-DDEFINE=FW_DEFINE_AUTO(Lock)"


@pytest.mark.parametrize(("compiler", "c_like"), [rarely(GCC, GCC), (GCC, CLANG), rarely(CLANG, GCC)])
def test_throws_cross_between_c_and_cpp(compiler: str, c_like: str, tmp_path: Path) -> None:
    c_object = build(tmp_path / "c.o", C_COMPILER[c_like], "-O2", "-c", LINKED / "through_c.c")
    program = build(tmp_path / "program", compiler, "-O2", *EMULATED, LINKED / "through_c.cpp", c_object)
    assert run(program).splitlines() == [
        *["inner", "C function", "C block", "outer", "C++ caught 4"],
        *["automatic", "exception", "guarded", "C caught 5"],
    ]


@pytest.mark.parametrize(
    ("host", "plugin", "mode"),
    [(GCC, CLANG, EMULATED), rarely(CLANG, GCC, EMULATED), rarely(GCC, GCC, NATIVE)],
    ids=["gcc-host", "clang-host", "native"],
)
def test_throws_and_casts_cross_dlopen(host: str, plugin: str, mode: list[str], tmp_path: Path) -> None:
    library = build(tmp_path / "plugin.so", plugin, "-O2", *mode, *HIDDEN_LIBRARY, LINKED / "plugin.cpp", *LINK)
    program = build(tmp_path / "host", host, "-O2", *mode, "-fvisibility=hidden", LINKED / "host.cpp", *LINK, "-ldl")
    assert run(program, library).splitlines() == [
        *["letters 6", "kinds 1 0", "id 1"],
        *["unlock plugin", "unlock host", "host caught -3", "unlock callback", "plugin caught 8"],
    ]


@pytest.mark.parametrize("form", [rarely(["-c"]), HIDDEN_LIBRARY], ids=["object", "shared-library"])
def test_a_boundary_serves_a_natively_built_caller(form: list[str], tmp_path: Path) -> None:
    library = build(tmp_path / "plugin", GCC, *EMULATED, *form, LINKED / "plugin.cpp")
    program = build(tmp_path / "caller", GCC, "-Wl,--no-as-needed", library, LINKED / "native_caller.cpp")
    assert run(program) == "".join(f"unlock plugin\nresult {code}\n" for code in (0, -7, -99))


@pytest.mark.full_matrix
def test_the_library_casts_its_own_objects_when_two_modules_have_the_runtime(tmp_path: Path) -> None:
    start = '#include "FWExcDef.h"\n#include <iostream>\n'
    shared = write(tmp_path, "shared.cpp", start + "void show() { std::cout << 1.5; }\n")
    main = write(tmp_path, "main.cpp", start + "void show();\nint main() { show(); }\n")
    library = build(tmp_path / "libshared.so", GCC, *EMULATED, "-shared", "-fPIC", shared, *LINK)
    assert run(build(tmp_path / "program", GCC, *EMULATED, main, library, *LINK)) == "1.5"


@pytest.mark.parametrize(
    "compiler", [(GCC,), *map(rarely, [(CLANG,), (GCC, "-flto"), ARM])], ids=["gcc", "clang", "lto", "arm"]
)
def test_the_two_modes_do_not_link_together(compiler: tuple[str, ...], tmp_path: Path) -> None:
    main = write(tmp_path, "main.cpp", '#include "FWExcDef.h"\nint f();\nint main() { return f(); }\n')
    other = write(tmp_path, "other.cpp", '#include "tcuexc.h"\nint f() { return 0; }\n')
    emulated = build(tmp_path / "main.o", *compiler, *EMULATED, "-c", main)
    build(tmp_path / "alike", *compiler, *EMULATED, emulated, other)
    mixed = attempt(*compiler, *STRICT, *NATIVE, emulated, other, "-o", tmp_path / "mixed")
    assert mixed.returncode != 0
    assert "DETHROW_NATIVE_and_emulated_objects_cannot_be_linked_together" in mixed.stderr


def test_a_missing_define_auto_is_a_link_error(tmp_path: Path) -> None:
    source = write(tmp_path, "main.cpp", AUTOMATIC)
    done = attempt(GCC, *STRICT, *EMULATED, "-O2", START, "-DDEFINE=", source, "-o", tmp_path / "program")
    assert done.returncode != 0
    assert "undefined reference to `Lock::dethrow_destroy" in done.stderr


@pytest.mark.parametrize(("flag", "messages"), [("-UNDEBUG", 2), ("-DNDEBUG", 0)])
def test_a_missing_start_destructor_is_reported_in_debug_builds(flag: str, messages: int, tmp_path: Path) -> None:
    source = write(tmp_path, "main.cpp", AUTOMATIC)
    done = attempt(build(tmp_path / "program", GCC, *EMULATED, flag, "-DSTART=", DEFINE, source))
    assert (done.returncode, done.stderr.count("lacks FW_START_DESTRUCTOR")) == (0, messages)


@pytest.mark.parametrize("compiler", [rarely(ARM), AVR], ids=["arm", "avr"])
def test_firmware_links_self_registration_only_if_it_uses_it(compiler: tuple[str, ...], tmp_path: Path) -> None:
    def symbols(text: str) -> str:
        source = write(tmp_path, "main.cpp", '#include "tcuexc.h"\n#include "catch.h"\n' + text)
        return run("nm", "-C", build(tmp_path / "firmware", *compiler, *EMULATED, START, DEFINE, source))

    assert "ObjectUnwinder" in symbols(AUTOMATIC)
    without = symbols(AUTOMATIC.replace("FW_DECLARE_AUTO(Lock)", "").replace("\nDEFINE", ""))
    assert "propagate" in without
    assert "ObjectUnwinder" not in without
    assert "new_object" not in without


def test_a_c_throw_with_no_catch_says_so(tmp_path: Path) -> None:
    text = '#include "catch.h"\nint main(void) { catch_tag t; CATCH(&t, { 0; }); return THROW(t, 1); }\n'
    done = attempt(build(tmp_path / "program", "gcc", write(tmp_path, "main.c", text)))
    assert done.returncode != 0
    assert "no CATCH" in done.stderr
