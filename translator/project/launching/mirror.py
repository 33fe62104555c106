"""The folder from which one translation is compiled.

It holds each of the user's files that the source reads, at its absolute path. A #line gives each the name that the
compiler would have given it. The copy of an include folder is searched instead of the original, never as well, since
#include_next would find a header's own original. So it also links to the files that __has_include may ask for.
"""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from ... import resources
from ..compilers.arguments import FORCED_OPTIONS, SEARCH_OPTIONS, Argument
from ..output.build_flags import Flag
from ..output.layout import RUNTIME_FOLDER, naming_original, prefix_maps
from ..paths import is_within
from ..pipeline import Plan
from ..tree import Tree
from .original import Reading
from .precompiled import PRECOMPILED_SUFFIXES

_INCLUDE = re.compile(rb'^([ \t]*#[ \t]*(?:include|import)[ \t]*)[<"]([^>"\r\n\0]+)[>"]', re.MULTILINE)


class Mirror:
    def __init__(self, folder: str, tree: Tree, plan: Plan, reading: Reading) -> None:
        self.folder, self._tree, self._plan, self._reading = folder, tree, plan, reading
        self._layout = plan.layout
        parsed = set(plan.layout.originals.values())
        self.unparsed = [path for path in reading.spellings if path not in parsed and tree.place_of(path) is not None]
        """The user's headers that the compiler reads, and the parser did not."""
        self._originals = {
            place: path for place, path in plan.layout.originals.items() if not is_within(place, RUNTIME_FOLDER)
        } | {tree.place_of(path) or "": path for path in self.unparsed}

    def write(self) -> None:
        for place, path in self._originals.items():
            (target := Path(self.folder, place)).parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(self._content(place, path))
            # __TIMESTAMP__, GCC's #pragma once and ccache all look at the time.
            status = os.stat(path)
            os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))
        for place, text in self._layout.links.items():
            self._link(place, text)
        for place, path in self._possibly_probed():
            self._link(place, os.path.join(self.folder, self._places.get(os.path.realpath(path), path)))
        for place in self._folders_passed_through():
            os.makedirs(os.path.join(self.folder, place), exist_ok=True)

    def arguments(self, options: list[Argument]) -> Iterator[str]:
        """Those that compile the translation, from those that compile the original."""
        for argument in options:
            if argument.option in FORCED_OPTIONS and os.path.realpath(argument.value or "") in self._places:
                before = argument.words[:-1] if len(argument.words) > 1 else (argument.option,)
                yield from (*before, self.copy_of(os.path.realpath(argument.value or "")))
            elif argument.option not in SEARCH_OPTIONS:
                yield from argument.words
        for flag in (*self._search_flags(), *self._layout.other_flags, *prefix_maps("debug", self._tree, self._layout)):
            if flag.place is not None and is_within(flag.place, RUNTIME_FOLDER):
                flag = replace(flag, place=str(resources.RUNTIME) + flag.place.removeprefix(RUNTIME_FOLDER))
            yield flag.spelled(self.folder)

    def copy_of(self, real: str) -> str:
        return f"{self.folder}/{self._places[real]}"

    def original_name(self, path: str) -> str:
        """What the compiler would have called a file that it read from here."""
        if not is_within(os.path.normpath(path), self.folder):
            return path
        real = os.path.realpath(path)
        if is_within(real, self.folder):
            real = self._originals.get(Path(real).relative_to(self.folder).as_posix(), real)
        return self._reading.spellings.get(real, real)

    @cached_property
    def _places(self) -> dict[str, str]:
        return {path: place for place, path in reversed(self._originals.items())}

    def _content(self, place: str, path: str) -> bytes:
        text = self._layout.texts[place] if place in self._layout.texts else Path(path).read_bytes()
        if self._tree.place_of(path) is None:
            return text
        return naming_original(_INCLUDE.sub(self._redirected, text), self._reading.spellings.get(path, path))

    def _redirected(self, directive: re.Match[bytes]) -> bytes:
        name = os.fsdecode(directive[2])
        if os.path.isabs(name) and os.path.realpath(name) in self._places:
            return directive[1] + b'"%s"' % os.fsencode(self.copy_of(os.path.realpath(name)))
        return directive[0]

    def _search_flags(self) -> Iterator[Flag]:
        flags = iter(self._layout.search_flags)
        for flag in flags:
            whole = [flag] if flag.place is not None else [flag, next(flags)]
            place = whole[-1].place or ""
            is_original = os.path.isabs(place) and self._tree.place_of(place) is not None
            # An original that is searched last serves the includes that climb out of the roots.
            if not is_original or flag.before == "-idirafter":
                yield from whole

    def _possibly_probed(self) -> Iterator[tuple[str, str]]:
        """Also what the compiler reaches through the user's folders, and is not the user's."""
        named = (path for _, analysis in self._plan.coverage.analyses for path in analysis.inputs.candidates)
        for path in map(os.path.abspath, (*named, *self._reading.spellings.values())):
            place = self._tree.place_of(path, with_holes=True)
            if place is not None and os.path.isfile(path) and not path.endswith(PRECOMPILED_SUFFIXES):
                yield place, path

    def _folders_passed_through(self) -> Iterator[str]:
        """`a/../b.h` needs `a`, and -Wmissing-include-dirs objects to a folder from which nothing was included."""
        yield from (flag.place for flag in self._layout.search_flags if flag.place and not os.path.isabs(flag.place))
        for name in self._reading.spellings.values():
            folders = (parent.parent for parent in Path(name).absolute().parents if parent.name == "..")
            yield from filter(None, (self._tree.place_of(os.path.normpath(folder)) for folder in folders))

    def _link(self, place: str, text: str) -> None:
        path = Path(self.folder, place)
        with suppress(FileExistsError):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                path.symlink_to(text)
            except OSError:
                # Windows lets few users make links.
                if not os.path.lexists(path):
                    shutil.copy2(path.parent / text, path)
