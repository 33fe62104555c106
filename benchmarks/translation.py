"""What translating costs, in CPU time and memory."""

from pathlib import Path

from .builds import Builds, Program, lay_out, translate
from .launching import long_runs
from .processes import Finished, cheapest, run
from .results import Figure

MEGABYTE = 1 << 20

ROOT_CLASS = """\
struct Error { int code; };
void note(int);
struct Resource { Resource(); Resource(const Resource&); ~Resource(); };
struct Class0 { virtual ~Class0(); virtual int use(Class0*); };
"""
DERIVED_CLASS = """\
struct Class{n} : Class{base} {{
  Resource resource;
  Class{n}() {{ note({n}); }}
  int use(Class0* other) override {{
    Resource local;
    if (!dynamic_cast<Class{n}*>(other)) throw Error{{{n}}};
    try {{ note({n}); }} catch (const Error& error) {{ return error.code; }}
    return 0;
  }}
}};
"""


def compile_seconds(program: Program, runs: int) -> float:
    return cheapest([program.compiling, *(run(*program.compile_command) for _ in range(runs - 1))]).cpu_seconds


def translate_json_thrice(folder: Path, compiler: str) -> tuple[Finished, Finished, Finished]:
    """With an empty cache; with the overlay alone cached; and with nothing changed."""
    cache = folder / "cache"
    cold = translate(lay_out("json", folder / "first"), folder / "first_out", compiler, cache)
    tree = lay_out("json", folder / "second")
    for file in (tree / "json.cpp", *(tree / "include").rglob("*.hpp")):
        file.write_bytes(file.read_bytes() + b"\n// The cache has not seen this file.\n")
    warm, again = (translate(tree, folder / "second_out", compiler, cache) for _ in range(2))
    return cold, warm, again


def translator_speed(builds: Builds, runs: int) -> list[Figure]:
    runs = long_runs(runs)
    rounds = [translate_json_thrice(builds.folder / f"translation_{n}", builds.compiler) for n in range(runs)]
    cold, warm, again = (cheapest(list(each)) for each in zip(*rounds, strict=True))
    native = compile_seconds(builds.native("json"), runs)

    def against_compile(finished: Finished) -> str:
        return f"{finished.cpu_seconds:.2f} s, {finished.cpu_seconds / native:.2f} times the compile"

    return [
        Figure(
            "Translating `json`, overlay cached",
            f"{against_compile(warm)} ({native:.2f} s); {warm.peak_bytes // MEGABYTE} MB",
        ),
        Figure("Again, nothing changed", against_compile(again)),
        Figure("Translating `json` and filling the overlay", against_compile(cold)),
    ]


def compile_time(builds: Builds, runs: int) -> list[Figure]:
    programs = (builds.translated("json"), builds.native("json"))
    translated, native = (compile_seconds(program, long_runs(runs)) for program in programs)
    measured = f"{translated:.2f} s, {translated / native:.2f} times native ({native:.2f} s)"
    return [Figure("Compiling translated `json`", measured)]


def translate_classes(count: int, builds: Builds) -> Finished:
    folder = builds.folder / f"classes_{count}"
    (folder / "source").mkdir(parents=True)
    classes = (DERIVED_CLASS.format(n=n, base=n // 4) for n in range(1, count))
    (folder / "source/classes.cpp").write_text(ROOT_CLASS + "".join(classes))
    return translate(folder / "source", folder / "out", builds.compiler, folder / "cache")


def many_classes(builds: Builds, runs: int) -> list[Figure]:
    few, many = translate_classes(1000, builds), translate_classes(10000, builds)
    time, memory = many.cpu_seconds / few.cpu_seconds, many.peak_bytes / few.peak_bytes
    measured = (
        f"{time:.1f} times the time ({many.cpu_seconds:.1f} s), "
        f"{memory:.1f} times the memory ({many.peak_bytes // MEGABYTE} MB)"
    )
    return [Figure("Translating 10,000 classes against 1,000", measured)]


def large_table(builds: Builds, runs: int) -> list[Figure]:
    folder = builds.folder / "table"
    (folder / "source").mkdir(parents=True)
    row = ",".join(f"0x{n * 7 % 256:02x}" for n in range(20)) + ",\n"
    (folder / "source/table.cpp").write_text(f"extern const unsigned char table[] = {{\n{row * 40_000}}};\n")
    rounds = range(long_runs(runs))
    native = cheapest([run(builds.compiler, "-c", folder / "source/table.cpp", "-o", folder / "o") for _ in rounds])
    caches = (folder / f"cache{n}" for n in rounds)
    ours = cheapest([translate(folder / "source", folder / "out", builds.compiler, cache) for cache in caches])
    measured = (
        f"{ours.cpu_seconds / native.cpu_seconds:.1f} times the compile's time ({native.cpu_seconds:.2f} s), "
        f"{ours.peak_bytes / native.peak_bytes:.1f} times its memory ({native.peak_bytes // MEGABYTE} MB)"
    )
    return [Figure("Translating a 4 MB table", measured)]
