"""What the user asked for, from the command line, the API or dethrow.toml."""

import os
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from ..units import Style
from .errors import UsageError

StrPath = str | os.PathLike[str]
DIALECTS = ("odf", "tcu")


@dataclass(frozen=True)
class Settings:
    """Relative paths start from the working folder."""

    dialect: str = "odf"
    classic: bool = False
    compiler: str | None = None
    """A command, split as a shell would. None means each compile command's own, then $CXX, then c++."""
    flags: tuple[str, ...] = ()
    compile_commands: StrPath | None = None
    """compile_commands.json, or the folder that holds it."""
    libraries: tuple[StrPath, ...] = ()
    """Third-party headers and folders to translate into the overlay."""
    overlay: bool = True
    """Translate the standard library's headers."""
    templates: tuple[StrPath, ...] = ()
    exclude: tuple[str, ...] = ()
    """Patterns of paths, relative to SOURCE, that are not parsed on their own."""
    unreached_headers: bool = True
    """Parse the headers that no source file includes."""
    name_originals: bool = False
    jobs: int | None = None
    timeout_seconds: float = 180
    """The longest that one file may take."""
    ignore: tuple[str, ...] = ()
    """Warnings to silence: each a code, or CODE:PATTERN for the files and folders that the pattern fits."""
    ignore_paths: tuple[str, ...] = ()
    """Patterns of files and folders in which all warnings are silenced."""
    baseline: StrPath | None = None
    """A file of warnings that are accepted."""
    update_baseline: bool = False
    """Write this run's warnings to that file."""
    warnings_as_errors: bool = False
    terminate_on_bad_alloc: bool = False
    """A throw of bad_alloc or length_error ends the program, and what only those could leak gets no guard."""

    def __post_init__(self) -> None:
        if self.dialect not in DIALECTS:
            raise UsageError(f"the dialect must be {' or '.join(DIALECTS)}, not {self.dialect}")

    @property
    def processes(self) -> int:
        return self.jobs or os.cpu_count() or 1

    def excludes(self, place: str) -> bool:
        return any(fnmatch(place, pattern) or fnmatch(place, f"{pattern.rstrip('/')}/*") for pattern in self.exclude)

    def style(self) -> Style:
        return Style(
            dialect=self.dialect,
            classic=self.classic,
            template_folders=tuple(str(Path(folder).resolve()) for folder in self.templates),
            name_originals=self.name_originals,
            terminate_on_bad_alloc=self.terminate_on_bad_alloc,
        )
