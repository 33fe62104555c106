"""The released Python API, commands and options are all still there."""

import json
from pathlib import Path

import pytest

from . import interface

RELEASED = json.loads((Path(__file__).parent / "interface.json").read_text())


@pytest.mark.parametrize("name", RELEASED["signatures"])
def test_released_calls_still_bind(name):
    released, current = RELEASED["signatures"][name], interface.signatures()[name]
    assert current[: len(released)] == released
    assert [each for each in current[len(released) :] if "=" not in each] == []


@pytest.mark.parametrize("name", RELEASED["members"])
def test_class_keeps_its_members(name):
    assert set(RELEASED["members"][name]) <= set(interface.members()[name])


@pytest.mark.parametrize("command", RELEASED["options"])
def test_command_keeps_its_options(command):
    assert set(RELEASED["options"][command]) <= set(interface.options()[command])
