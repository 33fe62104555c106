"""The Arduino recipe under simavr, and the PlatformIO script under the SCons that PlatformIO is built on."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from .boards import ATMEGA328P, DETHROW, EXAMPLES, run

ARDUINO = EXAMPLES / "arduino"
HARDWARE = "/usr/share/arduino/hardware"
TRACE = (ARDUINO / "Thermostat.expected").read_text().splitlines()

# What PlatformIO's builder gives a script, down to the way in which it wraps long commands.
SCONSTRUCT = """
from types import SimpleNamespace
env = Environment(ENV=dict(__import__("os").environ), PROJECT_SRC_DIR=Dir("src").abspath, PROJECT_INCLUDE_DIR="absent")
env.Append(CXXFLAGS=["-fno-exceptions", "-fno-rtti"], CPPPATH=["lib/my parser"])
env.Replace(CXXCOM="${TEMPFILE('%s','$CXXCOMSTR')}" % env["CXXCOM"], MAXLINELENGTH=20)
projenv, library = env.Clone(), SimpleNamespace(env=env.Clone(), path=Dir("lib/my parser").abspath)
env.AddMethod(lambda _: [library], "GetLibBuilders")
env.Program("program", [projenv.Object("src/main.cpp"), library.env.Object("lib/my parser/parser.cpp")])
SConscript("dethrow_build.py", exports=["env", "projenv"])
"""
PROJECT = {
    "SConstruct": SCONSTRUCT,
    "lib/my parser/parser.h": "void parse();\ninline void refuse() { throw 7; }\n",
    "lib/my parser/parser.cpp": '#include "parser.h"\nvoid parse() { refuse(); }\n',
    "src/main.cpp": """#include <stdio.h>
#include "parser.h"
int main() { try { parse(); } catch (int code) { printf("caught %d\\n", code); } }
""",
}


@pytest.fixture(autouse=True)
def dethrow_on_path(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def serial_output(sketch: Path, folder: Path) -> list[str]:
    return [line.removesuffix(".") for line in ATMEGA328P.console(folder / f"{sketch.name}.elf")]


def test_the_recipe(tmp_path: Path) -> None:
    run("arduino-builder", "-version")
    sketch = ARDUINO / "Thermostat/Thermostat.ino"
    run(ARDUINO / "build", sketch, tmp_path)
    assert serial_output(sketch, tmp_path) == TRACE


def test_translating_a_sketch(tmp_path: Path) -> None:
    run("arduino-builder", "-version")
    out, build = tmp_path / "Thermostat", tmp_path / "build"
    core = [f"-I{HARDWARE}/arduino/avr/{folder}" for folder in ("cores/arduino", "variants/standard")]
    flags = ("-std=gnu++11", "-mmcu=atmega328p", "-DF_CPU=16000000L", "-Os", *core)
    run(*DETHROW, "translate", ARDUINO / "Thermostat", "-o", out, "--compiler", "avr-g++", "--", *flags)
    build.mkdir()
    run(
        *("arduino-builder", "-compile", "-hardware", HARDWARE, "-hardware", "/usr/share/arduino-builder"),
        *("-tools", "/usr/bin", "-fqbn", "arduino:avr:uno", "-build-path", build),
        *("-prefs", f"compiler.cpp.extra_flags=-DDECIMAL_DIG=9 {run(*DETHROW, 'flags', out).strip()}"),
        out / "Thermostat.ino",
    )
    assert serial_output(out / "Thermostat.ino", build) == TRACE


def test_the_platformio_script(tmp_path: Path) -> None:
    for name, text in PROJECT.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    shutil.copy(EXAMPLES / "platformio/dethrow_build.py", tmp_path)
    run("scons", "-C", tmp_path)
    assert run(tmp_path / "program") == "caught 7\n"
