"""A second parse, with the switches of the inactive branches flipped. Its edits must suit the user's own flags too."""

import re
from collections.abc import Iterator
from functools import cache

from ..edits.model import Edit, Form, Role
from ..rules.site import Workspace
from ..syntax.source import CONDITIONALS, Source
from .inactive import branches_with_code
from .model import Findings, Need, Objects

_SWITCH = re.compile(rb"(?:!|defined|[()\s])*([A-Za-z]\w*)[)\s]*")
_ENDS_A_DECLARATOR = (b";", b"=", b",", b")", b"{", b"[", b"(")


def other_switches(workspace: Workspace) -> list[str]:
    """Flags that flip the macros on which inactive code depends, where only a command line can set them."""
    flags = set()
    for _, _, conditions in branches_with_code(workspace, workspace.findings.tree_files):
        tested = next((each for each in conditions if each.operands), None)
        switch = _SWITCH.fullmatch(b" ".join(token.text for token in tested.operands)) if tested else None
        if switch and not workspace.program.macros.find(switch[1]):
            flags.add(("-U" if workspace.program.defines(switch[1]) else "-D") + switch[1].decode())
    return sorted(flags)


def yield_to(own: Findings, switched: Workspace) -> None:
    """Where an expression makes other objects with the switches flipped, the user's own flags decide."""
    theirs = switched.findings
    differing = set()
    for subject in [each for each in theirs.tally.meanings if isinstance(each, Objects)]:
        if (
            own.tally.meanings.get(subject, theirs.tally.meanings[subject]).keys()
            != theirs.tally.meanings[subject].keys()
        ):
            differing.add(subject)
        del theirs.tally.meanings[subject]

    def rests_on(need: Need) -> set[Objects]:
        return differing.intersection(premise.subject for way in need.ways for premise in way.premises)

    for subject in (each for need in (*own.needs, *theirs.needs) for each in rests_on(need)):
        path, offset = subject.written
        own.varying_lines.add((path, switched.program.source(path).line_and_column(offset)[0]))
    theirs.needs = {need: None for need in theirs.needs if not rests_on(need)}


def suits(own: Workspace, switched: Findings) -> bool:
    lines = {
        (each.path, own.program.source(each.path).line_and_column(each.start)[0]) for each in _unfit(own, switched)
    }
    own.findings.varying_lines |= lines
    return not lines


def _unfit(own: Workspace, switched: Findings) -> Iterator[Edit]:
    """Each is spelled in two ways, or rests on a member, a parameter or a noexcept that only one parse has."""
    mine, theirs = (
        {edit.key: edit for need in findings.needs for way in need.ways[:1] for edit in way.edits}
        for findings in (own.findings, switched)
    )
    declared = cache(lambda path: set(_declared_in_inactive(own.program.source(path))))
    for key, edit in (mine | theirs).items():
        if key in mine and key in theirs:
            yield from [edit] * (mine[key].rank == edit.rank and mine[key].form != edit.form)
        elif edit.path in own.findings.tree_files and (source := own.program.source(edit.path)).is_active(edit.start):
            is_promise = edit.role in (Role.BARRIER, Role.NOTHROW) and _has_conditional_head(source, edit.start)
            yield from [edit] * (is_promise or (key in theirs and not declared(edit.path).isdisjoint(_words(edit))))


def _has_conditional_head(source: Source, offset: int) -> bool:
    first = source.token_at(offset)
    while first and first.previous and first.previous.text not in (b";", b"{", b"}"):
        first = first.previous
    conditionals = (each for each in source.directives if each.name in CONDITIONALS)
    return first is not None and any(first.start < each.start < offset for each in conditionals)


def _declared_in_inactive(source: Source) -> Iterator[str]:
    for token in (each for run in source.inactive for each in run.tokens):
        type_end = token.previous
        follows_type = type_end is not None and (type_end.is_name or type_end.text in (b">", b","))
        if token.is_name and follows_type and (token.next is None or token.followed_by(*_ENDS_A_DECLARATOR)):
            yield token.text.decode(errors="surrogateescape")


def _words(edit: Edit) -> Iterator[str]:
    """Those that it writes, and does not quote."""
    pending: list[object] = [edit.form]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            yield from re.findall(r"\w+", value)
        elif isinstance(value, Form):
            pending += (each for _, each in value.values)
        elif isinstance(value, tuple):
            pending += value
