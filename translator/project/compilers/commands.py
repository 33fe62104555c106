"""How each file is compiled: from compile_commands.json, or from the flags given."""

import json
import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from ...diagnostics import Code
from ..errors import Refusal, UsageError
from ..settings import Settings
from .flags import Argument, CompilerFlags, read_flags, split_arguments, with_absolute_paths

BAD_DATABASE = Code(
    "DT002",
    "error",
    "this is not a compilation database: {reason}",
    "generate it again; CMake does so with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
)

_LAUNCHERS = ("ccache", "sccache", "distcc", "icecc")


@dataclass(frozen=True)
class Command:
    compiler: tuple[str, ...]
    flags: CompilerFlags
    directory: str
    arguments: tuple[Argument, ...] = field(compare=False)
    """All of them, also those that do not bear on the parse."""


def read_command(words: Sequence[str], directory: str) -> Command:
    """`words` start with the compiler, or with a launcher such as ccache and then the compiler."""
    while len(words) > 1 and os.path.basename(words[0]) in _LAUNCHERS:
        words = words[1:]
    if not words:
        raise UsageError("the compiler's name is empty")
    # A wrapper's own words (`zig c++`) belong to the compiler; a flag or a file does not.
    compiler = (words[0], *takewhile(re.compile(r"\w[\w+-]*").fullmatch, words[1:]))
    arguments = tuple(split_arguments(words[len(compiler) :], directory))
    return Command(compiler, read_flags(arguments, directory), directory, arguments)


def compiler_words(settings: Settings) -> list[str]:
    compiler = settings.compiler or os.environ.get("CXX") or "c++"
    try:
        return [compiler] if os.path.isfile(compiler) else shlex.split(compiler)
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
        return self._listed[max(candidates, key=lambda listed: len(os.path.commonpath([listed, path])))][:1]

    def _extended(self, command: Command, replace_compiler: bool) -> Command:
        compiler = self.default.compiler if replace_compiler else command.compiler
        arguments = (*command.arguments, *self._extra)
        return Command(compiler, read_flags(arguments, command.directory), command.directory, arguments)


def _read_database(location: Path) -> list[tuple[str, Command]]:
    path = (location / "compile_commands.json" if location.is_dir() else location).absolute()
    if not path.is_file():
        raise UsageError(f"there is no {path}; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    try:
        entries = json.loads(path.read_bytes())
        if not entries:
            raise Refusal(BAD_DATABASE.at(str(path), reason="it lists no file"))
        return [_read_entry(entry, path.parent) for entry in entries]
    except json.JSONDecodeError as error:
        raise Refusal(BAD_DATABASE.at(str(path), error.lineno, error.colno, reason=error.msg)) from error
    except KeyError as error:
        raise Refusal(BAD_DATABASE.at(str(path), reason=f"an entry has no {error}")) from error
    except (TypeError, ValueError, AttributeError) as error:
        raise Refusal(BAD_DATABASE.at(str(path), reason="it is not a list of compile commands")) from error


def _read_entry(entry: dict[str, str], folder: Path) -> tuple[str, Command]:
    directory = os.path.join(folder, entry["directory"])
    words = list(entry["arguments"]) if "arguments" in entry else shlex.split(entry["command"])
    return os.path.realpath(os.path.join(directory, entry["file"])), read_command(words, directory)
