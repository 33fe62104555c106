"""Sorts a compiler's command line into what bears on the parse. Everything else is dropped."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import UsageError

SEARCH_OPTIONS = ("-iquote", "-I", "-isystem", "-idirafter")
"""In the order that the preprocessor searches them."""
FORCED_OPTIONS = ("-include", "-imacros")

_TOOLCHAIN_OPTIONS = ("--sysroot", "-isysroot", "--target", "-target", "--gcc-toolchain", "--specs", "-specs", "-B")
_JOINABLE = (*SEARCH_OPTIONS, *FORCED_OPTIONS, "-isysroot", "-D", "-U", "-B", "-MF", "-o")
_TAKES_VALUE = {
    *_JOINABLE,
    *_TOOLCHAIN_OPTIONS,
    *("-x", "-MT", "-MQ", "-MJ", "-Xclang", "-Xlinker", "-Xassembler", "-Xpreprocessor", "-mllvm", "--param"),
    *("-include-pch", "-arch", "-T", "-L", "-l", "-u", "-z"),
}
_LANGUAGE = re.compile(
    r"-f(no-)?((un)?signed-char|short-wchar|short-enums|char8_t|sized-deallocation|aligned-new|operator-names"
    r"|ms-extensions|gnu-keywords|access-control|elide-constructors|threadsafe-statics|builtin|dollars-in-identifiers)"
    r"|-ffreestanding|-fpack-struct(=\d+)?|-f(template|constexpr)-depth=\d+"
    r"|-m(32|64|x32|thumb|arm|big-endian|little-endian)|-m(arch|cpu|fpu|float-abi|mcu|abi)=.+"
    r"|-m(no-)?(sse[\d.]*|ssse3|avx2?|avx512(f|bw|cd|dq|vl)|fma|bmi2?|popcnt|lzcnt|aes|pclmul|f16c|sha)"
)
_SETS_MACROS = re.compile(
    r"-std=.+|-ansi|-O.*|-m.+|-pthread|-stdlib=.+|-nostdinc(\+\+)?|--gcc-install-dir=.+"
    r"|-f(no-)?(pic|PIC|pie|PIE|fast-math|finite-math-only|math-errno|inline|sanitize=.+|stack-protector.*"
    r"|coroutines|concepts|cf-protection.*)"
)
_RESPONSE_FILE_DEPTH = 16


@dataclass(frozen=True)
class Argument:
    """An option with its value, or any other single word."""

    option: str
    value: str | None
    words: tuple[str, ...]

    @property
    def is_input(self) -> bool:
        return not self.option.startswith("-")


@dataclass(frozen=True)
class SearchFolder:
    option: str
    path: str


@dataclass(frozen=True)
class CompilerFlags:
    search: tuple[SearchFolder, ...]
    """With real paths, in the order of the search."""
    preprocessor: tuple[str, ...]
    """-D, -U and forced includes."""
    language: tuple[str, ...]
    """Those that libclang is known to accept."""
    toolchain: tuple[str, ...]
    """Those that can change the real compiler's target, folders or macros."""


def in_search_order(folders: Iterable[SearchFolder]) -> tuple[SearchFolder, ...]:
    return tuple(sorted(dict.fromkeys(folders), key=lambda folder: SEARCH_OPTIONS.index(folder.option)))


def expand_response_files(words: Sequence[str], directory: str, depth: int = 0) -> Iterator[str]:
    for word in words:
        if not word.startswith("@"):
            yield word
            continue
        path = Path(directory, word[1:])
        if depth == _RESPONSE_FILE_DEPTH:
            raise UsageError(f"the response file {path} includes itself")
        try:
            inner = shlex.split(path.read_text(encoding="utf-8-sig", errors="surrogateescape"))
        except (OSError, ValueError) as error:
            raise UsageError(f"cannot read the response file {path}: {error}") from error
        yield from expand_response_files(inner, directory, depth + 1)


def split_arguments(words: Sequence[str], directory: str) -> Iterator[Argument]:
    remaining = expand_response_files(words, directory)
    for word in remaining:
        name, equals, value = word.partition("=")
        if word in _TAKES_VALUE:
            following = next(remaining, None)
            if following is None:
                raise UsageError(f"the compiler flag {word} needs a value")
            yield Argument(word, following, (word, following))
        elif equals and name in _TOOLCHAIN_OPTIONS:
            yield Argument(name, value, (word,))
        elif option := next((option for option in _JOINABLE if word.startswith(option)), None):
            yield Argument(option, word.removeprefix(option), (word,))
        else:
            yield Argument(word, None, (word,))


def read_flags(arguments: Iterable[Argument], directory: str) -> CompilerFlags:
    search: list[SearchFolder] = []
    preprocessor: list[str] = []
    language: list[str] = []
    toolchain: list[str] = []
    for argument in arguments:
        option, value = argument.option, argument.value or ""
        if option in SEARCH_OPTIONS:
            search.append(SearchFolder(option, os.path.realpath(os.path.join(directory, value))))
        elif option in FORCED_OPTIONS:
            # The compiler looks in its working folder first, and then along the search path.
            nearby = os.path.join(directory, value)
            preprocessor += [option, os.path.realpath(nearby) if os.path.exists(nearby) else value]
        elif option in ("-D", "-U"):
            preprocessor.append(option + value)
        elif option.startswith("-Wp,"):
            preprocessor += [part for part in option.split(",") if part.startswith(("-D", "-U"))]
        elif _LANGUAGE.fullmatch(option):
            language.append(option)
            toolchain.append(option)
        elif option in _TOOLCHAIN_OPTIONS or (argument.value is None and _SETS_MACROS.fullmatch(option)):
            toolchain += argument.words
    return CompilerFlags(in_search_order(search), tuple(preprocessor), tuple(language), tuple(toolchain))


def with_absolute_paths(words: Sequence[str], directory: str) -> list[str]:
    """The same flags, for use in another working folder."""
    result: list[str] = []
    for argument in split_arguments(words, directory):
        path = os.path.join(directory, argument.value or "")
        is_path = argument.option in SEARCH_OPTIONS or (argument.option in FORCED_OPTIONS and os.path.exists(path))
        result += (argument.option, path) if is_path else argument.words
    return result
