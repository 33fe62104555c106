"""Each function to which Clang gives a cleanup was analysed."""

import pytest
from dethrow import engine
from dethrow.frontend import library
from dethrow.project.running import workers
from dethrow.rules.driver import Driver

from . import llvm


@pytest.fixture
def analysed(monkeypatch):
    """Fills with the symbols of the functions that a translation analyses."""
    symbols, finish = set(), Driver.finish
    mangling = library.clang.Cursor_getMangling
    mangling.restype = library.String

    def note_and_finish(driver):
        for each in driver.analysed:
            owner = each.function.owner
            if not each.function.is_template and not (owner and owner.is_dependent):
                symbols.add(library.text_of(mangling(each.cursor)))
        finish(driver)

    def analyse_here(units, style, *_):
        return [(unit, engine.analyse(unit, style)) for unit in units]

    monkeypatch.setattr(Driver, "finish", note_and_finish)
    monkeypatch.setattr(workers, "analyse_all", analyse_here)
    return symbols


def test_functions_with_cleanups_were_analysed(trial, analysed):
    trial.translate(trial.tree, trial.out)
    # The other symbols are main, C functions and the initializers of globals, whose names Clang makes up.
    functions = llvm.functions_of(*trial.native_command())
    needed = llvm.demangled(each.symbol for each in functions if each.has_cleanup and each.symbol.startswith("_Z"))
    assert sorted(set(needed.values()) - set(llvm.demangled(analysed).values())) == []
