"""An audit cannot catch a wrong premise, so the plan is held against what Clang does.

A share of the programs is checked, or with --full-matrix all. One translation, which guards everything, serves all
four checks.
"""

import re
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from comparison import Trial
from dethrow import engine
from dethrow.analysis import listing
from dethrow.frontend import library
from dethrow.project.running import workers
from dethrow.rules.driver import Driver
from matrix import CLANG, Configuration, rarely, turn_of

from . import llvm

pytestmark = pytest.mark.usefixtures("run_cache")

TESTS = Path(__file__).parent.parent
CASES, DRIVERS = sorted(TESTS.glob("cases/*/*.cpp")), sorted(TESTS.glob("libraries/*.cpp"))
USUAL = [*(each for each in CASES if turn_of(each) % 16 == 0), TESTS / "libraries/utfcpp.cpp"]
# Unwinding calls destructors and deallocation functions, and the translation leaves that to the runtime.
UNWINDING = re.compile(r"::~|operator delete")
# The calls that are meant to go.
REPLACED = {
    "awkward_contexts": "^decltype.*dynamic_cast",  # The keyword is part of this function's symbol.
    "jumps_in_odd_functions": "unhandled_exception",  # DT208 says so.
    "legacy_specifications": "std::|__gnu_cxx::",  # It is C++98, and is built with C++11's library.
    "parts_that_tell_where_they_threw": r"^Loud::Loud\(int\)",  # A default moves into a lambda, which is emitted once.
    "spdlog": r"^std::runtime_error::what",  # On a temporary Clang calls it directly, and on a guarded one virtually.
    **dict.fromkeys(
        ("asio", "call_once_retries_and_unlocks", "library_features", "promise_carries_exception"), "^__gthread_"
    ),
}


def row(program):
    return (pytest.param if program in USUAL else rarely)(program, id=f"{program.parent.name}/{program.stem}")


@pytest.fixture
def analysed(monkeypatch):
    """Fills with the symbols of the functions that a translation analyses."""
    symbols, finish, list_lambda = set(), Driver.finish, listing._Body._lambda
    mangling = library.clang.Cursor_getMangling
    mangling.restype = library.String

    def note(function, cursor):
        if not function.is_template and not (function.owner and function.owner.is_dependent):
            symbols.add(library.text_of(mangling(cursor)))

    def note_and_finish(driver):
        for each in driver.analysed:
            note(each.function, each.cursor)
        finish(driver)

    def note_and_list(body, closure):
        for each in closure.type.record.methods if closure.type.record else ():
            if each.name == "operator()":
                note(each, each.cursor)
        return list_lambda(body, closure)

    def analyse_here(units, style, *_):
        return [(unit, engine.analyse(unit, style)) for unit in units]

    monkeypatch.setattr(Driver, "finish", note_and_finish)
    monkeypatch.setattr(listing._Body, "_lambda", note_and_list)
    monkeypatch.setattr(workers, "analyse_all", analyse_here)
    return symbols


def never_analysed(native, analysed):
    # The other symbols are main, C functions and the initializers of globals, whose names Clang makes up.
    needed = llvm.demangled(each.symbol for each in native if each.has_cleanup and each.symbol.startswith("_Z"))
    return sorted(set(needed.values()) - set(llvm.demangled(analysed).values()))


def copies_of(functions):
    """A default argument is emitted for each call, but only once if it is in a lambda. So that counts for each call."""
    callers, known = defaultdict(list), {}
    for function in functions:
        for callee in function.callees:
            callers[callee].append(function)

    def copies(function):
        if function.is_of_closure and function.symbol not in known:
            known[function.symbol] = 1  # For a lambda that calls itself.
            known[function.symbol] = max(sum(map(copies, callers[function.symbol])), 1)
        return known.get(function.symbol, 1)

    return copies


def calls(functions):
    """How often each C++ function is called, and which of them the runtime calls on the program's behalf."""
    names = llvm.demangled(name for each in functions for name in (each.symbol, *each.callees))
    lasting = names | {each.symbol: each.lasting_name for each in functions if each.lasting_name}
    copies = copies_of(functions)
    counts, by_runtime = Counter(), set()
    for function in functions:
        callees = [lasting[each] for each in function.callees if each.startswith("_Z")]
        counts.update({name: count * copies(function) for name, count in Counter(callees).items()})
        if "dethrow" in names[function.symbol]:
            by_runtime.update(callees)
    return counts, by_runtime


def no_longer_called(native, translated):
    (before, _), (after, by_runtime) = calls(native), calls(translated)
    return [name for name in before - after if name not in by_runtime and not UNWINDING.search(name)]


@pytest.mark.parametrize("program", [row(each) for each in (*CASES, *DRIVERS)])
def test_premises(program, analysed, tmp_path, monkeypatch):
    monkeypatch.setenv("DETHROW_GUARD_EVERYTHING", "1")
    monkeypatch.setenv("SWEEP_POINTS", "100")
    trial = Trial(program, Configuration("odf", CLANG, "O0"), tmp_path)
    behaviour = trial.assert_same_behaviour()
    # A case has no allocator to fail: it throws from points of its own.
    assert program in CASES or any(line.startswith("sweep of all scenarios") for line in behaviour)
    native, translated = (llvm.functions_of(*each) for each in (trial.native_command(), trial.translated_command()))
    assert never_analysed(native, analysed) == []
    lost = no_longer_called(native, translated)
    assert [name for name in lost if not re.search(REPLACED.get(program.stem, "^$"), name)] == []
