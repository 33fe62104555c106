"""What a class declares, and who can see it."""

from ...frontend.declarations import Record
from ...frontend.kinds import CLASSES, FUNCTIONS, Kind
from ...frontend.library import clang, text_of
from ...project.tree import SOURCE_SUFFIXES

_EXTERNAL_LINKAGE = 4
_FIRST_REFERENCE = 40
_NOT_MEMBERS = (Kind.TYPE_PARAMETER, Kind.VALUE_PARAMETER, Kind.TEMPLATE_PARAMETER, Kind.CONSTRUCTOR)


def declared_names(record: Record) -> set[str]:
    members = (each for each in record.written if each.kind < _FIRST_REFERENCE and each.kind not in _NOT_MEMBERS)
    return {text_of(clang.getCursorSpelling(each)) for each in members} - {record.name}


def is_local_to_unit(record: Record) -> bool:
    """A local class has no linkage, but every unit that has its inline function has it too."""
    parent = clang.getCursorSemanticParent(record.cursor)
    while parent.kind in CLASSES:
        parent = clang.getCursorSemanticParent(parent)
    if parent.kind not in FUNCTIONS:
        return bool(clang.getCursorLinkage(record.cursor) != _EXTERNAL_LINKAGE)
    function = record.program.function(parent)
    return function.is_local_to_unit or not (record.is_dependent or clang.Cursor_isFunctionInlined(parent))


def is_made_by_macro_in_source_file(record: Record) -> bool:
    """No other unit has it either. So a test framework's macro suits its uses in and out of unnamed namespaces."""
    use = record.program.macro_use_at(record.start)
    return use is not None and use[0].endswith(SOURCE_SUFFIXES)
