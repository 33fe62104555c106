"""What the project layer hands to the engine, and what it gets back."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .diagnostics import Diagnostic


@dataclass(frozen=True)
class Style:
    dialect: str = "odf"
    classic: bool = False
    template_folders: tuple[str, ...] = ()
    name_originals: bool = False
    """Start each changed file of the tree with a #line that names the original."""
    check_scaffolding: bool = False
    """Also report the scaffolding that hand-written dialect code forgot."""
    other_branches: bool = True
    """Also analyse, or report, the #if branches that the flags do not select. A build that translates has no need."""
    other_instances: bool = True
    """Enforce a template's noexcept also for the instances that no unit has. Nor has a build any need of that."""
    terminate_on_bad_alloc: bool = False
    """The runtime will end the program where it would throw bad_alloc or length_error, so allocating needs no guard."""


class Expansion(NamedTuple):
    """A use of a macro, written out."""

    path: str
    start: int
    end: int
    text: bytes | None
    first_line: int = 0
    last_line: int = 0


@dataclass(frozen=True)
class Unit:
    """One parse. Every path is absolute, with symbolic links resolved."""

    path: str
    arguments: tuple[str, ...]
    """For libclang, posing as the user's compiler."""
    fallback_arguments: tuple[str, ...] | None
    """For libclang as itself, when the pose does not parse."""
    tree_roots: tuple[str, ...]
    """The user's files and folders."""
    library_roots: tuple[str, ...]
    """The files and folders that are translated into the overlay."""
    library_cache: str | None
    """A folder, particular to this dethrow, compiler and flags, for what was learnt about library headers."""
    before_cxx11: bool = False
    """The source is C++98 or C++03, although it is parsed and built as C++11."""
    built_lines: tuple[tuple[str, int], ...] = ()
    """Files and lines that the real compiler builds, and that the parse is made to take too."""
    macro_uses: tuple[tuple[str, int], ...] = ()
    """If there are any, only their expansions are wanted. Each is a path and an offset."""
    expansions: tuple[Expansion, ...] = ()
    """The files are parsed and edited with these in them."""


@dataclass(frozen=True)
class UnitResult:
    files: tuple[str, ...]
    """Every file that the parse read."""
    includes: tuple[tuple[str, str], ...]
    """The same files as (the path that the preprocessor opened, its real path)."""
    diagnostics: tuple[Diagnostic, ...]
    findings: bytes
    """For `engine.merge` alone."""
    expansions: tuple[Expansion, ...] = ()


@dataclass(frozen=True)
class Translation:
    texts: dict[str, bytes]
    """The new text of each file that changed, in the tree or in a library."""
    diagnostics: tuple[Diagnostic, ...]
    macro_uses: tuple[tuple[str, int], ...] = ()
    """Those that stand in the way of some edit."""
    unparsed_lines: dict[str, frozenset[int]] = field(default_factory=dict)
    """By file, the statements that no parse has seen, and that could need a cleanup."""
