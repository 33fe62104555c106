"""What converted source has already, among the macros that are not taken out of it before the parse.

They parse as plain C++, so the rules ask for them again. A spare guard stays: a person may have written it.
"""

from bisect import bisect_left
from collections.abc import Iterator

from ..edits.model import Edit, Form, Role, Side
from ..rules.keywords.directives import includes_runtime
from ..rules.site import Workspace
from ..syntax.grammar import split
from ..syntax.source import Source
from ..syntax.tokens import Span, Token
from .fresh_start import WRAPPERS

_OWNERS = (*WRAPPERS, b"DETHROW_LIST", b"DETHROW_IN_PLACE", b"DETHROW_IN_WINDOW", b"DETHROW_IN_WINDOW_BRACED")
_GUARDS = (b"DETHROW_GUARD", b"DETHROW_GUARD_UNINITIALIZED", b"DETHROW_GUARD_REFERENT", b"DETHROW_GUARD_LIST")
_BODIES = (b"DETHROW_CONSTRUCTOR", b"DETHROW_DELEGATING_CONSTRUCTOR", b"DETHROW_BODY", b"TCU_X_RESET")
# For each role, the macros of any dialect or release that do its job, beside the one that its form is spelled with.
_EQUIVALENTS: dict[Role, tuple[bytes, ...]] = {
    **dict.fromkeys((Role.OWN, Role.CONVERT, Role.WINDOW), (*_OWNERS, b"DETHROW_BUILD_DEFAULT")),
    **dict.fromkeys((Role.GUARD, Role.LATER_GUARD), (*_GUARDS, b"DETHROW_GUARDED", b"DETHROW_WATCH_REMAINS")),
    Role.HEADER: _GUARDS,
    Role.BODY: (*_BODIES, b"DETHROW_THROWING_DESTRUCTOR", b"DETHROW_DESTRUCTOR_TRY", b"DETHROW_REMAINS"),
    Role.ESCAPE: (b"DETHROW_VOLATILE", b"DETHROW_VOLATILE_PACK", b"FW_VOLATILE"),
    Role.BARRIER: (b"DETHROW_NOEXCEPT", b"DETHROW_NOEXCEPT_IF", b"DETHROW_THROWS_ONLY"),
    Role.ARM: (b"DETHROW_IN_ANY_PLACE",),
    Role.NOTHROW: (b"DETHROW_NOTHROW", b"DETHROW_NOTHROW_IF"),
    Role.HERITAGE: (b"FW_DECLARE_CLASS", b"FW_DECLARE_EXCEPTION", b"TCU_RTTI_DECLARE", b"TCU_RTTI_DECLARE_ABSTRACT"),
    Role.END_TRY: (b"DETHROW_END_TRY", b"FW_CATCH_END", b"TCU_X_END_TRY"),
}
_AROUND_EXPRESSIONS = frozenset(each for each in Role if Role.MOVE <= each <= Role.ITEM)


def drop_repeats(workspace: Workspace) -> None:
    findings = workspace.findings
    paths = {edit.path for edit in findings.edits()} & findings.tree_files
    converted = {path for path in paths if includes_runtime(workspace.program.source(path))}
    for need in list(findings.needs) if converted else ():
        edit = need.ways[0].edits[0] if need.ways else None
        if edit and edit.path in converted and edit.role != Role.KEYWORD and _is_there(workspace, edit):
            del findings.needs[need]


def _is_there(workspace: Workspace, edit: Edit) -> bool:
    first = workspace.program.source(edit.path).token_at(edit.start)
    if first is None:
        return False
    last = first.run.tokens[bisect_left(first.run.tokens, edit.end, first.index, key=lambda token: token.end)]
    if isinstance(edit.form, Form) and edit.form.name in ("finish", "declare_finish"):
        return any(token.text == b"dethrow_finish" for token in _scope(first))
    # A user's template may spell the form with any macro.
    spelling = Source("", workspace.render.text(edit).encode(errors="surrogateescape")).code.tokens
    macro = next((each for each in spelling if _is_macro(workspace, each.text)), None)
    if macro is None:
        return False
    names = {macro.text, *_EQUIVALENTS.get(edit.role, ())}
    if edit.role == Role.HOLDING and any(
        each.text in (b"DETHROW_HOLD", b"DETHROW_HANDLING") for each in Span(first, last).tokens
    ):
        return True
    if edit.role in _AROUND_EXPRESSIONS:
        return any(each.text in names for each in _wrappers(Span(first, last), workspace))
    if edit.role in (Role.END_TRY, Role.GENERATED) and edit.side is Side.AFTER:
        return last.next is not None and last.next.text in names
    # A function-try-block has moved a destructor's macros one block further in.
    is_deep = edit.role in (Role.ESCAPE, Role.START_DESTRUCTOR) or macro.text == b"DETHROW_BODY"
    # A macro that has been expanded may have left a `do {` between a try block and what stood before it.
    if edit.role == Role.ESCAPE and first.enclosing and (keyword := first.enclosing.preceded_by(b"do")):
        first = keyword
    candidates = (each for each in _scope(first, is_deep) if each.text in names)
    if edit.role not in (Role.GUARD, Role.LATER_GUARD, Role.HEADER, Role.ESCAPE) and macro.text not in _GUARDS:
        return any(candidates)
    wanted = _arguments(macro)
    return any(_arguments(each)[:1] == wanted[:1] and _is_later(each) == _is_later(macro) for each in candidates)


def _is_macro(workspace: Workspace, name: bytes) -> bool:
    return name.startswith((b"DETHROW_", b"FW_", b"TCU_")) or workspace.program.defines(name)


def _arguments(macro: Token) -> list[str]:
    opener = macro.followed_by(b"(")
    return [each.text for each in split(opener) if each] if opener else []


def _is_later(guard: Token) -> str | None:
    """The kinds of guard that a variable may have beside its own."""
    released = {b"DETHROW_REMAINS": "remains", b"DETHROW_WATCH_REMAINS": "watched"}
    kind = released.get(guard.text) or next(iter(_arguments(guard)[1:]), None)
    return kind if kind in ("cleanup", "remains", "watched") else None


def _scope(token: Token, is_deep: bool = False) -> Iterator[Token]:
    """The block that a token opens, closes or is in; unless `is_deep`, without the blocks within that."""
    brace = token.partner if token.text == b"}" else token
    while brace and brace.text != b"{":
        brace = brace.enclosing
    if is_deep:
        yield from Span(brace, brace.partner).tokens if brace and brace.partner else token.run.tokens
        return
    start = brace.next if brace else token.run.tokens[0]
    for each in start.onwards() if start else ():
        if brace and each is brace.partner:
            break
        yield each
        if each.text == b"(" and each.partner:
            yield from Span(each, each.partner).tokens


def _wrappers(span: Span, workspace: Workspace) -> Iterator[Token]:
    """The macros that are directly around this text, and those that it consists of."""
    inner: Span | None = span
    while inner and _is_macro(workspace, inner.first.text) and (opener := inner.first.followed_by(b"(")):
        if opener.partner is not inner.last:
            break
        yield inner.first
        inner = (split(opener) or [None])[-1]
    outer = span
    while (opener := outer.first.enclosing) and opener.partner and opener.partner is outer.last.next:
        name = opener if opener.text == b"{" else opener.previous
        # A list owns its items, but not the temporaries within them.
        if name is None or name.text == b"DETHROW_LIST" or not (name is opener or _is_macro(workspace, name.text)):
            break
        yield name
        outer = Span(name, opener.partner)
