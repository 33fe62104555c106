"""Programs of two units, of kinds in which the generator has found faults."""

import pytest

from .campaign import Trial, judge_all
from .files import in_unit
from .program import Program
from .tools import Setup
from .tree import parse
from .verdicts import Outcome, Verdict

pytestmark = pytest.mark.usefixtures("run_cache")

# The header's text, the other unit's, and what the main one sweeps.
PROGRAMS = {
    "parameter-of-a-constructor-whose-base-throws": (
        "struct Job : Item { Job(int, Text name); };",
        "Job::Job(int, Text name) { use(name); }",
        "Job job(1, Text(2));",
    ),
    "array-of-a-class-whose-first-default-throws-in-another-unit": (
        "struct Job { Text first = Text(4); Job(); };",
        "Job::Job() {}",
        "Job jobs[2];",
    ),
    "array-of-a-class-whose-first-member-cannot-tell": (
        "struct Odd : Item { Odd(int n = step(1)) : Item(n) {} };\nstruct Job { Odd first; Job(); };",
        "Job::Job() {}",
        "Job jobs[2];",
    ),
    "constructors-that-only-one-unit-inherits": (
        "template <class T> struct Job : Item { using Item::Item; T extra; };",
        "template struct Job<Text>;",
        "Job<Text> job(1); use(job);",
    ),
}


@pytest.mark.parametrize(("header", "other", "swept"), PROGRAMS.values(), ids=list(PROGRAMS))
def test_same_without_a_warning(header: str, other: str, swept: str) -> None:
    start = f'void start() {{ sweep("all", [] {{ {swept} }}); }}\n'
    text = f"{header}\n" + in_unit("other", f"{other}\n") + in_unit("main", start)
    ((_, outcome),) = judge_all([Trial(Program(0, 17, parse(text)), Setup("odf", "g++", "-O0"))], jobs=1)
    assert outcome == Outcome(Verdict.SAME)
