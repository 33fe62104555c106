"""The output, as the compiler reads it without DETHROW_NATIVE, calls the overloads that the input calls."""

import re
from collections import Counter

from . import llvm

# Unwinding calls destructors and deallocation functions, and the translation leaves that to the runtime.
UNWINDING = re.compile(r"::~|operator delete")


def calls(functions):
    """How often each C++ function is called, and which of them the runtime calls on the program's behalf."""
    names = llvm.demangled(name for each in functions for name in (each.symbol, *each.callees))
    counts, by_runtime = Counter(), set()
    for function in functions:
        callees = [names[each] for each in function.callees if each.startswith("_Z")]
        counts.update(callees)
        if "dethrow" in names[function.symbol]:
            by_runtime.update(callees)
    return counts, by_runtime


def test_no_call_finds_another_overload(trial):
    trial.translate(trial.tree, trial.out)
    before, _ = calls(llvm.functions_of(*trial.native_command()))
    after, by_runtime = calls(llvm.functions_of(*trial.translated_command()))
    lost = [name for name in before - after if name not in by_runtime and not UNWINDING.search(name)]
    assert lost == []
