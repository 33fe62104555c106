"""What a target cannot do is reported at the line that asks for it, and only on that target."""

from pathlib import Path

import pytest

from .targets import HOST, TARGETS

pytestmark = pytest.mark.usefixtures("run_cache")

KERNEL = f"-isystem{Path(__file__).parents[1] / 'embedded/kernel'}"
NAME = "#include <typeinfo>\nconst char* name() { return typeid(int).name(); }"
LOCALE = '#include <locale>\nvoid use() { std::locale named("C.UTF-8"); }'
AT = "#include <array>\nint get(std::array<int, 2>& a, int i) { return a.at(i); }"
RTOS = "int before;\n#include <FreeRTOS.h>"
STATIC = "int open();\nint port() { static int number = open(); return number; }"
EXPORT = "void work();\n__declspec(dllexport) void run() { work(); }"
BAD_ALLOC = "#include <new>\nint* make() try { return new int; } catch (const std::bad_alloc&) { return nullptr; }"
FILES = """#include <filesystem>
auto size(const std::filesystem::path& file) { return std::filesystem::file_size(file); }
auto quiet(const std::filesystem::path& file, std::error_code& why) { return std::filesystem::file_size(file, why); }"""
JUMP = "#include <setjmp.h>\nvoid leave(jmp_buf to) { longjmp(to, 1); }"
EXIT = "#include <pthread.h>\nvoid leave() { pthread_exit(nullptr); }"
MOVED = "struct [[clang::trivial_abi]] R { R(); R(R&&); ~R(); }; struct Two { R a; int b; }; int number(); R make();\n"
ELEMENT = "struct R { R(int); R(R&&); ~R(); };\nvoid f() { R both[] = {R(1), R(2)}; }"
POOL = f"-isystem{Path(__file__).parent / 'prebuilt'}"


def handing(code: str) -> str:
    return f"#include <pool.h>\nvoid risky(); inline void calm() {{}} void use(Pool& pool) {{ {code}; }}"


# The target, its flags, the source, and the codes that its second line draws. No other line draws any.
CASES = {
    "fatal-compiled-throw": ("cortex-m4-nano", (), LOCALE, ["DT240"]),
    "adopted-compiled-throw": ("mingw", (), LOCALE, ["DT240"]),
    "inline-wrapper": ("libcxx", (), FILES, ["DT240"]),
    "joined-compiled-throw": ("host", (), LOCALE, []),
    "callback": ("armhf", (POOL,), handing("pool.run(risky)"), ["DT230"]),
    "lambda": ("cortex-m4-nano", (POOL,), handing("pool.run([] { risky(); })"), ["DT230"]),
    "override": (
        "cortex-m4-nano",
        (POOL,),
        handing("struct Own : Task { void work() override { risky(); } } own; pool.add(own)"),
        ["DT230"],
    ),
    "quiet-callbacks": ("armhf", (POOL,), handing("pool.run(calm); pool.run([]() noexcept { risky(); })"), []),
    "joined-callback": ("host", (POOL,), handing("pool.run(risky)"), []),
    "relocated-argument": ("libcxx", (), MOVED + "void g(R, int); void f() { g(make(), number()); }", ["DT202"]),
    "relocated-whole": ("libcxx", (), MOVED + "void g(Two, int); void f(Two t()) { g(t(), number()); }", ["DT202"]),
    "relocated-last": ("libcxx", (), MOVED + "int g(int, R); void f() { g(g(number(), make()), make()); }", []),
    "element-with-old-gcc": ("cortex-m4-nano", ("-U__GNUC__", "-D__GNUC__=11"), ELEMENT, ["DT202"]),
    "element": ("cortex-m4-nano", (), ELEMENT, []),
    "long-jump": ("cortex-m4-nano", (), JUMP, ["DT231"]),
    "watched-long-jump": ("armhf", (), JUMP, []),
    "thread-exit": ("armhf", (), EXIT, ["DT232"]),
    "thread-exit-without-unwinding": ("mingw", (), EXIT, []),
    "replaced-throw": ("cortex-m4-nano", (), AT, []),
    "no-overlay": ("cortex-m4-nano", ("--no-overlay",), AT, ["DT241"]),
    "name-table": ("cortex-m4-nano", (), NAME, []),
    "name-table-without-overlay": ("cortex-m4-nano", ("--no-overlay",), NAME, ["DT241"]),
    "no-names": ("host", ("-DDETHROW_TYPE_NAMES=0",), NAME, ["DT242"]),
    "no-names-for-bad-alloc": ("host", ("-DDETHROW_TYPE_NAMES=0",), BAD_ALLOC, ["DT242"]),
    "rtos": ("cortex-m4-nano", (KERNEL,), RTOS, ["DT243"]),
    "rtos-with-its-header": ("cortex-m4-nano", (KERNEL, "-include", "dethrow/rtos/freertos.h"), RTOS, []),
    "dll": ("mingw", (), EXPORT, ["DT244"]),
    "foreign-guards": ("cortex-m4-nano", ("-DDETHROW_STATIC_GUARDS=0",), STATIC, ["DT245"]),
    "own-guards": ("cortex-m4-nano", (), STATIC, []),
}


def said(name: str, flags: tuple[str, ...], text: str, folder: Path) -> list[tuple[int, str]]:
    (folder / "source").mkdir()
    (folder / "source/main.cpp").write_text(text + "\n")
    target, passed = TARGETS.get(name, HOST), [each for each in flags if each != "--no-overlay"]
    report = target.translate(
        folder / "source", folder / "out", "-std=c++17", *passed, overlay=len(passed) == len(flags)
    )
    return [(each.line, each.code) for each in report.diagnostics if each.path.endswith("main.cpp")]


@pytest.mark.parametrize(("name", "flags", "text", "codes"), CASES.values(), ids=list(CASES))
def test_the_line_that_asks(name: str, flags: tuple[str, ...], text: str, codes: list[str], tmp_path: Path) -> None:
    assert said(name, flags, text, tmp_path) == [(2, code) for code in codes]


def test_wasi_is_refused_with_an_old_clang(tmp_path: Path) -> None:
    old = ("-U__clang_major__", "-D__clang_major__=18")
    assert said("wasi", old, "int main() { try { throw 1; } catch (int) {} }", tmp_path) == [(1, "DT040")]
