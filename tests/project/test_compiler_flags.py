import re
import shlex

import pytest
from dethrow.api import UsageError
from dethrow.project.compilers.commands import read_command
from dethrow.project.compilers.depfile import read_depfile, spell_depfile
from dethrow.project.compilers.flags import CompilerFlags, SearchFolder
from workspace import Workspace, require

NOTHING = CompilerFlags((), (), (), ())
CASES = {
    "messages": ("-fdiagnostics-color -g3 -Werror -Wlogical-op -fno-exceptions -fno-rtti", NOTHING),
    "files": ("-c a.cpp -o a.o -MD -MF a.d -MT a.o", NOTHING),
    "value-is-not-a-flag": ("-Xlinker -Ifoo -mllvm -O3", NOTHING),
    "macros": ("-DA=1 -D 'B=x y' -UC -Wp,-DD", CompilerFlags((), ("-DA=1", "-DB=x y", "-UC", "-DD"), (), ())),
    "search-order": (
        "-isystem /s -I i -iquote/q",
        CompilerFlags(
            (SearchFolder("-iquote", "/q"), SearchFolder("-I", "/build/i"), SearchFolder("-isystem", "/s")), (), (), ()
        ),
    ),
    "machine": (
        "-mthumb -mthumb-interwork --specs=nano.specs",
        CompilerFlags(
            (), (), ("-mthumb",), ("-mthumb", "-mthumb-interwork", "--specs=nano.specs"), (("-mthumb-interwork",),)
        ),
    ),
    "never-dropped": ("-fnovel --novel", CompilerFlags((), (), (), ("-fnovel", "--novel"), (("-fnovel",),))),
    "module-map-before-the-build": ("@a.cpp.o.modmap", NOTHING),
}


@pytest.mark.parametrize(("words", "expected"), CASES.values(), ids=list(CASES))
def test_flags(words: str, expected: CompilerFlags) -> None:
    assert read_command(["g++", *shlex.split(words)], "/build").flags == expected


SPELLINGS = {
    "-DX": ["--define-macro=X", "--define-macro X", "-Xpreprocessor -DX", "-Wp,-D,X", "-Xclang -D -Xclang X"],
    "-include h.h": ["--include=h.h", "--include h.h", "-Wp,-include,h.h", "-Xclang -include -Xclang h.h"],
    "-Iinc": ["--include-directory=inc", "-iprefix ./ -iwithprefixbefore inc", "-Wp,-Iinc"],
    "-isystem inc": ["-isysteminc", "-cxx-isystem inc"],
    "-idirafter inc": ["--include-directory-after inc", "-iprefix i -iwithprefix nc"],
    "-I/root/inc": ["--sysroot=/root -I=/inc", "--sysroot /root '-I$SYSROOT/inc'"],
    "-iquote a -Ib": ["-Ia -I- -Ib"],
    "-DA -UA": ["-Wp,-UA -DA"],
}


@pytest.mark.parametrize(("usual", "other"), [(usual, each) for usual, all in SPELLINGS.items() for each in all])
def test_spellings(usual, other):
    one, two = (read_command(["g++", *shlex.split(words)], "/build").flags for words in (usual, other))
    assert (one.search, one.preprocessor) == (two.search, two.preprocessor)


def test_folders_from_the_environment_come_last(monkeypatch):
    monkeypatch.setenv("CPATH", "/c:")
    monkeypatch.setenv("CPLUS_INCLUDE_PATH", "/plus")
    search = read_command(["g++", "-isystem/s", "-I/i"], "/build").flags.search
    assert [folder.path for folder in search] == ["/i", "/c", "/build", "/s", "/plus"]


def test_unknown_flag_reaches_the_parse_or_is_reported(space):
    require("g++", "clang++-19")
    space.write({"src/a.cpp": "struct __declspec(novtable) S {};\n", "gcc/a.cpp": "int x;\n"})
    space.translate("--compiler", "clang++-19", "--", "-fdeclspec")
    said = space.dethrow("check", "gcc", "--compiler", "g++", "--", "-fconserve-stack", "-fimplicit-constexpr").stderr
    assert re.findall(r"know (\S+),.*DT015", said) == ["-fimplicit-constexpr"]


@pytest.mark.parametrize("wrapper", ["env A=1 /usr/bin/g++-12", "zig c++", "./cxx"])
def test_wrapper_is_part_of_the_compiler(wrapper):
    assert read_command([*wrapper.split(), "a.cpp", "-c"], "/").compiler == tuple(wrapper.split())


@pytest.mark.parametrize(
    "launcher", ["/usr/bin/ccache", "dethrow launch --root . -- ccache", "dethrow launch --root ."]
)
def test_launcher_is_not_the_compiler(launcher: str) -> None:
    assert read_command([*launcher.split(), "g++", "a.cpp", "-c"], "/").compiler == ("g++",)


def test_response_files_nest(space: Workspace) -> None:
    space.write({"outer.rsp": "\ufeff-DA\r\n@inner.rsp", "inner.rsp": '"-DB=x y"'})
    assert read_command(["g++", "@outer.rsp"], str(space.root)).flags.preprocessor == ("-DA", "-DB=x y")


def test_response_file_that_includes_itself(space: Workspace) -> None:
    space.write({"loop.rsp": "@loop.rsp"})
    with pytest.raises(UsageError, match="includes itself"):
        read_command(["g++", "@loop.rsp"], str(space.root))


def test_depfile_keeps_awkward_names() -> None:
    paths = ["/a b/é.cpp", "/cost$/#1.h", "/c:d.h"]
    assert read_depfile(spell_depfile("a\\ b.o", paths, with_phony_rules=True)) == ("a\\ b.o", paths)
