"""The examples for Meson and Autotools build, rest, and follow a change."""

import shlex
import shutil

import pytest
from workspace import DETHROW, REPOSITORY, require

SYSTEMS = {
    "meson": (("meson", "ninja"), ["meson setup build"], "ninja -C build", "build/show_ports", "include/ports.hpp"),
    "autotools": (
        ("autoreconf", "automake", "libtoolize", "make"),
        ["autoreconf --install", "./configure"],
        "make",
        "./show_ports",
        "ports.hpp",
    ),
}


@pytest.mark.parametrize("name", SYSTEMS)
def test_example(space, monkeypatch, name):
    tools, preparation, build, program, header = SYSTEMS[name]
    require(*tools)
    shutil.copytree(REPOSITORY / f"examples/{name}_project", space.root, dirs_exist_ok=True)
    monkeypatch.setenv("CXX", shlex.join([str(DETHROW), "launch", "--root", str(space.root), "--", "g++"]))
    for step in (*preparation, build):
        space.run(*step.split())
    expected = ["session closed", "port 80", "session closed", "http: not a number"]
    assert space.run(program, "80", "http").stdout.splitlines() == expected
    objects = {path: path.stat().st_mtime_ns for path in space.root.rglob("*.o")}
    assert all("U __cxa_throw" not in space.run("nm", path).stdout for path in objects)
    space.run(*build.split())
    assert objects == {path: path.stat().st_mtime_ns for path in objects}
    space.write({header: "#error changed\n"})
    failed = space.run(*build.split(), status=None)
    assert "#error changed" in failed.stdout + failed.stderr
