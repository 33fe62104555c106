"""Hands libclang the flags that dethrow does not know, and reports those that change the language but cannot go."""

import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

from ...diagnostics import Code
from ..running.cache import Cache, key_of
from .commands import Command
from .toolchain import Toolchain

FLAG_NOT_PARSED = Code(
    "DT015",
    "warning",
    "the parser does not know {flag}, so it sees only the macros that this flag defines",
    "if the flag changes which functions the code calls, or which objects it makes, build without it",
)

# GCC lists these as options of the language, but they decide what is emitted, or limits, and not what code means.
_NOT_ABOUT_MEANING = re.compile(
    r"-f(no-)?(implicit-(inline-)?templates|implement-inlines|extern-tls-init|use-cxa-.*|weak|pretty-templates"
    r"|elide-type|optional-diags|concepts-diagnostics-depth=.*|constexpr-(cache-depth|loop-limit|ops-limit)=.*"
    r"|abi-.*|canonical-system-headers|track-macro-expansion.*|tabstop=.*|(wide-)?exec-charset=.*|nothrow-opt"
    r"|enforce-eh-specs|fold-simple-inlines|ext-numeric-literals|emit-struct-debug.*|builtin-.*|permissive"
    r"|declone-ctor-dtor|printf-return-value|max-include-depth=.*|lang-info.*|stats|default-inline"
    r"|input-charset=(?i:iso.?8859.*|latin.*|(cp|windows-)125.|(us-)?ascii|utf-?8))"
)


@dataclass(frozen=True)
class UnknownFlags:
    accepted: tuple[str, ...] = ()
    """The words that libclang takes."""
    lost: tuple[str, ...] = ()
    """The flags that it refuses, of those that may change the language."""


def try_unknown_flags(command: Command, toolchain: Toolchain, cache: Cache) -> UnknownFlags:
    flags = command.flags
    if not flags.unknown:
        return UnknownFlags()
    key = key_of(flags.unknown, flags.language, toolchain)
    outcome = cache.load(UnknownFlags, key)
    if outcome is None:
        known = ("-xc++", "-w", f"--target={toolchain.target}", toolchain.standard_flag, *flags.language)
        accepted: list[str] = []
        refused: list[str] = []
        for words in flags.unknown:
            if _libclang_takes((*known, *accepted, *words)):
                accepted += words
            elif not _NOT_ABOUT_MEANING.fullmatch(words[-1]):
                refused.append(words[-1])
        outcome = UnknownFlags(tuple(accepted), _about_the_language(refused, command, toolchain))
        cache.store(key, outcome)
    return outcome


def _libclang_takes(words: Sequence[str]) -> bool:
    from ...frontend.library import cindex  # type: ignore[attr-defined]

    try:
        unit = cindex.Index.create().parse("empty.cpp", words, [("empty.cpp", "")])
    except cindex.TranslationUnitLoadError:
        return False
    return all(problem.severity < cindex.Diagnostic.Error for problem in unit.diagnostics)


def _about_the_language(flags: Sequence[str], command: Command, toolchain: Toolchain) -> tuple[str, ...]:
    """GCC says which of its options are the language's. Of another Clang's, only those for the machine are not."""
    if toolchain.is_clang or not flags:
        return tuple(flag for flag in flags if flag.startswith("-f") and not flag.startswith("-fsanitize"))
    ask = [*command.compiler, "--help=c++"]
    manual = subprocess.run(ask, cwd=command.directory, capture_output=True, text=True, errors="replace").stdout
    listed = set(re.findall(r"^  -f(?:no-)?([\w+-]+)", manual, re.MULTILINE))
    return tuple(flag for flag in flags if re.sub(r"^-f(no-)?|=.*", "", flag) in listed)
