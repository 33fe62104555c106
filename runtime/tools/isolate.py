"""Gives a translated object's inline functions, template instances and vtables symbols of their own.

    python3 isolate.py OBJECT...

The linker keeps one definition of each such symbol, which would then serve translated and untranslated code alike.
So `_Z3addii` becomes `_Z3addii.dethrow`. Variables and types keep their names, and so stay shared.

OUT holds a copy of this file, so it needs nothing but Python's own library.
"""

from __future__ import annotations

import re
import struct
import sys
from collections import namedtuple

SUFFIX = b".dethrow"

_TRANSLATED_MARK = b"dethrow_context_v2"
_VTABLE_LIST = b"dethrow_vtables"
# Both sides must agree on these: the allocation functions, what stands in for the library's, and the function by whose
# address std::any knows its content.
_SHARED = re.compile(
    rb"_Z(n[wa]|d[la]|St15[gs]et_new_handler|N9__gnu_cxx27__verbose|NSt3any\d+_Manager|NSt3__19__any_imp)"
)
_LENGTH_OR_ARGUMENTS = re.compile(rb"[1-9]\d*|I|S[absiod]")

_SYMBOL_TABLE, _RELOCATIONS, _GROUP, _SECTION_NUMBERS = 2, (4, 9), 17, 18
_LOCAL, _WEAK, _FUNCTION, _ALLOCATED, _EXTENDED = 0, 2, 2, 2, 0xFFFF

Section = namedtuple("Section", "name kind flags address offset size link info alignment entry_size")


class Symbol:
    def __init__(self, name: bytes, fields: dict[str, int], section: int) -> None:
        self.name, self.fields, self.section = name, fields, section
        self.binding, self.kind = fields["info"] >> 4, fields["info"] & 15


class Object:
    """A relocatable ELF file. Changed tables are written at its end."""

    def __init__(self, data: bytes) -> None:
        self.data = bytearray(data)
        self._order, is_wide = "<>"[data[5] - 1], data[4] == 2
        self.word = self._format("Q" if is_wide else "I")
        self._section = self._format("IIQQQQIIQQ" if is_wide else "10I")
        self._symbol = self._format("IBBHQQ" if is_wide else "IIIBBH")
        self._fields = (
            "name info other section value size" if is_wide else "name value size info other section"
        ).split()
        self._symbol_shift = 32 if is_wide else 8
        (self._table,) = self.word.unpack_from(data, 40 if is_wide else 32)
        count, names = self._format("HH").unpack_from(data, 60 if is_wide else 48)
        first = self._read_section(0)
        self.sections = [self._read_section(index) for index in range(count or first.size)]
        self._section_names = self._content(first.link if names == _EXTENDED else names)
        self._symbol_table = self._find(_SYMBOL_TABLE)
        self._names = bytearray(self._content(self.sections[self._symbol_table].link))
        self._extended = self.numbers(self._find(_SECTION_NUMBERS))
        rows = self._symbol.iter_unpack(self._content(self._symbol_table))
        self.symbols = [self._read_symbol(index, row) for index, row in enumerate(rows)]

    def _format(self, letters: str) -> struct.Struct:
        return struct.Struct(self._order + letters)

    def _read_section(self, index: int) -> Section:
        return Section(*self._section.unpack_from(self.data, self._table + index * self._section.size))

    def _read_symbol(self, index: int, row: tuple[int, ...]) -> Symbol:
        fields = {name: row[place] for place, name in enumerate(self._fields)}
        section = self._extended[index] if fields["section"] == _EXTENDED else fields["section"]
        return Symbol(_string_at(self._names, fields["name"]), fields, section)

    def _find(self, kind: int) -> int:
        return next((index for index, each in enumerate(self.sections) if each.kind == kind), 0)

    def _content(self, index: int) -> bytes:
        section = self.sections[index]
        return bytes(self.data[section.offset : section.offset + section.size]) if index else b""

    def numbers(self, index: int) -> list[int]:
        return [each for (each,) in self._format("I").iter_unpack(self._content(index))]

    def section_name(self, index: int) -> bytes:
        return _string_at(self._section_names, self.sections[index].name)

    def references(self, relocations: Section) -> list[tuple[int, int, int]]:
        """Each one's place in the file, its offset in the section that it changes, and its symbol."""
        row = struct.Struct(self.word.format + self.word.format[1:] * (relocations.entry_size // self.word.size - 1))
        rows = row.iter_unpack(self.data[relocations.offset : relocations.offset + relocations.size])
        return [
            (relocations.offset + n * row.size, each[0], each[1] >> self._symbol_shift) for n, each in enumerate(rows)
        ]

    def retarget(self, place: int, symbol: int) -> None:
        (info,) = self.word.unpack_from(self.data, place + self.word.size)
        kind = info & ((1 << self._symbol_shift) - 1)
        self.word.pack_into(self.data, place + self.word.size, symbol << self._symbol_shift | kind)

    def name_symbol(self, symbol: Symbol, name: bytes) -> None:
        symbol.name, symbol.fields["name"] = name, len(self._names)
        self._names += name + b"\0"

    def add_symbol(self, name: bytes, like: Symbol | None) -> int:
        """Another name for `like`, or else a weak reference."""
        fields = dict(like.fields) if like else {**dict.fromkeys(self._fields, 0), "info": _WEAK << 4}
        self.symbols.append(Symbol(name, fields, like.section if like else 0))
        self.name_symbol(self.symbols[-1], name)
        return len(self.symbols) - 1

    def finished(self) -> bytes:
        rows = (self._symbol.pack(*map(each.fields.__getitem__, self._fields)) for each in self.symbols)
        self._replace(self._symbol_table, b"".join(rows))
        self._replace(self.sections[self._symbol_table].link, bytes(self._names))
        if self._extended:
            numbers = (each.section * (each.fields["section"] == _EXTENDED) for each in self.symbols)
            self._replace(self._find(_SECTION_NUMBERS), b"".join(map(self._format("I").pack, numbers)))
        return bytes(self.data)

    def _replace(self, index: int, content: bytes) -> None:
        self.data += bytes(-len(self.data) % 8)
        moved = self.sections[index]._replace(offset=len(self.data), size=len(content))
        self._section.pack_into(self.data, self._table + index * self._section.size, *moved)
        self.data += content


def _string_at(table: bytes | bytearray, start: int) -> bytes:
    return bytes(table[start : table.index(0, start)])


def may_be_instance(name: bytes) -> bool:
    """Does the mangled name have template arguments anywhere, outside the identifiers in it?"""
    place = 0
    while found := _LENGTH_OR_ARGUMENTS.search(name, place):
        if not found[0].isdigit():
            return True
        place = found.end() + int(found[0])
    return False


def _can_be_renamed(symbol: Symbol) -> bool:
    is_code = symbol.kind == _FUNCTION or symbol.name.startswith((b"_ZTV", b"_ZTT", b"_ZTC"))
    is_ours = b"7dethrow" in symbol.name or b"dethrow_" in symbol.name or symbol.name.endswith(SUFFIX)
    return (
        is_code
        and symbol.binding == _WEAK
        and symbol.name.startswith(b"_Z")
        and not (is_ours or _SHARED.match(symbol.name))
    )


class Isolation:
    def __init__(self, file: Object, exports_instances: bool) -> None:
        self._file, self._exports_instances = file, exports_instances
        self._groups = [(each, file.numbers(n)[1:]) for n, each in enumerate(file.sections) if each.kind == _GROUP]
        self._group_of = {section: n for n, (_, members) in enumerate(self._groups) for section in members}
        self._relocations = {each.info: each for each in file.sections if each.kind in _RELOCATIONS}
        self._used = self._groups_in_use()

    def _targets(self, section: int) -> list[Symbol]:
        relocations = self._relocations.get(section)
        return [self._file.symbols[each] for _, _, each in self._file.references(relocations)] if relocations else []

    def _groups_in_use(self) -> set[int | None]:
        used = set()
        for section in self._relocations:
            if self._file.sections[section].flags & _ALLOCATED and self._file.section_name(section) != _VTABLE_LIST:
                targets = (each for each in self._targets(section) if each.binding != _LOCAL)
                used |= {self._group_of.get(each.section) for each in targets} - {self._group_of.get(section)}
        return used

    def _has_key_function(self, symbol: Symbol) -> bool:
        """Then this is the program's only copy of the vtable."""
        targets = self._targets(symbol.section) if symbol.name.startswith(b"_ZTV") else []
        return any(each.section and each.binding != _WEAK for each in targets)

    def _keeps_old_name(self, symbol: Symbol) -> bool:
        """As a second name, where another object may count on this one for the definition."""
        if self._group_of[symbol.section] not in self._used or symbol.name.startswith((b"_ZTT", b"_ZTC")):
            return True
        return self._has_key_function(symbol) or (self._exports_instances and may_be_instance(symbol.name))

    def run(self) -> None:
        file = self._file
        defined: list[list[Symbol]] = [[] for _ in self._groups]
        for symbol in file.symbols:
            if symbol.binding != _LOCAL and symbol.section in self._group_of:
                defined[self._group_of[symbol.section]].append(symbol)
        for number, symbols in enumerate(defined):
            if not symbols or not all(map(_can_be_renamed, symbols)):
                continue
            old_names = [(each.name, each) for each in symbols] if any(map(self._keeps_old_name, symbols)) else []
            for symbol in dict.fromkeys([*symbols, file.symbols[self._groups[number][0].info]]):
                file.name_symbol(symbol, (symbol.name or symbols[0].name) + SUFFIX)
            for name, symbol in old_names:
                file.add_symbol(name, symbol)
        self._list_both_vtables()

    def _list_both_vtables(self) -> None:
        """A class lists its vtable twice. The first is to be untranslated code's, and the second translated code's."""
        file = self._file
        numbers = {each.name: number for number, each in enumerate(file.symbols)}
        for section, relocations in self._relocations.items():
            for place, offset, number in (
                file.references(relocations) if file.section_name(section) == _VTABLE_LIST else ()
            ):
                symbol = file.symbols[number]
                if symbol.binding != _LOCAL and symbol.name.startswith(b"_ZTV"):
                    name = symbol.name.partition(SUFFIX)[0] + SUFFIX * (offset // file.word.size % 2)
                    if name not in numbers:
                        numbers[name] = file.add_symbol(name, None)
                    file.retarget(place, numbers[name])


def isolate(path: str, exports_instances: bool = True) -> None:
    """Any file but a translated ELF object stays as it is.

    `exports_instances` says that another unit may use a template's instance without having its definition.
    """
    with open(path, "r+b") as stream:
        data = stream.read()
        is_relocatable = data.startswith(b"\x7fELF") and data[16:18] in (b"\1\0", b"\0\1")
        if is_relocatable and (_TRANSLATED_MARK in data or b"7dethrow" in data):
            file = Object(data)
            Isolation(file, exports_instances).run()
            stream.seek(0)
            stream.write(file.finished())


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        isolate(argument)
