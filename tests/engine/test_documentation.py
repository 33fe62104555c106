"""The docs explain all that a user can meet in dethrow's messages and output."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]


def find(pattern: str, *globs: str) -> list[str]:
    paths = [path for glob in globs for path in ROOT.glob(glob)]
    found = [match for path in paths for match in re.findall(pattern, path.read_text(), re.M)]
    assert found
    return found


def defined_codes() -> list[str]:
    return find(r'\bCode\(\s*"(\w+)"', "translator/**/*.py")


def test_each_code_has_one_meaning() -> None:
    assert [code for code, count in Counter(defined_codes()).items() if count > 1] == []


def test_each_code_has_a_heading_or_a_table_row_of_its_own() -> None:
    assert set(find(r"^(?:#+|\|) `?(DT\d{3})\b", "docs/*.md")) == set(defined_codes())


def written_macros() -> set[str]:
    switches = find(r"\bDETHROW_PROGRAM_REPLACES_\w+", "runtime/**/*.h*")
    return {*find(r"\bDETHROW_[A-Z_]*[A-Z]\b", "templates/*/*.j2"), *switches}


def test_each_macro_that_is_written_is_described() -> None:
    assert written_macros() - set(find(r"\bDETHROW_\w+", "docs/macros.md")) == set()


def test_few_macros_are_written_and_none_that_is_retired() -> None:
    assert len(written_macros()) <= 70
    assert written_macros().isdisjoint(find(r"^#define (\w+)", "runtime/dethrow/macros/retired.hpp"))


def test_links_lead_to_files() -> None:
    links = [(page, target) for page in PAGES for target in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text())]
    assert links
    assert [(page.name, target) for page, target in links if not (page.parent / target).exists()] == []


def test_each_common_form_has_one_meaning() -> None:
    assert [
        name for name, count in Counter(find(r"{% macro (\w+)", "templates/common/*.j2")).items() if count > 1
    ] == []
