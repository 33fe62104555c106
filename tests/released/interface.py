"""Describes the installed version's Python API and command line as plain data."""

import inspect
from dataclasses import is_dataclass

from dethrow import api, cli


def _parameters(callable_):
    return [
        each.name + ("" if each.default is each.empty else "=") + ("*" if each.kind is each.KEYWORD_ONLY else "")
        for each in inspect.signature(callable_).parameters.values()
    ]


def signatures():
    """The parameters of each function and record. `=` marks one with a default, and `*` one that needs its keyword."""
    public = {name: getattr(api, name) for name in api.__all__}
    return {name: _parameters(each) for name, each in public.items() if inspect.isfunction(each) or is_dataclass(each)}


def members():
    classes = {name: each for name in api.__all__ if inspect.isclass(each := getattr(api, name))}
    return {name: [member for member in dir(each) if member[0] != "_"] for name, each in classes.items()}


def options():
    return {
        name: sorted(word for each in command.params for word in (*each.opts, *each.secondary_opts) if word[0] == "-")
        for name, command in cli.main.commands.items()
    }
