"""The examples for Meson and Autotools build, rest, and follow a change."""

import re
import shlex
import shutil

import pytest
from matrix import rarely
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
AS_SHARED_LIBRARY = {
    "AC_PROG_RANLIB": "LT_INIT([disable-static])",
    "noinst_LIBRARIES": "lib_LTLIBRARIES",
    "libports.a": "libports.la",
    "libports_a": "libports_la",
}


@pytest.mark.parametrize(("name", "uses_libtool"), [("meson", False), ("autotools", False), rarely("autotools", True)])
def test_example(space, monkeypatch, name, uses_libtool):
    tools, preparation, build, program, header = SYSTEMS[name]
    require(*tools)
    shutil.copytree(REPOSITORY / f"examples/{name}_project", space.root, dirs_exist_ok=True)
    for path in (space / "configure.ac", space / "Makefile.am") if uses_libtool else ():
        path.write_text(re.sub("|".join(AS_SHARED_LIBRARY), lambda old: AS_SHARED_LIBRARY[old[0]], path.read_text()))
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
