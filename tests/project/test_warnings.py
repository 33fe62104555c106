"""Silencing, the baseline, and the forms in which warnings are shown."""

import json
import re

import pytest
from dethrow import api

LIBRARY = {"system/lib.h": "struct Held { ~Held(); };\nvoid risky();\ninline void foreign() { Held held; risky(); }\n"}
USER = "#include <lib.h>\nvoid use() { foreign(); }\nvoid risky() { throw 1; }\n"
FLAGS = ("--", "-isystem", "system")
CODE = "DT209"


def check(space, *options, status=0):
    return space.dethrow("check", "src", *options, *FLAGS, status=status).stderr


@pytest.fixture
def warned(space):
    """A project with one warning, in system/lib.h."""
    space.write(LIBRARY | {"src/a.cpp": USER})
    return space


SILENCERS = {
    "code": ("--ignore dt209", 'ignore = ["dt209"]', True),
    "codes": ("--ignore DT202,DT209", 'ignore = ["DT202", "DT209"]', True),
    "other-code": ("--ignore DT202", 'ignore = ["DT202"]', False),
    "folder": ("--ignore-path system", 'ignore-paths = ["system/"]', True),
    "wildcard": ("--ignore-path */lib.?", 'ignore-paths = ["sys*.h"]', True),
    "code-in-folder": ("--ignore DT209:system", 'ignore = ["DT209:system"]', True),
    "code-elsewhere": ("--ignore DT209:src", 'ignore = ["DT209:sys"]', False),
}


@pytest.mark.parametrize(("options", "setting", "is_silenced"), SILENCERS.values(), ids=list(SILENCERS))
def test_silencing(warned, options, setting, is_silenced):
    said = check(warned, *options.split())
    assert (CODE not in said, "1 silenced" in said) == (is_silenced, is_silenced)
    warned.write({"dethrow.toml": f"\ufeff# Ours\r\n{setting}\r\n"})
    assert check(warned).split("dethrow:")[0] == said.split("dethrow:")[0]


COMMENTS = {
    "// dethrow: ignore DT209": True,
    "/* Why. Dethrow: ignore dt202, dt209 */\r": True,
    "// dethrow: ignore DT202": False,
    'const char* text = "// dethrow: ignore DT209";': False,
    "\n// dethrow: ignore DT209": False,
}


@pytest.mark.parametrize(("comment", "is_silenced"), COMMENTS.items())
def test_comment(warned, comment, is_silenced):
    warned.write({"system/lib.h": f"{LIBRARY['system/lib.h'].rstrip()} {comment}\n"})
    assert (CODE not in check(warned)) == is_silenced


def test_errors_cannot_be_silenced(space):
    space.write({"src/a.cpp": "int x = absent; // dethrow: ignore DT001\n"})
    assert "[DT001]" in check(space, "--ignore", "DT001", "--ignore-path", "src", status=1)


def test_unknown_code_is_named(warned):
    assert "no diagnostic code `DT999`" in check(warned, "--ignore", "DT999", status=2)
    warned.write({"dethrow.toml": 'ignore = ["209"]'})
    assert "dethrow.toml: there is no diagnostic code `209`" in check(warned, status=2)


@pytest.mark.parametrize("encoding", ["utf-16", "latin-1"])
def test_settings_in_another_encoding(warned, encoding):
    warned.write({"dethrow.toml": "# café\n".encode(encoding)})
    assert "dethrow.toml: line 1 is not UTF-8" in check(warned, status=2)


def test_warnings_as_errors_write_nothing(warned):
    assert re.search(rf"error: .*\[{CODE}\]", warned.translate("--warnings-as-errors", *FLAGS, status=1))
    assert not (warned / "out").exists()


def test_baseline_accepts_only_todays(warned):
    warned.write({"dethrow.toml": 'baseline = "accepted.json"\nwarnings-as-errors = true\n'})
    assert "there is no baseline" in check(warned, status=2)
    check(warned, "--update-baseline")
    saved = (warned / "accepted.json").read_text()
    warned.write({"accepted.json": "\ufeff" + saved.replace("\n", "\r\n").replace("DT", "dt")})
    warned.write({"system/lib.h": "\r\n\r\n" + LIBRARY["system/lib.h"].replace("\n", "\r\n")})
    assert "1 silenced" in check(warned)

    warned.write({"system/new.h": "inline void other() { Held held; risky(); }\n"})
    warned.write({"src/a.cpp": USER + "#include <new.h>\nvoid more() { other(); }\n"})
    assert re.findall(r"(\w+\.h):.*error", check(warned, status=1)) == ["new.h"]


@pytest.mark.parametrize("content", ["", "[]", '{"format": 1}', '{"format": 1, "warnings": [1]}', "[" * 100_000])
def test_damaged_baseline(warned, content):
    warned.write({"b.json": content})
    assert "b.json is damaged" in check(warned, "--baseline", "b.json", status=2)


def test_baseline_does_not_replace_another_file(warned):
    assert "is not a baseline" in check(warned, "--baseline", "src/a.cpp", "--update-baseline", status=2)
    assert (warned / "src/a.cpp").read_text() == USER


@pytest.mark.full_matrix
def test_header_warning_appears_once_in_a_build(warned):
    warned.write({"src/b.cpp": USER})

    def build(*names):
        command = ("launch", "c++", "-isystem", "system", "-c")
        return [warned.dethrow(*command, f"src/{name}.cpp").stderr.count(CODE) for name in names]

    assert build("a", "b") == build("a", "b") == [1, 0]
    for name in ("a.o", "b.o"):
        (warned / name).unlink()
    assert build("b", "a") == [1, 0]


def test_sarif(warned):
    (run,) = json.loads(warned.dethrow("check", "src", "--format", "sarif", *FLAGS).stdout)["runs"]
    (result,) = run["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (result["level"], run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"]) == ("warning", CODE)
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("system/lib.h", 3)


def test_explain(space):
    page = space.dethrow("explain", "dt202").stdout
    assert page.startswith("DT202: ")
    assert "```cpp" in page
    assert "DT203:" not in page
    assert "What to do: Generate it again." in api.explain("DT002")
    assert "DT301: " in space.dethrow("explain").stdout
