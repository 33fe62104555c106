"""Imports the module that pybind11.cpp builds, from the path in the first argument, and makes it fail."""

import sys
from importlib.machinery import ExtensionFileLoader
from importlib.util import module_from_spec, spec_from_loader

bank = module_from_spec(spec_from_loader("bank", ExtensionFileLoader("bank", sys.argv[1])))
TEXT = "a text that is too long for a small string"
CALLS = {
    "good": lambda: bank.Account(TEXT, 1).owner,
    "registered": lambda: bank.Account(TEXT, -1),
    "standard": lambda: bank.pick([TEXT], 1),
    "no overload": lambda: bank.pick([TEXT, 2], 0),
    "unknown": bank.throw_int,
    "cast": lambda: bank.as_int(TEXT),
    "callback raises": lambda: bank.apply(int, TEXT),
    "callback returns text": lambda: bank.apply(str, TEXT),
    "absorbed": lambda: bank.absorb(lambda: {}[TEXT]),
    "passed on": lambda: bank.absorb(lambda: bank.Account(TEXT, -1)),
}


def scenarios():
    for name, call in CALLS.items():
        try:
            print(name, call(), flush=True)
        except Exception as error:
            print(name, type(error).__name__, error, flush=True)
    print("references", sys.getrefcount(TEXT), flush=True)


bank.main(scenarios)
