"""Each side runs its own inline code, and both share a polymorphic class."""

import runpy
import shutil
import sys
from pathlib import Path

import pytest
from comparison import require, run
from dethrow import resources
from dethrow.project.launching.isolation import exports_instances

from .sides import CLANG, GCC, PROGRAMS, STANDARD, Translated, build, output_of, untranslated

pytestmark = pytest.mark.usefixtures("run_cache")

EXPECTED = "threw threw threw flush disk 8; 0 erase; 2 calls, 0 live\n"
DETHROW = (sys.executable, "-m", "dethrow")
EXAMPLE = Path(__file__).parents[2] / "examples" / "one_library"


@pytest.fixture(scope="module")
def engines(tmp_path_factory):
    options = {"plain": ("-fno-rtti",), "rtti-and-lto": ("-O1", "-flto")}
    return [untranslated("engine.cpp", tmp_path_factory.mktemp(n), "-fno-exceptions", *o) for n, o in options.items()]


def pytest_generate_tests(metafunc):
    if "route" in metafunc.fixturenames:
        rest = [("out", CLANG), ("launch", GCC)] * metafunc.config.getoption("--full-matrix")
        metafunc.parametrize(("route", "compiler"), [("out", GCC), ("launch", CLANG), *rest])


def test_any_order_of_linking(route, compiler, engines, tmp_path):
    require(shutil.which(compiler), compiler)
    library, flags = tmp_path / "library.o", ("-fPIC", "-flto", "-g")
    if route == "out":
        Translated("library.cpp", tmp_path, compiler=compiler).compile(library, compiler, *flags)
    else:
        command = compiler, STANDARD, *flags, "-c", PROGRAMS / "library.cpp", "-o", library
        run(*DETHROW, "launch", "--root", PROGRAMS, "--", *command)
    shared = build(tmp_path / "library.so", GCC, "-shared", library)
    for engine in engines:
        for objects in ((engine, library), (library, engine), (engine, shared)):
            assert output_of(build(tmp_path / "program", GCC, "-flto", *objects)) == EXPECTED, objects


@pytest.mark.parametrize(
    ("name", "is_instance"),
    [(b"_Z7checkedi", False), (b"_ZN4Item9IsInlineEv", False), (b"_Z5twiceIlET_S0_", True), (b"_ZNSo3putEc", True)],
)
def test_instances_are_told_by_their_names(name, is_instance):
    tool = runpy.run_path(str(resources.RUNTIME / "tools" / "isolate.py"))
    assert tool["may_be_instance"](name) == is_instance


@pytest.mark.parametrize(
    ("source", "header", "exports"),
    [
        ("int f();", "template <class T> T g(T t) { return t.template as<T>(); }", False),
        ("// A template does it.", "extern template class Box<int>;", False),
        ("template <class T> T g(T t) { return t; }", "", True),
        ("INSTANTIATE(int)", "#define INSTANTIATE(T) template class Box<T>;", True),
    ],
)
def test_which_units_export_instances(source, header, exports, tmp_path):
    (tmp_path / "unit.cpp").write_text(source)
    (tmp_path / "unit.h").write_text(header)
    assert exports_instances(str(tmp_path / "unit.cpp"), [str(tmp_path / "unit.h")]) == exports


def cmake(source, folder, *options):
    require(shutil.which("cmake") and shutil.which("ninja"), "cmake and ninja")
    package, command = run(*DETHROW, "cmake-dir").stdout.strip(), Path(sys.executable).with_name("dethrow")
    run(
        "cmake",
        "-S",
        source,
        "-B",
        folder,
        "-GNinja",
        f"-Ddethrow_DIR={package}",
        f"-DDETHROW_EXECUTABLE={command}",
        *options,
    )
    run("ninja", "-C", folder)


def test_the_example(tmp_path):
    cmake(EXAMPLE, tmp_path)
    assert output_of(tmp_path / "game") == (EXAMPLE / "game.expected").read_text()


INSTALLED = {
    "library/CMakeLists.txt": """add_library(codec STATIC codec.cpp)
target_include_directories(codec INTERFACE $<INSTALL_INTERFACE:include>)
dethrow_translate(codec)
install(TARGETS codec EXPORT codecConfig)
install(FILES codec.h DESTINATION include)
install(EXPORT codecConfig DESTINATION lib/cmake/codec)""",
    "library/codec.h": "void fail();\ninline int checked(int n) { if (n < 0) throw n; fail(); return n; }\n",
    "library/codec.cpp": "void fail() { throw 2; }\n",
    "user/CMakeLists.txt": """find_package(codec CONFIG REQUIRED)
add_executable(app main.cpp)
target_link_libraries(app codec)
dethrow_translate(app)""",
    "user/main.cpp": """#include <codec.h>
int thrown(int value) { try { return checked(value); } catch (int code) { return code; } }
int main() { return thrown(-1) != -1 || thrown(1) != 2; }""",
}


def test_an_installed_target_has_its_headers_translated_for_its_users(tmp_path):
    start = "cmake_minimum_required(VERSION 3.20)\nproject(sample CXX)\nfind_package(dethrow CONFIG REQUIRED)\n"
    for name, text in INSTALLED.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(start * name.endswith(".txt") + text)
    prefix = tmp_path / "prefix"
    cmake(tmp_path / "library", tmp_path / "built", f"-DCMAKE_INSTALL_PREFIX={prefix}")
    run("ninja", "-C", tmp_path / "built", "install")
    shutil.rmtree(tmp_path / "library")
    cmake(tmp_path / "user", tmp_path / "app", f"-DCMAKE_PREFIX_PATH={prefix}")
    run(tmp_path / "app" / "app")
