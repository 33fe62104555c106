"""Source that has been translated before. Its macros parse as plain C++, so the rules ask again for what it has."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from ..analysis.origins import Origin
from ..edits.model import MARKER, Edit, Role
from ..rules import codes
from ..rules.keywords.directives import includes_runtime
from ..rules.site import Site, Workspace
from ..syntax.grammar import split
from ..syntax.source import Source
from ..syntax.tokens import Span, Token

_MACRO = re.compile(r"\b(?:DETHROW|FW|TCU)_\w+(?:\((\w+))?")
_OWN = (b"DETHROW_", b"FW_", b"TCU_")
_MEMBER_LISTS = (b"DETHROW_MEMBERS", b"DETHROW_AGGREGATE")
_IN_DESTRUCTORS = ("FW_START_DESTRUCTOR", "DETHROW_THROWING_DESTRUCTOR")
_WRAPPING = (Role.MOVE, Role.ARM, Role.ADOPT, Role.OWN, Role.CONVERT, Role.RANGE, Role.WINDOW, Role.BUILT)
_HOOKS = (Role.LIST, Role.HOLDING, Role.NOTHROW, Role.ITEM)
_OWNERS = (
    r"DETHROW_(MAYBE_)?(TEMPORARY|EXTENDED|COPY|CAPTURE|VALUE|KEEPING|KEPT|LANDED|WITHIN|BUILD|RESULT|DEFAULT|LIST"
    r"|IN_WINDOW)"
)
# Macros that do one job in different circumstances or dialects.
_FAMILIES = tuple(
    re.compile(each)
    for each in (
        _OWNERS,
        r"DETHROW_GUARD",
        r"(DETHROW|FW)_VOLATILE",
        r"DETHROW_(BASES|(MAYBE_)?POLYMORPHIC)|FW_DECLARE_(CLASS|EXCEPTION)|TCU_RTTI_DECLARE",
        r"DETHROW_(DELEGATING_)?CONSTRUCTOR$|TCU_X_RESET",
        r"DETHROW_(CONSTRUCTOR_)?PARAMETER",
        r"DETHROW_(MEMBERS|AGGREGATE)",
        r"DETHROW_AFTER",
        r"DETHROW_MARK(_COPY)?$",
        r"DETHROW_NO(EXCEPT|THROW)(_IF)?$",
        r"(DETHROW|TCU_X)_END_TRY|FW_CATCH_END",
    )
)


def drop_repeats(workspace: Workspace) -> None:
    needed = workspace.findings.needed
    paths = {change.edits[0].path for change in needed}
    sources = {path: workspace.program.source(path) for path in paths & workspace.findings.tree_files}
    translated = {path: source for path, source in sources.items() if includes_runtime(source)}
    for change in list(needed) if translated else ():
        edit = change.edits[0]
        if edit.path in translated and _is_there(edit, translated[edit.path]):
            del needed[change]
            if edit.role == Role.MEMBERS:
                _check_members(workspace, edit, translated[edit.path])


def _check_members(workspace: Workspace, edit: Edit, source: Source) -> None:
    """A member may have been added since the class listed them."""
    closer = source.token_at(edit.start)
    lists = (each for each in _scope(closer) if each.text in _MEMBER_LISTS) if closer else ()
    written = next((each.next for each in lists), None)
    listed = {each.text for each in split(written) if each} if written else set()
    missing = [name for name in re.findall(r"[(,] ?(\w+)", MARKER.sub("", edit.text)) if name not in listed]
    if written and missing:
        reason = f"its list of members lacks {', '.join(missing)}"
        Site(workspace, Origin.TREE).report(codes.PARTLY_BUILT, written, what="class", reason=reason)


def _is_there(edit: Edit, source: Source) -> bool:
    first, wanted = source.token_at(edit.start), _MACRO.search(edit.text)
    if first is None:
        return False
    last = first.run.tokens[bisect_left(first.run.tokens, edit.end, first.index, key=lambda token: token.end)]
    if wanted is None:
        return "dethrow_finish" in edit.text and any(token.text == b"dethrow_finish" for token in _scope(first))
    name = wanted[0].partition("(")[0]
    family = next((each for each in _FAMILIES if each.match(name)), re.compile(name + "$"))
    if edit.role == Role.KEYWORD:
        return False
    if edit.role == Role.HOLDING and any(each.text == b"DETHROW_HOLD" for each in Span(first, last).tokens):
        return True
    if edit.role in (*_WRAPPING, *_HOOKS):
        return any(family.match(each.text.decode()) for each in _wrappers(Span(first, last)))
    if edit.role == Role.SPLIT and first.text == b"}" and first.partner and "DETHROW_VALUE_AS" in edit.text:
        # Empty braces that were written for an omitted element.
        return first.partner.next is first and any(
            each.text == b"DETHROW_VALUE_AS" for each in _wrappers(Span(first.partner, first))
        )
    if name in _IN_DESTRUCTORS and first.text == b"{" and first.partner:
        # A function-try-block has moved them one block further in.
        return any(each.text == name.encode() for each in Span(first, first.partner).tokens)
    if edit.role in (Role.END_TRY, Role.GENERATED) and edit.text.startswith("\0"):
        return bool(last.next and family.match(last.next.text.decode(errors="replace")))
    if edit.role == Role.ESCAPE:
        block = first.enclosing
        tokens = Span(block, block.partner).tokens if block and block.partner else first.run.tokens
        return any(
            family.match(each.text.decode(errors="replace")) and _first_argument(each) == edit.subject
            for each in tokens
        )
    subject = wanted[1] if edit.role in (Role.GUARD, Role.HEADER) else None
    candidates = (token for token in _scope(first) if token.text.startswith(_OWN) and family.match(token.text.decode()))
    return any(subject is None or _first_argument(each) == subject for each in candidates)


def _first_argument(name: Token) -> str | None:
    argument = name.next.next if name.next else None
    return argument.text.decode(errors="surrogateescape") if argument else None


def _scope(token: Token) -> Iterator[Token]:
    """The block that a token opens, closes or is in, without the blocks within that."""
    brace = token.partner if token.text == b"}" else token
    while brace and brace.text != b"{":
        brace = brace.enclosing
    start = brace.next if brace else token.run.tokens[0]
    for each in start.onwards() if start else ():
        if brace and each is brace.partner:
            break
        yield each
        if each.text == b"(" and each.partner:
            yield from Span(each, each.partner).tokens


def _wrappers(span: Span) -> Iterator[Token]:
    """The runtime's macros that are directly around this text, and those that it consists of."""
    inner: Span | None = span
    while inner and inner.first.text.startswith(_OWN) and (opener := inner.first.followed_by(b"(")):
        if opener.partner is not inner.last:
            break
        yield inner.first
        inner = (split(opener) or [None])[-1]
    outer = span
    while (opener := outer.first.enclosing) and opener.previous and opener.previous.text.startswith(_OWN):
        if opener.partner is None or opener.partner is not outer.last.next:
            break
        yield opener.previous
        outer = Span(opener.previous, opener.partner)
