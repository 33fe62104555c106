import shlex

import pytest
from dethrow.api import UsageError
from dethrow.project.compilers.commands import read_command
from dethrow.project.compilers.depfile import read_depfile, spell_depfile
from dethrow.project.compilers.flags import CompilerFlags, SearchFolder
from workspace import Workspace

NOTHING = CompilerFlags((), (), (), ())
CASES = {
    "gcc-only": ("-fconserve-stack -Werror -Wlogical-op -fno-exceptions -fno-rtti", NOTHING),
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
        CompilerFlags((), (), ("-mthumb",), ("-mthumb", "-mthumb-interwork", "--specs=nano.specs")),
    ),
}


@pytest.mark.parametrize(("words", "expected"), CASES.values(), ids=list(CASES))
def test_flags(words: str, expected: CompilerFlags) -> None:
    assert read_command(["g++", *shlex.split(words)], "/build").flags == expected


def test_launcher_is_not_the_compiler() -> None:
    assert read_command(["/usr/bin/ccache", "g++", "a.cpp", "-c"], "/").compiler == ("g++",)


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
