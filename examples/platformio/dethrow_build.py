"""Puts dethrow in front of the compiler, for the project's own sources and for its libraries.

Copy it beside platformio.ini, and add `extra_scripts = post:dethrow_build.py` there.
"""

# SCons gives a script these names.
# ruff: noqa: F821

import os

Import("env", "projenv")

libraries = env.GetLibBuilders()
folders = [env.subst("$PROJECT_SRC_DIR"), env.subst("$PROJECT_INCLUDE_DIR"), *(each.path for each in libraries)]
launcher = [os.environ.get("DETHROW", "dethrow"), "launch"]
launcher += [f"--root={folder}" for folder in folders if os.path.isdir(folder)]

for environment in (projenv, *(each.env for each in libraries)):
    environment.Replace(DETHROW_LAUNCHER=[environment.Literal(word) for word in launcher])
    environment.Replace(CXXCOM="$DETHROW_LAUNCHER -- " + environment["CXXCOM"])
