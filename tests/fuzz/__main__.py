"""Generate random C++ programs, translate them, and compare each with its native build."""

import argparse
import os
import re
import shutil
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain, zip_longest
from pathlib import Path

from .campaign import Trial, judge_all, save, screen, setup_for, shrunk
from .grammar.model import FAMILIES
from .program import generate
from .tools import DIALECTS, dethrow
from .verdicts import Outcome, Verdict


def natural(text: str) -> int:
    if int(text) < 0:
        raise argparse.ArgumentTypeError("must not be negative")
    return int(text)


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    add = parser.add_argument
    add("--count", type=natural, default=24, help="how many programs (default: %(default)s)")
    add("--seed", type=natural, default=0, help="the first seed; the others follow it (default: %(default)s)")
    add("--jobs", type=natural, default=0, help="builds at a time (default: one for each core)")
    add("--compiler", help="default: g++ and clang++-19, by seed")
    add("--flags", help="as in --flags=-O2 (default: -O0, -O2, and -O1 with sanitizers, by seed)")
    add("--dialect", choices=DIALECTS, help="default: both, by seed")
    add("--classic", action="store_true", help="translate with --classic")
    add("--bundle", type=int, choices=range(2, 51), metavar="N", help="first screen N programs in one executable")
    add("--without", action="append", default=[], choices=FAMILIES, metavar="NAME", help=", ".join(FAMILIES))
    add("--out", type=Path, default=Path("build/fuzz"), help="where cases are written (default: %(default)s)")
    add("--no-shrink", action="store_true", help="write failures as they were generated")
    add("--shrink-count", type=natural, default=4, help="the most failures to shrink (default: %(default)s)")
    add("--shrink-seconds", type=natural, default=120, help="for each failure (default: %(default)s)")
    add("--native-only", action="store_true", help="check the programs themselves, without dethrow")
    add("--print", action="store_true", help="print the first seed's program and stop")
    return parser


def summary(outcomes: list[Outcome]) -> str:
    counts = Counter(outcome.verdict for outcome in outcomes)
    codes = Counter(
        code for each in outcomes for code in set(re.findall(r"\[(\w+)\]$", "\n".join(each.warnings), re.M))
    )
    by_code = ", ".join(f"{code} {count}" for code, count in codes.most_common())
    warned = f"{sum(bool(outcome.warnings) for outcome in outcomes)} drew a warning" + f" ({by_code})" * bool(by_code)
    return f"{len(outcomes)} programs: {', '.join(f'{counts[each]} {each.value}' for each in Verdict)}; {warned}"


def varied(failures: list[tuple[Trial, Outcome]]) -> list[tuple[Trial, Outcome]]:
    """One failure of each symptom before a second of any."""
    symptoms = dict.fromkeys(outcome.symptom() for _, outcome in failures)
    groups = [[failure for failure in failures if failure[1].symptom() == symptom] for symptom in symptoms]
    return list(filter(None, chain.from_iterable(zip_longest(*groups))))


def main() -> int:
    parser = command_line()
    options = parser.parse_args()
    without, jobs = frozenset(options.without), options.jobs or os.cpu_count() or 1
    if options.print:
        print(generate(options.seed, without).source(), end="")
        return 0
    trials = [
        Trial(
            generate(seed, without),
            replace(setup_for(seed, options.dialect, options.compiler, options.flags), classic=options.classic),
            options.native_only,
        )
        for seed in range(options.seed, options.seed + options.count)
    ]
    for tool in {trial.setup.compiler for trial in trials} | (set() if options.native_only else {dethrow()[0]}):
        if not shutil.which(tool):
            parser.error(f"{tool} is not installed")
    results = []
    is_screened = options.bundle and not options.native_only
    for trial, outcome in screen(trials, jobs, options.bundle) if is_screened else judge_all(trials, jobs):
        results.append((trial, outcome))
        detail = outcome.detail or next(iter(outcome.warnings), "")
        print(f"seed {trial.program.seed}: {outcome.verdict.value}{': ' * bool(detail)}{detail[:300]}", flush=True)
        if outcome.verdict is not Verdict.SAME:
            save(trial, outcome, options.out / trial.program.name)
    print(summary([outcome for _, outcome in results]), flush=True)
    failures = [(trial, outcome) for trial, outcome in results if trial.fails(outcome)]
    chosen = [] if options.no_shrink else varied(failures)[: options.shrink_count]
    with ThreadPoolExecutor(jobs) as pool:
        for trial, outcome in pool.map(lambda failure: shrunk(failure[0], failure[1], options.shrink_seconds), chosen):
            path = options.out / f"{trial.program.name}_small"
            save(trial, outcome, path)
            print(f"shrunk: {path}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
