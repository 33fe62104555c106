"""A user's NAME.j2 overrides the form of that name."""

import re

import pytest
from workspace import CAUGHT, REPOSITORY


def test_example_of_the_docs_as_windows_saves_it(space):
    (body,) = re.findall(r"printf '(.*)' > my_templates", (REPOSITORY / "docs/command-line.md").read_text())
    space.write_program()
    space.write({"src/fail.h": "#define log_throw(file, line) puts(file)\ninline void fail() { throw 7; }\n"})
    space.write({"mine/odf/throw.j2": f"\ufeff{body}\r\n"})
    space.translate("--templates", "mine")
    assert space.build_and_run() == f"src/fail.h\n{CAUGHT}"


MISTAKES = {
    "syntax": (b"\n{% if", "throw.j2:2: "),
    "variable": (b"{{ nope }}", "'nope' is undefined (this template's variables: operand)"),
    "encoding": (b"/* caf\xe9 */", "can't decode"),
}


@pytest.mark.parametrize(("text", "complaint"), MISTAKES.values(), ids=list(MISTAKES))
def test_mistake_is_named(space, text, complaint):
    space.write_program()
    space.write({"mine/throw.j2": text})
    assert complaint in space.translate("--templates", "mine", status=2)
