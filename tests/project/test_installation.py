"""dethrow works where there is no checkout."""

import shlex
import shutil
import sys
import sysconfig

import pytest
from matrix import rarely
from workspace import CAUGHT, REPOSITORY, Workspace, require

PACKAGED = ("translator", "templates", "runtime", "cmake", "docs")
CMAKE_LISTS = """\
cmake_minimum_required(VERSION 3.20)
project(sample CXX)
find_package(dethrow CONFIG REQUIRED)
add_executable(app main.cpp)
dethrow_translate(app)
"""


def copy_checkout(space: Workspace) -> None:
    for name in PACKAGED:
        shutil.copytree(REPOSITORY / name, space / "checkout" / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(REPOSITORY / name, space / "checkout")


def as_wheel(space: Workspace) -> str:
    space.run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", "dist", "./checkout")
    (wheel,) = (space / "dist").glob("*.whl")
    return str(wheel)


def as_git_url(space: Workspace) -> str:
    require("git")
    git = ("git", "-C", "checkout", "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for step in (("init",), ("add", "."), ("commit", "-m", "All")):
        space.run(*git, *step)
    return f"git+{(space / 'checkout').as_uri()}"


@pytest.mark.parametrize("origin", ["wheel", rarely("git")])
def test_installed_copy(space: Workspace, origin: str) -> None:
    require("cmake", "ninja")
    copy_checkout(space)
    package = as_wheel(space) if origin == "wheel" else as_git_url(space)
    space.run(sys.executable, "-m", "venv", "--without-pip", "env")
    space.run(sys.executable, "-m", "pip", "--python", "env/bin/python", "install", "--no-deps", package)
    shutil.rmtree(space / "checkout")
    # libclang is large, so the dependencies are borrowed. Such a path does not bring an editable dethrow along.
    (site,) = (space / "env").glob("lib/python*/site-packages")
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    dethrow = space / "env/bin/dethrow"

    space.write_program()
    space.run(dethrow, "translate", "src", "-o", "out")
    flags, link = (shlex.split(space.run(dethrow, "flags", *more, "out").stdout) for more in ([], ["--link"]))
    space.run("c++", *flags, "out/main.cpp", *link, "-o", "program")
    assert space.run(space / "program").stdout == CAUGHT

    cmake_dir = space.run(dethrow, "cmake-dir").stdout.strip()
    assert cmake_dir == str(site / "dethrow/cmake")
    space.write({"src/CMakeLists.txt": CMAKE_LISTS})
    space.run("cmake", "-S", "src", "-B", "build", "-G", "Ninja", f"-Ddethrow_DIR={cmake_dir}")
    assert f"DETHROW_EXECUTABLE:FILEPATH={dethrow}" in (space / "build/CMakeCache.txt").read_text()
    space.run("cmake", "--build", "build")
    assert space.run(space / "build/app").stdout == CAUGHT
