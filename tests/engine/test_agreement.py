"""An obligation whose premises fail is reported, unless another has made just the edits that it asked for."""

import pytest
from dethrow.diagnostics import Code
from dethrow.edits.emitter import COMMON, emitter
from dethrow.edits.model import Edit, Role
from dethrow.edits.rendering import Renderer
from dethrow.plan.agreement import agree
from dethrow.plan.model import Change, Findings, Need, Premise

WANTED = (Edit("a.cpp", 0, 1, Role.OWN, "first"), Edit("a.cpp", 2, 3, Role.OWN, "second"))
MADE = {
    "the-same": (WANTED, True),
    "only-the-first": (WANTED[:1], False),
    "other-text-in-the-same-place": ((WANTED[0]._replace(form="other"), WANTED[1]), False),
}


@pytest.mark.parametrize(("made", "is_met"), MADE.values(), ids=list(MADE))
def test_edits_of_another_obligation(made: tuple[Edit, ...], is_met: bool) -> None:
    refused = Need((Change(WANTED, (Premise("subject"),)),), Code("DT203", "warning", "differs", "").at("a.cpp"))
    findings = Findings(dict.fromkeys((refused, Need((Change(made),)))))
    findings.tally.note("subject", "objection")
    agreement = agree([findings], Renderer(lambda _: emitter(COMMON, ()), lambda _: b"a b"))
    assert agreement.unmet == ([] if is_met else [refused])
