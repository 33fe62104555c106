"""How each file is compiled: from compile_commands.json, or from the flags given."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from ...diagnostics import Code
from ..errors import Refusal, UsageError
from ..limits import MOST_LIST_BYTES, read_at_most
from ..settings import Settings
from .arguments import Argument, split_arguments, split_words
from .flags import CompilerFlags, read_flags, with_absolute_paths

BAD_DATABASE = Code(
    "DT002",
    "error",
    "this is not a compilation database: {reason}",
    "generate it again; CMake does so with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
)

_LAUNCHERS = ("ccache", "sccache", "distcc", "icecc", "buildcache")
_COMPILER_NAME = re.compile(r"([\w.]+-)*(gcc|g\+\+|cc|c\+\+|clang|clang\+\+)(-[\d.]+)?(-posix|-win32)?(\.exe)?")


@dataclass(frozen=True)
class Command:
    compiler: tuple[str, ...]
    flags: CompilerFlags
    directory: str
    arguments: tuple[Argument, ...] = field(compare=False)
    """All of them, also those that do not bear on the parse."""


def read_command(words: Sequence[str], directory: str) -> Command:
    """`words` start with the compiler, or with a launcher such as ccache and then the compiler."""
    while len(words) > 1 and (length := _launcher_length(words)):
        words = words[length:]
    if not words:
        raise UsageError("the compiler's name is empty")
    compiler = tuple(words[: _compiler_length(words, directory)])
    arguments = tuple(split_arguments(words[len(compiler) :], directory))
    return Command(compiler, read_flags(arguments, directory), directory, arguments)


def _launcher_length(words: Sequence[str]) -> int:
    """Meson lists `dethrow launch` in its compilation database, as a part of the compiler."""
    if Path(words[0]).stem == "dethrow" and words[1] == "launch":
        starts = (index for index, word in enumerate(words) if _COMPILER_NAME.fullmatch(os.path.basename(word)))
        return words.index("--") + 1 if "--" in words else next(starts, 2)
    return int(Path(words[0]).stem in _LAUNCHERS)


def _compiler_length(words: Sequence[str], directory: str) -> int:
    """A wrapper's own words (`zig c++`, `env A=1 /usr/bin/g++`) belong to the compiler; a flag or a file does not."""
    leading = list(takewhile(lambda word: not word.startswith("-"), words))
    for length, word in enumerate(leading, 1):
        if _COMPILER_NAME.fullmatch(os.path.basename(word)):
            return length

    def is_subcommand(word: str) -> bool:
        return bool(re.fullmatch(r"\w[\w+-]*", word)) and not os.path.exists(os.path.join(directory, word))

    return 1 + len(list(takewhile(is_subcommand, leading[1:])))


def compiler_words(settings: Settings) -> list[str]:
    compiler = settings.compiler or os.environ.get("CXX") or "c++"
    try:
        return [compiler] if os.path.isfile(compiler) else split_words(compiler)
    except ValueError as error:
        raise UsageError(f"cannot read the compiler's name {compiler}: {error}") from error


class Commands:
    def __init__(self, settings: Settings, default: Command | None = None) -> None:
        self.default = default or read_command([*compiler_words(settings), *settings.flags], os.getcwd())
        self._extra = tuple(split_arguments(with_absolute_paths(settings.flags, os.getcwd()), os.getcwd()))
        self._listed: dict[str, list[Command]] = {}
        self.has_database = settings.compile_commands is not None
        if settings.compile_commands is not None:
            for path, command in _read_database(Path(settings.compile_commands)):
                self._listed.setdefault(path, []).append(self._extended(command, bool(settings.compiler)))

    def lists(self, path: str) -> bool:
        return path in self._listed

    def of(self, path: str) -> list[Command]:
        """A file that the database lacks borrows from its nearest neighbour, as in clangd."""
        if path in self._listed:
            return list(dict.fromkeys(self._listed[path]))
        candidates = [listed for listed in self._listed if not listed.endswith((".c", ".s", ".S", ".m"))]
        if not candidates:
            return [self.default]
        return self._listed[max(candidates, key=lambda listed: _shared_folders(listed, path))][:1]

    def _extended(self, command: Command, replace_compiler: bool) -> Command:
        compiler = self.default.compiler if replace_compiler else command.compiler
        arguments = (*command.arguments, *self._extra)
        return Command(compiler, read_flags(arguments, command.directory), command.directory, arguments)


def _shared_folders(one: str, other: str) -> int:
    return len(set(Path(one).parents) & set(Path(other).parents))


def _read_database(location: Path) -> list[tuple[str, Command]]:
    path = (location / "compile_commands.json" if location.is_dir() else location).absolute()
    if not path.is_file():
        raise UsageError(f"there is no {path}; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    try:
        entries = json.loads(read_at_most(path, MOST_LIST_BYTES))
        if not entries:
            raise Refusal(BAD_DATABASE.at(str(path), reason="it lists no file"))
        return [_read_entry(entry, path.parent) for entry in entries]
    except json.JSONDecodeError as error:
        raise Refusal(BAD_DATABASE.at(str(path), error.lineno, error.colno, reason=error.msg)) from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal(BAD_DATABASE.at(str(path), line, reason="it is not saved as UTF-8")) from error
    except KeyError as error:
        raise Refusal(BAD_DATABASE.at(str(path), reason=f"an entry has no {error}")) from error
    except (TypeError, ValueError, AttributeError, RecursionError) as error:
        raise Refusal(BAD_DATABASE.at(str(path), reason="it is not a list of compile commands")) from error


def _read_entry(entry: dict[str, str], folder: Path) -> tuple[str, Command]:
    directory = os.path.join(folder, entry["directory"])
    words = list(entry["arguments"]) if "arguments" in entry else split_words(entry["command"])
    return os.path.realpath(os.path.join(directory, entry["file"])), read_command(words, directory)
