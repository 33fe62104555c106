"""A use of a macro is written out only where that is right for every build, and helps."""

from pathlib import Path

import pytest
from dethrow import api

pytestmark = pytest.mark.usefixtures("run_cache")

PRELUDE = "struct Path { Path(const char*); ~Path(); }; void insist(bool, const Path&);\n"
INSIST = "#define INSIST(ok) insist(ok, __FILE__)\n"
USE = "inline void check(bool ok) { INSIST(ok); }\n"


def translate(folder: Path, files: dict[str, str]) -> tuple[str, list[str]]:
    (folder / "source").mkdir()
    for name, text in files.items():
        (folder / "source" / name).write_bytes(text.encode())
    report = api.translate([folder / "source"], folder / "out", api.Settings(jobs=1))
    return (folder / "out" / next(iter(files))).read_bytes().decode(), [each.code for each in report.diagnostics]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_header_is_expanded_for_all_its_units(line_end: str, tmp_path: Path) -> None:
    header = ("#pragma once\n\n" + PRELUDE + INSIST + USE.replace("(ok)", "(\nok)")).replace("\n", line_end)
    text, codes = translate(tmp_path, {"a.h": header, "a.cpp": '#include "a.h"\n', "b.cpp": '#include "a.h"\n'})
    assert codes == []
    assert "insist(ok, DETHROW_TEMPORARY_AS((Path), __FILE__))" in text
    assert text.count("\n") == header.count("\n")


def test_a_macro_that_other_flags_define_differently_stays(tmp_path: Path) -> None:
    switched = f"#if LEVEL > 2 && LEVEL < 5\n#define INSIST(ok)\n#else\n{INSIST}#endif\n"
    text, codes = translate(tmp_path, {"a.cpp": PRELUDE + switched + USE})
    assert USE in text
    assert codes == ["DT201"]


SWITCH = "#if LEVEL > 2 && LEVEL < 5\n"
CHOSEN = {
    "one-of-two-headers": SWITCH + '#include "missing.h"\n#else\n#include "loud.h"\n#endif\n',
    "redefined-by-an-optional-header": '#include "loud.h"\n' + SWITCH + '#include "outer.h"\n#endif\n',
    "computed-include": '#ifndef HEADER\n#define HEADER "loud.h"\n#endif\n#include HEADER\n',
    "a-default": f"#ifndef INSIST\n{INSIST}#endif\n",
}
HEADERS = {
    "loud.h": f"#ifndef LOUD_H\n#define LOUD_H\n{INSIST}#endif\n",
    "outer.h": '#include "quiet.h"\n',
    "quiet.h": "#undef INSIST\n#define INSIST(ok)\n",
}


@pytest.mark.parametrize("choice", CHOSEN.values(), ids=list(CHOSEN))
def test_a_macro_that_other_flags_would_replace_stays(choice: str, tmp_path: Path) -> None:
    text, codes = translate(tmp_path, {"a.cpp": PRELUDE + choice + USE} | HEADERS)
    assert USE in text
    assert codes == ["DT201"]


def test_conditions_that_cannot_replace_a_macro_do_not_count(tmp_path: Path) -> None:
    shared = f'#if LEVEL < 2 || LEVEL > 5\n#include "loud.h"\n{USE}#else\n#endif\n'
    text, codes = translate(tmp_path, {"a.cpp": PRELUDE + shared} | HEADERS)
    assert USE not in text
    assert codes == []


def test_units_that_define_it_differently_leave_it(tmp_path: Path) -> None:
    units = {"a.cpp": INSIST, "b.cpp": INSIST.replace("(ok, ", "(!ok, ")}
    files = {"a.h": PRELUDE + USE} | {name: text + '#include "a.h"\n' for name, text in units.items()}
    text, codes = translate(tmp_path, files)
    assert USE in text
    assert codes == ["DT201"]


def test_an_expansion_that_does_not_help_is_dropped(tmp_path: Path) -> None:
    rival = "void g(Path, const int&); template <class A, class B> void g(A&&, B&&); int number();\n"
    use = '#define RUN(x) x\nvoid f() { RUN(g({"a"}, number())); }\n'
    text, codes = translate(tmp_path, {"a.cpp": PRELUDE + rival + use})
    assert use in text
    assert codes == ["DT202"]
