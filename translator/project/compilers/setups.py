"""Turns a file and its compile command into a unit for the engine."""

import os
import re
from dataclasses import dataclass, replace

from ... import resources
from ...stdlibs.known import is_standard_folder
from ...targets import sketches
from ...units import Unit
from ..errors import UsageError
from ..paths import unique, without
from ..running.cache import Cache, key_of
from ..settings import Settings
from ..tree import HEADER_SUFFIXES, Tree
from .commands import Command
from .flags import CompilerFlags, SearchFolder
from .parse_arguments import bundled_headers, plain_arguments, posing_arguments
from .toolchain import Toolchain, find_toolchain
from .unknown_flags import try_unknown_flags

_PROGRAM_MACRO = re.compile(r"-[DU](?!_|NDEBUG)")


@dataclass(frozen=True)
class Setup:
    """What the files that share a compile command have in common."""

    toolchain: Toolchain
    flags: CompilerFlags
    standard_roots: tuple[str, ...]
    """The standard library's folders, if they are translated."""
    arguments: tuple[str, ...]
    fallback_arguments: tuple[str, ...]
    library_cache: str | None
    lost_flags: tuple[str, ...]
    """Those that may change the language, and that libclang does not take."""

    @property
    def search(self) -> tuple[SearchFolder, ...]:
        """The user's folders, less those that the compiler ignores because they are its own."""
        return tuple(folder for folder in self.flags.search if folder.path not in self.toolchain.folders)


@dataclass(frozen=True)
class Job:
    unit: Unit
    setup: Setup
    is_optional: bool
    """Nothing is known to compile this file, so it may fail to parse."""


class Setups:
    def __init__(self, settings: Settings, tree: Tree, cache: Cache, style_key: str) -> None:
        self.libraries = tuple(os.path.realpath(library) for library in settings.libraries)
        for library in self.libraries:
            if not os.path.exists(library):
                raise UsageError(f"the library {library} does not exist")
        self._settings, self._tree, self._cache, self._style_key = settings, tree, cache, style_key
        self._known: dict[Command, Setup] = {}
        self._toolchains: dict[tuple[object, ...], Toolchain] = {}

    def job(self, place: str, command: Command, *, is_optional: bool) -> Job:
        setup, path = self.of(command), self._tree.files[place]
        # Read as a header, a file's own `#pragma once` holds when it is included again.
        extra = ["-xc++-header"] if path.endswith(HEADER_SUFFIXES) else sketches.parse_arguments(path)
        home = os.path.realpath(os.path.join(self._tree.base, os.path.dirname(place)))
        if home != os.path.dirname(path):
            # The compiler looks for "quoted" headers beside a link, but the parse opens the link's target.
            extra += ["-iquote", home]
        unit = Unit(
            path=path,
            arguments=(*setup.arguments, *extra),
            fallback_arguments=(*setup.fallback_arguments, *extra),
            tree_roots=unique(part for root in self._tree.roots for part in without(root, self._tree.holes)),
            library_roots=(*setup.standard_roots, *self.libraries),
            library_cache=setup.library_cache,
            before_cxx11=setup.toolchain.before_cxx11,
        )
        return Job(unit, setup, is_optional)

    def of(self, command: Command) -> Setup:
        if command not in self._known:
            self._known[command] = self._set_up(command)
        return self._known[command]

    def _toolchain_of(self, command: Command) -> Toolchain:
        question = (command.compiler, command.flags.toolchain, command.directory)
        if question not in self._toolchains:
            self._toolchains[question] = find_toolchain(*question, self._cache)
        toolchain = self._toolchains[question]
        # With -nostdinc++, the standard library is among the user's include folders.
        named = [folder.path for folder in command.flags.search if is_standard_folder(folder.path)]
        return replace(toolchain, library_folders=toolchain.library_folders or unique(named))

    def _set_up(self, command: Command) -> Setup:
        toolchain = self._toolchain_of(command)
        unknown = try_unknown_flags(command, toolchain, self._cache)
        flags = replace(command.flags, language=(*command.flags.language, *unknown.accepted))
        self._tree.leave_out(
            [*toolchain.folders, *toolchain.library_folders, bundled_headers(), str(resources.RUNTIME)]
        )
        standard_roots = toolchain.library_folders if self._settings.overlay else ()
        library_cache = None
        if standard_roots or self.libraries:
            # Projects share what is known of the standard library, which ignores their folders and their own macros.
            macros = [flag for flag in flags.preprocessor if self.libraries or not _PROGRAM_MACRO.match(flag)]
            key = key_of(toolchain, macros, flags.language, standard_roots, self._style_key)
            library_cache = self._cache.library_folder(key)
        posing, plain = posing_arguments(toolchain, flags), plain_arguments(toolchain, flags)
        return Setup(toolchain, flags, standard_roots, posing, plain, library_cache, unknown.lost)
