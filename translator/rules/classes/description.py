"""What a class declares to the runtime: its bases, its members and its dynamic type."""

import re
from typing import Any

from ...analysis.classes import (
    ancestors,
    base_records,
    has_unknown_base,
    is_polymorphic,
    listed_members,
    may_be_aggregate,
    needs_destruction,
    virtual_bases,
)
from ...analysis.origins import TRANSLATED, Origin
from ...edits.model import Edit, Role
from ...frontend.declarations import Record
from ...frontend.kinds import Kind
from ...stdlibs.libstdcxx import use_stream_templates
from ...syntax.grammar import closing_angle
from ...syntax.tokens import Span, Token
from .. import codes
from ..site import Site

_ACCESS = (b"public", b"protected", b"private", b"virtual")
_TYPE_TRAIT = re.compile(
    r"(std::)?(true_type|false_type|integral_constant|bool_constant|conjunction|disjunction|negation|is_\w+)\b"
)
_ALLOCATION_OPERATORS = ("operator new", "operator delete")
_MOST_MEMBERS = 64
_DEEPEST_MACRO = 8


def base_specifiers(site: Site, record: Record) -> list[Span] | None:
    """Each as it is written, with its access; None if macros hide them."""
    body = site.places.class_body(record)
    if body is None or not record.bases:
        return None if body is None else []
    starts = (site.places.name(record), site.places.spelled(record.start))
    token = next((each for each in starts if each and each.run is body.first.run), None)
    while token and token.text != b":" and token.index < body.first.index:
        token = ((closing_angle(token) if token.text == b"<" else token.partner) or token).next
    found, first = [], token.next if token and token.text == b":" else None
    token = first
    while first and token and token.previous and token.index <= body.first.index:
        if token.text == b"," or token is body.first:
            found.append(Span(first, token.previous))
            first = token.next
        elif token.text in (b"<", b"("):
            token = (closing_angle(token) if token.text == b"<" else token.partner) or token
        token = token.next
    return found if len(found) == len(record.bases) else None


def base_names(site: Site, record: Record) -> list[str] | None:
    """Text that names each base at the end of the class."""
    specifiers = base_specifiers(site, record)
    if specifiers is None:
        spellings = [None if base.type.is_unknown else base.type.spelling for base in record.bases]
        return [each for each in spellings if each] if all(spellings) else None
    members = {each.name for each in (*record.fields, *record.methods)}
    names = []
    for specifier, base in zip(specifiers, record.bases, strict=True):
        tokens = [
            token
            for token in specifier.tokens
            if not _is_access(site, token) or token.enclosing is not specifier.first.enclosing
        ]
        span = Span(tokens[0], tokens[-1])
        is_hidden = tokens[0].text.decode(errors="replace") in members and base.type.spelling
        names.append(
            site.emit(
                span.first,
                "base",
                name=f"::{base.type.spelling}" if is_hidden else span.text,
                needs_typename=base.type.is_unknown and _is_qualified(site, span),
            )
        )
    return names


def _is_access(site: Site, token: Token, depth: int = 0) -> bool:
    invocation = site.macros.invocation(token) if depth < _DEEPEST_MACRO else None
    if invocation and invocation.macro.parameters is None:
        return all(_is_access(site, each, depth + 1) for each in invocation.macro.body.tokens)
    return token.text in _ACCESS


def _is_qualified(site: Site, name: Span, depth: int = 0) -> bool:
    token: Token | None = name.first
    while token and token.index <= name.last.index:
        invocation = site.macros.invocation(token) if depth < _DEEPEST_MACRO else None
        body = invocation.macro.body.tokens if invocation else []
        if token.text == b"::" or (body and _is_qualified(site, Span(body[0], body[-1]), depth + 1)):
            return True
        token = ((closing_angle(token) if token.text == b"<" else token.partner) or token).next
    return False


def at_end(
    site: Site, record: Record, role: Role, template: str, subject: str = "", rank: int = 0, **values: Any
) -> Edit | None:
    body = site.places.class_body(record)
    return site.before(body.last, role, template, subject, rank, **values) if body else None


def describe_class(site: Site, record: Record) -> None:
    """Any class with bases may be thrown, by a template if not here, so each lists them."""
    in_tree = site.origin is Origin.TREE
    is_dynamic = is_polymorphic(record)
    wanted = is_dynamic if site.origin is Origin.STANDARD else bool(record.bases) or (is_dynamic and in_tree)
    if wanted and (record.bases or in_tree) and not _is_type_trait(site, record):
        describe_bases(site, record)
    if site.origin is Origin.STANDARD:
        return
    methods = (
        each for each in record.methods if each.kind == Kind.DESTRUCTOR or each.name.startswith(_ALLOCATION_OPERATORS)
    )
    if any(not method.is_public for method in methods):
        site.add(*filter(None, [at_end(site, record, Role.ACCESS, "access")]))
    may_be_shared = has_unknown_base(record) and not any(field.is_public for field in record.fields)
    if (
        _has_shared_base(site, record)
        or (is_dynamic and not in_tree)
        or (may_be_shared and record.inherits_constructors)
        or (is_dynamic and has_unknown_base(record))
    ) and not may_be_aggregate(record):
        register_class(site, record)


def _has_shared_base(site: Site, record: Record) -> bool:
    """One that is polymorphic, but has no function that yields the object's type."""
    return any(is_polymorphic(each) and site.workspace.origin_of(each) is not Origin.TREE for each in ancestors(record))


def _is_type_trait(site: Site, record: Record) -> bool:
    names = base_names(site, record) if not record.fields and not is_polymorphic(record) else None
    if names and has_unknown_base(record) and not record.methods and _has_conditional_bases(site, record):
        return True
    return bool(names and all(_TYPE_TRAIT.match(name.removeprefix("typename ")) for name in names))


def _has_conditional_bases(site: Site, record: Record) -> bool:
    """Then another compiler may not be able to read the names that this one took."""
    name, body = site.places.name(record), site.places.class_body(record)
    return bool(
        name and body and name.run is body.first.run and b"#" in body.source.text[name.start : body.first.start]
    )


def describe_bases(site: Site, record: Record) -> None:
    """Only a class of the tree gets a virtual function: compiled code may share any other."""
    names = base_names(site, record)
    in_tree = site.origin is Origin.TREE
    kind = (
        "polymorphic"
        if in_tree and is_polymorphic(record)
        else "maybe"
        if in_tree and has_unknown_base(record)
        else "plain"
    )
    edit = at_end(site, record, Role.HERITAGE, "heritage", kind=kind, bases=names) if names is not None else None
    if edit:
        site.add(edit)
    elif is_polymorphic(record) or not has_unknown_base(record):
        site.cannot_edit(record, "handlers and casts will not find this class's bases")


def register_class(site: Site, record: Record) -> None:
    """Its constructors record its vptr, by which a pointer to a base with no type function finds it."""
    names = base_names(site, record)
    if names is not None and record.is_named:
        edit = at_end(
            site, record, Role.REGISTER, "register", name=record.name, bases=names if site.origin is Origin.TREE else []
        )
        site.add(*filter(None, [edit]))


def list_parts(site: Site, record: Record) -> None:
    """For a class whose parts a throw may have to destroy one by one."""
    pattern = record.pattern
    home = site.of(pattern)
    if home.origin not in TRANSLATED or not site.workspace.first_time("parts", record):
        return
    if pattern.bases:
        describe_bases(home, pattern)
    names = [field.name for field in listed_members(record)]
    if len(names) > _MOST_MEMBERS:
        home.report(
            codes.PARTLY_BUILT, pattern, what="class", reason=f"it has more than {_MOST_MEMBERS} members to destroy"
        )
    if names:
        edit = at_end(
            home, pattern, Role.MEMBERS, "members", names=names[:_MOST_MEMBERS], is_aggregate=may_be_aggregate(pattern)
        )
        if edit:
            home.add(edit)
        else:
            home.cannot_edit(pattern, "a throw from a constructor will not destroy this class's members")
    # A base with virtual bases is destroyed part by part too.
    for base in base_records(record):
        if virtual_bases(base):
            list_parts(site, base)


def describe_used_class(site: Site, record: Record, is_thrown: bool) -> None:
    """Of the standard library, only classes that the program makes objects of are given more than their bases."""
    pattern = record.pattern
    home = site.of(pattern)
    if home.origin in (Origin.TREE, Origin.LIBRARY) and any(
        each.name == "basic_streambuf" for each in ancestors(record)
    ):
        use_stream_templates(site)
    if home.origin is Origin.STANDARD:
        if is_thrown and record.bases:
            describe_bases(home, pattern)
        if is_polymorphic(record) and not record.name.startswith("_") and pattern.is_template:
            register_class(home, pattern)
        if record.destructor and not record.destructor.is_public and needs_destruction(record.type):
            home.add(*filter(None, [at_end(home, pattern, Role.ACCESS, "access")]))
    elif home.origin in TRANSLATED and pattern is not record and _has_shared_base(site, record):
        # Only the instance shows what the template's bases are.
        register_class(home, pattern)
    elif home.origin is Origin.FOREIGN and is_thrown and record.bases and site.workspace.has_overlay:
        path = site.workspace.program.path_at(pattern.place)
        does = f"is thrown ({record.name}), whose bases a handler may not find"
        site.workspace.diagnostics.add(codes.UNTRANSLATED.at(path, does=does))
