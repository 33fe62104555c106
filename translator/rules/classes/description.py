"""A class tells the runtime its bases, and a polymorphic one how its objects are recognised.

struct Timeout : Error {};          ->   struct Timeout : Error { DETHROW_BASES(Error) };
struct Disk : Device { void f(); }  ->   struct Disk : Device { void f(); DETHROW_CLASS(own(Device)) };
"""

from enum import StrEnum, auto
from typing import Any

from ...analysis.classes import (
    ancestors,
    base_records,
    has_unknown_base,
    has_unreachable_base,
    is_polymorphic,
    listed_members,
    may_be_aggregate,
    needs_destruction,
    virtual_bases,
)
from ...analysis.obligations import PartList, UsedClass, WrittenClass
from ...analysis.origins import TRANSLATED, Origin
from ...edits.model import Edit, Role
from ...frontend.declarations import Record
from ...frontend.functions import Function
from ...frontend.kinds import Kind
from ...plan.model import Covered, Outcomes, Uncovered
from .. import codes
from ..site import Site
from .bases import base_names, has_settled_names
from .scope import is_local_to_unit, is_made_by_macro_in_source_file

_ALLOCATION_OPERATORS = ("operator new", "operator delete")
_MOST_MEMBERS = 64


class Description(StrEnum):
    """runtime/dethrow/macros/classes.hpp says what each is on each target."""

    PLAIN = auto()
    MIXIN = auto()
    WRAPPER = auto()
    LOCAL = auto()
    OWN = auto()
    JOINED = auto()
    SHARED = auto()


# What an overriding template is told, as `kind`.
_RELEASED_KINDS = {
    Description.MIXIN: "maybe",
    Description.WRAPPER: "maybe",
    Description.LOCAL: "polymorphic",
    Description.OWN: "polymorphic",
    Description.JOINED: "polymorphic",
}


def at_end(
    site: Site, record: Record, role: Role, template: str, subject: str = "", rank: int = 0, **values: Any
) -> Edit | None:
    body = site.places.class_body(record)
    return site.before(body.last, role, template, subject, rank, **values) if body else None


def describe_class(written: WrittenClass, site: Site) -> Outcomes:
    """Any class with bases may be thrown, by a template if not here, so each lists them.

    Where that is not safe, the class waits until an instance is thrown, unwound or found to be polymorphic.
    """
    record = written.record
    if record.pattern is not record:
        return
    if site.origin is Origin.STANDARD:
        if is_polymorphic(record) and record.bases:
            yield from _describe_bases(site, record)
        return
    if is_polymorphic(record) or (record.bases and has_settled_names(site, record)):
        yield from _describe_bases(site, record)
    elif any(not method.is_public for method in record.methods if _is_called_by_runtime(method)):
        yield from _befriend(site, record)


def _is_called_by_runtime(method: Function) -> bool:
    return method.kind == Kind.DESTRUCTOR or method.name.startswith(_ALLOCATION_OPERATORS)


def _befriend(site: Site, record: Record) -> Outcomes:
    if edit := at_end(site, record, Role.ACCESS, "access"):
        yield Covered(edit)


def _has_shared_base(site: Site, record: Record) -> bool:
    """One that is polymorphic, and never has the function that yields the object's type."""
    return any(is_polymorphic(each) and site.workspace.origin_of(each) is not Origin.TREE for each in ancestors(record))


def _description(site: Site, record: Record) -> Description:
    """It depends on the class as it is written, so that all units agree."""
    if site.origin is Origin.STANDARD:
        return Description.PLAIN
    if not is_polymorphic(record):
        if not has_unknown_base(record):
            return Description.PLAIN
        is_wrapper = record.inherits_constructors and not any(field.is_public for field in record.fields)
        return Description.WRAPPER if is_wrapper else Description.MIXIN
    if site.origin is not Origin.TREE:
        return Description.SHARED
    if _has_shared_base(site, record) or has_unknown_base(record):
        return Description.JOINED
    if is_local_to_unit(record) or is_made_by_macro_in_source_file(record):
        is_alone = all(is_local_to_unit(each) for each in ancestors(record) if is_polymorphic(each))
        if is_alone or not virtual_bases(record):
            return Description.LOCAL
    return Description.JOINED if virtual_bases(record) else Description.OWN


def _describe_bases(site: Site, record: Record, instead: Description | None = None) -> Outcomes:
    """`instead` is what an instance has shown the class to need."""
    description, names = instead or _description(site, record), base_names(site, record)
    values = {"how": str(description), "kind": _RELEASED_KINDS.get(description, "plain"), "bases": names}
    rank = 0 if instead is None else 2 if instead is Description.SHARED else 1
    brace = site.places.class_opener(record) if names is not None else None
    edit = brace and (
        # One macro may open the class, and another close it.
        at_end(site, record, Role.HERITAGE, "heritage", "", rank, **values)
        or site.after(brace, Role.HERITAGE, "heritage", "", rank, **values)
    )
    lost = site.without_text(record, "handlers and casts will not find this class's bases")
    if brace and edit:
        # Another use of a macro may make a class that needs other words.
        yield Covered(edit, otherwise=lost if brace.run.macro else None)
    elif is_polymorphic(record) or instead or not has_unknown_base(record):
        yield lost
    elif any(not method.is_public for method in record.methods if _is_called_by_runtime(method)):
        yield from _befriend(site, record)


def list_parts(parts: PartList, site: Site) -> Outcomes:
    """For a class whose parts a throw may have to destroy one by one."""
    record, pattern = parts.record, parts.record.pattern
    home = site.of(pattern)
    if home.origin not in TRANSLATED:
        return
    if pattern.bases:
        yield from _describe_bases(home, pattern)
    if has_unreachable_base(record) and any(needs_destruction(each.type) for each in record.bases):
        yield Uncovered(codes.PARTLY_BUILT, pattern, what="class", reason="it has a base that no cast can reach")
    names = [field.name for field in listed_members(record)]
    if len(names) > _MOST_MEMBERS:
        yield Uncovered(
            codes.PARTLY_BUILT, pattern, what="class", reason=f"it has more than {_MOST_MEMBERS} members to destroy"
        )
    if names:
        edit = at_end(
            home, pattern, Role.MEMBERS, "members", names=names[:_MOST_MEMBERS], is_aggregate=may_be_aggregate(pattern)
        )
        if edit:
            yield Covered(edit)
        else:
            yield home.without_text(pattern, "a throw from a constructor will not destroy this class's members")
    # A base with virtual bases is destroyed part by part too.
    yield from (PartList(base) for base in base_records(record) if virtual_bases(base))


def _has_vtable_here(record: Record) -> bool:
    """One with no key function is emitted by each unit that uses it, and so without type information."""
    defined_elsewhere = (each for each in record.methods if each.is_virtual and not each.is_pure)
    return record.pattern is not record or all(each.definition or each.is_defaulted for each in defined_elsewhere)


def describe_used_class(used: UsedClass, site: Site) -> Outcomes:
    """What only a use shows. Of the standard library, only these classes are given more than their bases."""
    record, pattern, is_thrown = used.record, used.record.pattern, used.is_thrown
    home = site.of(pattern)
    if home.origin is Origin.FOREIGN and is_thrown and record.bases and site.workspace.has_overlay:
        path = site.workspace.program.path_at(pattern.place)
        does = f"is thrown ({record.name}), whose bases a handler may not find"
        site.workspace.diagnostics.add(codes.UNTRANSLATED.at(path, does=does))
    if home.origin not in TRANSLATED:
        return
    if record.bases and (is_thrown or is_polymorphic(record)):
        yield from _describe_bases(home, pattern)
    if home.origin is Origin.STANDARD:
        # An abstract one is the type of no object, except in its own constructor and destructor, which do not ask.
        if is_polymorphic(record) and _has_vtable_here(record) and not any(each.is_pure for each in record.methods):
            yield from _describe_bases(
                home, pattern, Description.SHARED if is_polymorphic(pattern) else Description.WRAPPER
            )
        if record.destructor and not record.destructor.is_public and needs_destruction(record.type):
            yield from _befriend(home, pattern)
    elif not is_polymorphic(pattern) and _has_shared_base(site, record):
        yield from _describe_bases(home, pattern, Description.WRAPPER)
