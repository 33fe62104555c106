"""The size of translated programs."""

from dataclasses import replace
from pathlib import Path

from .builds import DETHROW, FAST, ROOT, TERMINATING, Builds, Recipe
from .launching import launched
from .processes import run
from .results import Figure

FIRMWARE = ROOT / "examples/firmware"
SMALL = Recipe("-Os", link=("-static-libstdc++", "-static-libgcc"))
CORTEX_M4 = Recipe(
    "-Os",
    target=("-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16", "-Wno-psabi"),
    link=(
        *("-x", "c", str(ROOT / "tests/platforms/start_mps2.c"), "-x", "none"),
        *("--specs=rdimon.specs", "-Wl,--section-start=.vectors=0,-u,vectors"),
    ),
)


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


def against_native(work: str, name: str, builds: Builds, recipe: Recipe, size_tool: str = "size") -> list[Figure]:
    native = memory_of(builds.native(name, recipe).path, size_tool)[0]

    def figure(label: str, image: Path) -> Figure:
        size = memory_of(image, size_tool)[0]
        return Figure(label, f"{size:,} bytes, {size / native:.2f} times native")

    whole, *others = (
        figure(work, builds.translated(name, recipe).path),
        figure("The same through `launch`", launched(name, builds, recipe)),
        figure("The same, terminating", launched(name, builds, replace(recipe, translation=TERMINATING))),
    )
    return [replace(whole, measured=f"{whole.measured} ({native:,})"), *others]


def json_size(builds: Builds, runs: int) -> list[Figure]:
    return [
        *against_native("Size of `json`, `-Os`, static libstdc++", "json", builds, SMALL),
        *against_native("Size of `json`, `-O2`, shared libstdc++", "json", builds, FAST),
    ]


def firmware_json(builds: Builds, runs: int) -> list[Figure]:
    board, tool = Builds("arm-none-eabi-g++", builds.folder / "cortex_m4"), "arm-none-eabi-size"
    return against_native("Size of `firmware_json`, Cortex-M4, `-Os`", "firmware_json", board, CORTEX_M4, tool)
