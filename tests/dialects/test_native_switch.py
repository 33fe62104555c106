"""DETHROW_NATIVE gives every macro a meaning, and leaves none of the emulation."""

import re
from pathlib import Path

from .toolbox import EMULATED, GCC, HERE, NATIVE, ROOT, RUNTIME, STRICT, attempt, build, run


def arities(mode: list[str]) -> dict[str, tuple[int, bool] | None]:
    """For each macro, how many commas its parameter list has and whether it is variadic."""
    listing = run(GCC, *mode, "-xc++", "-E", "-dM", RUNTIME / "dethrow/runtime.hpp")
    definitions = re.findall(r"^#define (DETHROW_\w+)(\([^)]*\))?", listing, re.M)
    return {name: (listed.count(","), "..." in listed) if listed else None for name, listed in definitions}


def test_every_macro_has_a_native_meaning() -> None:
    written = {name for path in ROOT.glob("templates/*/*") for name in re.findall(r"DETHROW_\w+", path.read_text())}
    emulated, native = arities(EMULATED), arities(NATIVE)
    assert "DETHROW_TRY" in written & emulated.keys()
    assert [name for name in written & emulated.keys() if native.get(name, "missing") != emulated[name]] == []


def test_no_emulation_is_left(tmp_path: Path) -> None:
    source = HERE / "like_native/self_registration.cpp"
    symbols = run("nm", "-C", build(tmp_path / "native.o", GCC, *NATIVE, "-c", source))
    assert "__cxa_throw" in symbols
    assert "dethrow" not in symbols.replace("dethrow_finish", "")  # The program has a function of that name.


def test_it_asks_for_the_compilers_support() -> None:
    done = attempt(GCC, *STRICT, *NATIVE, *EMULATED, "-fsyntax-only", HERE / "tcu/unwinding.cpp")
    assert "add -fexceptions -frtti" in done.stderr
