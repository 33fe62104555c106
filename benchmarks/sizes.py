"""The size of translated programs."""

from pathlib import Path

from .builds import DETHROW, ROOT, Builds
from .processes import run
from .results import Figure

FIRMWARE = ROOT / "examples/firmware"


def memory_of(image: Path, size_tool: str) -> tuple[int, int]:
    """Flash and static RAM, in bytes."""
    text, data, bss = map(int, run(size_tool, image).output.splitlines()[1].split()[:3])
    return text + data, data + bss


def board_figure(name: str, board: str, size_tool: str, folder: Path) -> Figure:
    build, package = folder / board, run(*DETHROW, "cmake-dir").output.strip()
    toolchain = FIRMWARE / "toolchains" / f"{board}.cmake"
    run("cmake", "-S", FIRMWARE, "-B", build, f"-Ddethrow_DIR={package}", f"-DCMAKE_TOOLCHAIN_FILE={toolchain}")
    run("cmake", "--build", build, DETHROW_CACHE=str(folder / "cache"))
    flash, ram = memory_of(build / "firmware", size_tool)
    least_flash, least_ram = memory_of(build / "firmware_error_codes", size_tool)
    added = flash - least_flash
    measured = f"{flash:,} bytes of flash, {added:,} over error codes; {ram:,} of static RAM, {ram - least_ram:,} over"
    return Figure(name, measured)


def firmware(builds: Builds, runs: int) -> list[Figure]:
    return [
        board_figure("Cortex-M3 firmware", "cortex_m3", "arm-none-eabi-size", builds.folder),
        board_figure("ATmega328P firmware", "atmega328p", "avr-size", builds.folder),
    ]


def stripped_bytes(program: Path) -> int:
    stripped = program.with_suffix(".stripped")
    run("strip", "-o", stripped, program)
    return stripped.stat().st_size


def json_size(builds: Builds, runs: int) -> list[Figure]:
    translated, native = (stripped_bytes(build("json").path) for build in (builds.translated, builds.native))
    return [Figure("`json`, stripped", f"{translated:,} bytes, {translated / native:.2f} times native ({native:,})")]
