"""Translating a program for a board, and running it in that board's emulator."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from dethrow import api

PROGRAMS = Path(__file__).parent / "programs"
EXAMPLES = Path(__file__).parents[2] / "examples"
FIRMWARE = EXAMPLES / "firmware"
DETHROW = (sys.executable, "-m", "dethrow")
SMALL = ("-Os", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections")
STRICT = ("-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror")
ALLOCATORS = {"malloc", "_malloc_r", "_sbrk", "__cxa_allocate_exception"}


def attempt(*command: object) -> subprocess.CompletedProcess[str]:
    if not shutil.which(str(command[0])):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{command[0]} is not installed")
    words = [str(word) for word in command]
    return subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120)


def run(*command: object) -> str:
    done = attempt(*command)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@dataclass(frozen=True)
class Board:
    name: str
    tool_prefix: str
    flags: tuple[str, ...]
    link_flags: tuple[str, ...]
    emulator: tuple[str, ...]
    start_up: Path | None = None

    def build(self, source: Path, folder: Path, *options: str) -> Path:
        compiler, out, image = f"{self.tool_prefix}g++", folder / "out", folder / "image.elf"
        run(
            f"{self.tool_prefix}gcc", *self.flags, *SMALL, f"-I{FIRMWARE}", "-c", self.support, "-o", folder / "board.o"
        )
        flags = ("-std=c++14", *self.flags, f"-I{FIRMWARE}", *options)
        report = api.translate([source], out, api.Settings(compiler=compiler, flags=flags, jobs=1))
        assert report.ok, report.diagnostics
        added, linked = api.compile_flags(out), api.link_flags(out)
        inputs = (out / source.name, folder / "board.o")
        run(compiler, *SMALL, *STRICT, *flags, *added, *self.link_flags, *inputs, *linked, "-o", image)
        return image

    @property
    def support(self) -> Path:
        return self.start_up or FIRMWARE / "boards" / f"{self.name}.c"

    def console(self, image: Path) -> list[str]:
        done = attempt(*self.emulator, image)
        if self.emulator[0] != "simavr":
            return done.stdout.splitlines()
        # simavr prints the UART to standard error, in colour, with a dot for each newline.
        return [line.removesuffix(".") for line in re.sub(r"\x1b\[\d*m", "", done.stderr).splitlines()]

    def symbols(self, image: Path) -> set[str]:
        return {line.split()[-1] for line in run(f"{self.tool_prefix}nm", "--defined-only", image).splitlines()}

    def flash_bytes(self, image: Path) -> int:
        text, data, *_ = run(f"{self.tool_prefix}size", image).splitlines()[1].split()
        return int(text) + int(data)


CORTEX_M3 = Board(
    "cortex_m3",
    "arm-none-eabi-",
    ("-mcpu=cortex-m3", "-mthumb", "--specs=nano.specs"),
    ("-nostartfiles", "-T", str(FIRMWARE / "boards/cortex_m3.ld")),
    (
        *("qemu-system-arm", "-M", "mps2-an385", "-display", "none", "-monitor", "none", "-serial", "none"),
        *("-chardev", "stdio,id=out", "-semihosting-config", "enable=on,chardev=out", "-kernel"),
    ),
)
ATMEGA328P = Board("atmega328p", "avr-", ("-mmcu=atmega328p",), (), ("simavr", "-m", "atmega328p", "-f", "16000000"))

on_each_board = pytest.mark.parametrize("board", [CORTEX_M3, ATMEGA328P], ids=lambda board: board.name)


def native_console(source: Path, folder: Path) -> list[str]:
    """What the untranslated program prints on this machine."""
    run("g++", "-std=c++14", f"-I{FIRMWARE}", source, "-x", "c", FIRMWARE / "boards/host.c", "-o", folder / "native")
    return run(folder / "native").splitlines()
