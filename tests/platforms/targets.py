"""The targets, and how a program is translated, built and run for each."""

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from comparison import SYSTEM_HEADERS, require
from dethrow import api

HERE = Path(__file__).parent
PROGRAMS = HERE / "programs"
_ENVIRONMENT = {"NODE_PATH": "/usr/share/nodejs", "WINEDEBUG": "-all"}


def attempt(*command: object) -> subprocess.CompletedProcess[bytes]:
    require(shutil.which(str(command[0])), str(command[0]))
    words, environment = [str(word) for word in command], os.environ | _ENVIRONMENT
    return subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, env=environment, timeout=900)


def run(*command: object) -> str:
    done = attempt(*command)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode(errors="replace")


def setting(source: Path, key: str) -> list[str]:
    found = re.search(rf"^// {key}: (.*)$", source.read_text(errors="replace"), re.M)
    return found[1].split() if found else []


def copy_into(tree: Path, source: Path) -> list[str]:
    """Returns the flags that it needs there."""
    (tree / "include").mkdir(parents=True)
    for file in (source, *source.parent.glob("*.hpp")):
        shutil.copy(file, tree)
    for name in setting(source, "headers"):
        require((SYSTEM_HEADERS / name).exists(), name)
        shutil.copytree(SYSTEM_HEADERS / name, tree / "include" / name)
    return [*(f"-std={name}" for name in setting(source, "std")), f"-I{tree / 'include'}"]


@dataclass(frozen=True)
class Target:
    name: str
    compiler: str
    flags: str = "-pthread"
    link: str = ""
    runner: str = ""
    suffix: str = ""
    has_threads: bool = True

    @property
    def is_firmware(self) -> bool:
        return self.compiler == "arm-none-eabi-g++"

    def translate(self, tree: Path, out: Path, *flags: str, **more: object) -> api.Report:
        require(shutil.which(self.compiler), self.compiler)
        settings = api.Settings(compiler=self.compiler, flags=(*self.flags.split(), *flags), jobs=1, **more)
        return api.translate([tree], out, settings)

    def build(self, source: Path, folder: Path, *options: str) -> Path:
        tree, out, unit = folder / "source", folder / "out", folder / "unit.o"
        flags = [*copy_into(tree, source), *options]
        report = self.translate(tree, out, *flags, unreached_headers=False, timeout_seconds=900)
        assert report.ok, report.diagnostics
        run(self.compiler, *self.flags.split(), *api.compile_flags(out), *flags, "-c", out / source.name, "-o", unit)
        return self.link_into(folder / "translated", unit, *api.link_flags(out))

    def link_command(self, program: Path, *inputs: object) -> list[object]:
        return [self.compiler, *self.flags.split(), *inputs, *shlex.split(self.link), "-o", program]

    def link_into(self, program: Path, *inputs: object) -> Path:
        program = program.with_suffix(self.suffix)
        run(*self.link_command(program, *inputs))
        return program

    def build_natively(self, source: Path, folder: Path) -> Path:
        flags = copy_into(folder / "native", source)
        return self.link_into(folder / "untranslated", *flags, folder / "native" / source.name)

    def behaviour(self, program: Path) -> list[str]:
        """Its lines of output, and whether it succeeded: each system has its own status for an abort."""
        done = attempt(*shlex.split(self.runner), program)
        return [*done.stdout.decode(errors="replace").splitlines(), "failed" if done.returncode else "succeeded"]


def _under_qemu(name: str, triple: str, emulator: str) -> Target:
    return Target(name, f"{triple}-g++", "-pthread -Wno-psabi", runner=f"{emulator} -L /usr/{triple}")


def _cortex_m4(name: str, library: str) -> Target:
    processor = "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16"
    return Target(
        name,
        "arm-none-eabi-g++",
        f"{processor} -Wno-psabi -ffunction-sections -fdata-sections {library}",
        f"-x c {shlex.quote(str(HERE / 'start_mps2.c'))} -x none --specs=rdimon.specs"
        " -Wl,--section-start=.vectors=0,-u,vectors,--gc-sections",
        "qemu-system-arm -M mps2-an386 -display none -monitor none -serial none -semihosting -kernel",
        has_threads=False,
    )


HOST = Target("host", "g++")
TARGETS = {
    each.name: each
    for each in (
        Target("libcxx", "clang++-19", "-stdlib=libc++ -pthread"),
        _under_qemu("aarch64", "aarch64-linux-gnu", "qemu-aarch64"),
        _under_qemu("armhf", "arm-linux-gnueabihf", "qemu-arm"),
        _under_qemu("riscv64", "riscv64-linux-gnu", "qemu-riscv64"),
        Target("i386", "i686-linux-gnu-g++", link="-static", runner="qemu-i386"),
        Target("mingw", "x86_64-w64-mingw32-g++-posix", link="-static", runner="wine", suffix=".exe"),
        Target(
            "emscripten",
            "em++",
            "",
            "-sEXIT_RUNTIME -sABORTING_MALLOC=0",
            "node --no-experimental-fetch",
            ".js",
            has_threads=False,
        ),
        Target(
            "wasi",
            "clang++-19",
            "--target=wasm32-wasi",
            runner=f"node --no-warnings {shlex.quote(str(HERE / 'run_wasi.mjs'))}",
            has_threads=False,
        ),
        _cortex_m4("cortex-m4", ""),
        _cortex_m4("cortex-m4-nano", "--specs=nano.specs"),
    )
}
