"""The fuzzer itself: a fault that it cannot see would pass for a correct translation."""

import sys
from pathlib import Path

import pytest

from .campaign import Trial, judge_all
from .grammar.model import FAMILIES
from .program import Program, generate
from .shrink import shrink
from .tools import Setup
from .traces import Trace
from .tree import parse
from .verdicts import Verdict

TRACES = {
    "balanced": ("run a\n+1.1 Item\n-1.1 Item", []),
    "static-dies-at-exit": ("run a\n+1.1 Item\nrun exit\n-1.1 Item", []),
    "lost": ("run a\n+1.1 Item\nrun b", ["run a"]),
    "destroyed-twice": ("run a\n+1.1 Item\n-1.1 Item\nrun b\n-1.1 Item", ["run b"]),
}


@pytest.mark.parametrize(("output", "runs"), TRACES.values(), ids=list(TRACES))
def test_unbalanced_runs(output: str, runs: list[str]) -> None:
    assert list(Trace.of(output).unbalanced()) == runs


def test_a_seed_decides_its_program() -> None:
    assert generate(5).source() == generate(5).source() != generate(6).source()


@pytest.mark.parametrize("family", FAMILIES)
def test_leaving_a_family_out_changes_the_programs(family: str) -> None:
    assert any(generate(seed).source() != generate(seed, frozenset({family})).source() for seed in range(200))


@pytest.mark.parametrize(("family", "word"), [("try", "try"), ("new", "new "), ("casts", "dynamic_cast")])
def test_a_family_left_out_never_occurs(family: str, word: str) -> None:
    without = frozenset({family, "terminate"})
    assert not [seed for seed in range(100) if word in generate(seed, without).tree.text()]


def test_shrinking_keeps_the_fault_and_little_else() -> None:
    tree = next(tree for seed in range(100) if "goto" in (tree := generate(seed).tree).text())
    small = shrink(tree, lambda candidate: "goto" in candidate.text(), seconds=60).text()
    assert "goto" in small
    assert len(small) < len(tree.text()) / 10


# Stands in for dethrow: it copies each file, and misbehaves as the words in the file ask.
STAND_IN = """
import pathlib, sys
if sys.argv[1] == "translate":
    out = pathlib.Path(sys.argv[4])
    out.mkdir()
    for file in sorted(pathlib.Path(sys.argv[2]).iterdir()):
        text = file.read_text()
        if "WARN" in text:
            print(f"{file}:1:1: warning: doubtful [DT1]", file=sys.stderr)
        if "REFUSE" in text:
            sys.exit(f"{file}:1:1: error: impossible [DT2]")
        if "CRASH" in text:
            sys.exit("Traceback")
        (out / file.name).write_text(text.replace("CHANGE", "changed").replace("BREAK", '"'))
"""
VERDICTS = {
    "nothing": Verdict.SAME,
    "WARN": Verdict.SAME_WARNED,
    "WARN CHANGE": Verdict.WARNED,
    "CHANGE": Verdict.SILENT,
    "REFUSE": Verdict.REFUSED,
    "CRASH": Verdict.REFUSED,
    "BREAK": Verdict.NO_BUILD,
    "+1.1 CHANGE": Verdict.ORACLE_WRONG,
}


def test_each_program_of_a_batch_gets_its_own_verdict(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "stand_in.py").write_text(STAND_IN)
    monkeypatch.setenv("DETHROW", f"'{sys.executable}' '{tmp_path / 'stand_in.py'}'")
    trials = [
        Trial(Program(seed, 11, parse(f'void start() {{ note("{words}"); }}\n')), Setup("odf", "g++", "-O0"))
        for seed, words in enumerate(VERDICTS)
    ]
    assert [outcome.verdict for _, outcome in judge_all(trials, jobs=1)] == list(VERDICTS.values())
