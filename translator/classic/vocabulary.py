"""Sorts the default rules' edits: those that the dialect can say stay, and the rest go."""

from ..analysis.origins import Origin
from ..diagnostics import Diagnostic
from ..edits.model import Edit, Form, Role
from ..lint.volatiles import is_kept
from ..rules import codes as default_codes
from ..rules.site import Site
from ..syntax.grammar import closing_angle
from ..syntax.tokens import Span, Token, between, inside
from . import codes
from .dialects import ClassicEmitter

_KEPT_ROLES = (Role.KEYWORD, Role.MOVE, Role.ARM, Role.ITEM, Role.END_TRY, Role.ESCAPE)
_UNEVALUATED = (b"decltype", b"sizeof", b"noexcept", b"typeid", b"__typeof__")
# These are about guards, which classic output does not have. `hazards` says what self-registration misses.
_REPLACED_CODES = ("DT202", "DT203", "DT206", "DT212")
_JUDGED_AS_HAZARDS = ("new", "any_new", "placed_new", "new_in_place")
_DIFFERENCES = {
    "nothrow_operators": "new (std::nothrow) will not catch what this operator throws",
    "alloca": "a handler may overwrite this memory",
    "delete": "if a destructor throws here, the memory is not freed",
    "at_least": "a length that is too short for the list will not be noticed",
    "non_null": "typeid will not throw if this pointer is null",
}


def keep_vocabulary(site: Site) -> None:
    workspace = site.workspace
    needs = workspace.findings.needs
    dropped: set[Edit] = set()
    for need in list(needs):
        own = [edit for way in need.ways[:1] for edit in way.edits if _is_own(site, edit)]
        is_unsaid = any(
            edit.role not in _KEPT_ROLES or _needs_runtime(site, edit) or _repeats(site, edit) for edit in own
        )
        if is_unsaid or (not need.ways and need.complaint and _is_about_guards(need.complaint)):
            del needs[need]
            dropped.update(own)
    for edit in dropped:
        if _needs_runtime(site, edit) and (token := _token(site, edit)):
            _account_for(site, edit, token)
    replaced = [each for each in workspace.diagnostics if _is_about_guards(each)]
    workspace.diagnostics.difference_update(each for each in replaced if workspace.origins(each.path) is Origin.TREE)


def drop_expansions(site: Site) -> None:
    """Keeping the string that a macro makes of an argument takes a macro of the runtime, unless it is made directly."""
    needs = site.workspace.findings.needs
    for need in [each for each in needs if each.ways]:
        edit = need.ways[0].edits[0]
        token = _token(site, edit) if edit.role == Role.EXPAND and _is_own(site, edit) else None
        if token and (edit.form or len(edit.macros) > 1 or token.text == b"assert"):
            del needs[need]
            site.report(default_codes.SPELLING, token, macro=token.text.decode(errors="replace"))


def _is_about_guards(diagnostic: Diagnostic) -> bool:
    is_unedited = diagnostic.code == default_codes.NO_TEXT.name and diagnostic.message.startswith("a throw")
    return is_unedited or diagnostic.code in _REPLACED_CODES


def _needs_runtime(site: Site, edit: Edit) -> bool:
    """Has the dialect, or the user's template, no words of its own for this form?"""
    emitter = site.workspace.emitter_for(edit.path)
    assert isinstance(emitter, ClassicEmitter)
    return not emitter.can_say(edit.form) or (edit.role == Role.ESCAPE and edit.subject.endswith("..."))


def _is_own(site: Site, edit: Edit) -> bool:
    return site.workspace.origins(edit.path) is Origin.TREE


def _token(site: Site, edit: Edit) -> Token | None:
    return site.workspace.program.source(edit.path).token_at(edit.start)


def _repeats(site: Site, edit: Edit) -> bool:
    """Is it the escape of a variable that the statements just before it let escape?"""
    token = first = _token(site, edit) if edit.role == Role.ESCAPE else None
    while first and (end := first.preceded_by(b";")) and (closer := end.preceded_by(b")")) and closer.partner:
        name = closer.partner.previous
        first = name.previous if name and name.text == b"volatile" else name
        if first is None or first.text not in (b"FW_VOLATILE", b"__asm__"):
            return False
        if token and is_kept(edit.subject, first, token):
            return True
    return False


def _account_for(site: Site, edit: Edit, token: Token) -> None:
    if edit.role in (Role.BARRIER, Role.NOTHROW):
        site.report(codes.NO_BARRIER, token)
    elif edit.role == Role.ESCAPE:
        site.report(codes.DIFFERS, token, difference=f"the pack {edit.subject} may lose what a try block did to it")
    elif edit.role == Role.ARM:
        _refuse(site, token, "a throw in ?: whose other arm has a lambda")
    elif isinstance(edit.form, Form) and edit.form.name in _DIFFERENCES:
        site.report(codes.DIFFERS, token, difference=_DIFFERENCES[edit.form.name])
    elif isinstance(edit.form, Form) and edit.form.name == "coroutine":
        _refuse(site, token, "a try block in a coroutine")
    elif edit.role == Role.KEYWORD and token.text == b"dynamic_cast":
        if not _respell_cast(site, token):
            _refuse(site, token, "this dynamic_cast")
    elif edit.role == Role.KEYWORD and token.text in (b"try", b"catch", b"throw", b"typeid"):
        _refuse(site, token, f"this form of {token.text.decode()}")
    elif edit.role == Role.KEYWORD and isinstance(edit.form, Form) and edit.form.name not in _JUDGED_AS_HAZARDS:
        site.report(codes.DIFFERS, token, difference="the dialect has no macro for what a throw from here needs")


def _refuse(site: Site, token: Token, construct: str) -> None:
    is_built = token.run.active and not token.run.macro
    site.report(codes.UNSAYABLE if is_built else codes.UNSAYABLE_IF_USED, token, construct=construct)


def _respell_cast(site: Site, keyword: Token) -> bool:
    """A cast to a type with a comma, or to a reference, in terms of the dialect's cast to a pointer."""
    angle = keyword.followed_by(b"<")
    closer = closing_angle(angle) if angle else None
    opener = closer.followed_by(b"(") if closer else None
    declarator = closer.preceded_by(b"*", b"&") if closer else None
    target = between(angle, declarator) if angle and declarator else None
    operand = inside(opener) if opener else None
    if not (opener and opener.partner and declarator and target and operand):
        return False
    is_reference = declarator.text == b"&"
    if is_reference and not _can_throw_bad_cast(site, keyword):
        return False
    template = "classic_reference_cast" if is_reference else "classic_pointer_cast"
    site.add(site.replace(Span(keyword, opener.partner), Role.KEYWORD, template, type=target, operand=operand))
    return True


def _can_throw_bad_cast(site: Site, keyword: Token) -> bool:
    """That takes a lambda, which cannot be an unevaluated operand, and the class's header."""
    opener = keyword.enclosing
    while opener and opener.text == b"(":
        if opener.preceded_by(*_UNEVALUATED):
            return False
        opener = opener.enclosing
    return any(path.endswith("/typeinfo") for _, path in site.workspace.program.inclusions)
