"""Translated and untranslated code together, on other processors and in firmware."""

import shutil
from pathlib import Path

import pytest
from dethrow import api
from platforms.targets import TARGETS, Target, attempt, run

from .sides import PROGRAMS, STANDARD

pytestmark = pytest.mark.usefixtures("run_cache")

OTHER_SIDE = {"crossing": "compiled.cpp", "long_jumps": "interpreter.c"}
SAMPLE = [("crossing", "i386"), ("long_jumps", "armhf")]
REST = [("crossing", "aarch64"), ("crossing", "riscv64"), *(("long_jumps", n) for n in ("aarch64", "riscv64", "i386"))]
FIRMWARE = TARGETS["cortex-m4-nano"]


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "program" in metafunc.fixturenames:
        metafunc.parametrize(("program", "name"), SAMPLE + REST * metafunc.config.getoption("--full-matrix"))


def compiled(target: Target, source: Path, folder: Path, *flags: str) -> Path:
    language = ("-xc",) if source.suffix == ".c" else (STANDARD,)
    unit = folder / f"{source.name}.o"
    run(target.compiler, *target.flags.split(), *language, "-O2", *flags, "-c", source, "-o", unit)
    return unit


def test_like_the_targets_native_build(program: str, name: str, tmp_path: Path) -> None:
    target, source = TARGETS[name], PROGRAMS / f"{program}.cpp"
    others = [compiled(target, PROGRAMS / each, tmp_path) for each in ("starter.c", OTHER_SIDE[program])]
    expected = target.behaviour(target.link_into(tmp_path / "native", compiled(target, source, tmp_path), *others))
    assert expected[-1] == "succeeded"
    (tree := tmp_path / "source").mkdir()
    for file in (source, PROGRAMS / "crossing.hpp")[: 1 + (program == "crossing")]:
        shutil.copy(file, tree)
    out = tmp_path / "out"
    assert target.translate(tree, out, STANDARD).diagnostics == ()
    unit = compiled(target, out / source.name, tmp_path, *api.compile_flags(out))
    assert target.behaviour(target.link_into(tmp_path / "translated", unit, *others, *api.link_flags(out))) == expected


DEVICE = """struct Device { virtual int flush() = 0; };
struct Disk : Device { virtual int erase() = 0; };
int use(Disk&);
"""
WRAPPER = {
    "device.h": DEVICE,
    "wrapper.cpp": '#include "device.h"\nint use(Disk& disk) try { return disk.erase(); } catch (int) { return 0; }\n',
    # It needs no edit, and so includes nothing of ours.
    "relay.cpp": "struct Disk; int use(Disk&); int relay(Disk& disk) noexcept(false) { return use(disk); }\n",
}
ENGINE = """struct Flash : Disk { int flush() { return 1; } int erase() { return 2; } };
int main() { Flash flash; return use(flash) != 2; }
"""


@pytest.mark.parametrize("packed", [False, True], ids=["object", "archive"])
def test_firmware_that_shares_a_class_links_only_if_it_keeps_its_vtable(packed: bool, tmp_path: Path) -> None:
    (tree := tmp_path / "source").mkdir()
    for name, text in WRAPPER.items():
        (tree / name).write_text(text)
    out = tmp_path / "out"
    assert FIRMWARE.translate(tree, out, STANDARD).ok

    def wrapper(*flags: str) -> list[object]:
        sources = (out / "wrapper.cpp", out / "relay.cpp")
        return [
            *(compiled(FIRMWARE, each, tmp_path, *api.compile_flags(out), *flags) for each in sources),
            *api.link_flags(out),
        ]

    def engine(text: str) -> tuple[object, ...]:
        (source := tmp_path / "engine.cpp").write_text(text)
        unit = compiled(FIRMWARE, source, tmp_path, "-fno-exceptions", "-fno-rtti")
        run("arm-none-eabi-ar", "rc", tmp_path / "libengine.a", unit)
        return (f"-L{tmp_path}", "-lengine") if packed else (unit,)

    gaining = wrapper()
    FIRMWARE.link_into(
        tmp_path / "apart", *engine("namespace other { struct Disk; } void f(other::Disk&) {} int main() {}"), *gaining
    )
    sharing = engine(DEVICE + ENGINE)
    refused = attempt(*FIRMWARE.link_command(tmp_path / "wrong", *sharing, *gaining))
    assert refused.returncode
    assert b"this untranslated object uses the class Disk" in refused.stderr
    image = FIRMWARE.link_into(tmp_path / "right", *sharing, *wrapper("-DDETHROW_KEEP_VTABLES=1"))
    assert FIRMWARE.behaviour(image) == ["succeeded"]


def test_firmware_runs_its_own_inline_code(tmp_path: Path) -> None:
    (tree := tmp_path / "source").mkdir()
    start = "#include <array>\nextern std::array<int, 1> values;\n"
    (tree / "wrapper.cpp").write_text(
        start + "bool has(int i) try { return values.at(i), true; } catch (...) { return false; }"
    )
    (engine := tmp_path / "engine.cpp").write_text(
        start + "std::array<int, 1> values; bool has(int); int main() { return values.at(0) || has(1); }"
    )
    out = tmp_path / "out"
    assert FIRMWARE.translate(tree, out, STANDARD).ok
    units = (
        compiled(FIRMWARE, engine, tmp_path, "-O0", "-fno-exceptions", "-fno-rtti"),
        compiled(FIRMWARE, out / "wrapper.cpp", tmp_path, "-O0", *api.compile_flags(out)),
    )
    for order in (units, units[::-1]):
        assert FIRMWARE.behaviour(FIRMWARE.link_into(tmp_path / "image", *order, *api.link_flags(out))) == ["succeeded"]
