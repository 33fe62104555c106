"""Sorts a compiler's arguments by how they reach the parse.

Only the flags that are known to concern outputs, messages or linking are left out. Every other goes to the real
compiler when it is asked for its macros and folders, and one that dethrow does not know is offered to libclang too.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from .arguments import DEPENDENCY_OPTIONS, FORCED_OPTIONS, SEARCH_OPTIONS, Argument, plain, split_arguments

SEARCH_VARIABLES = {"CPATH": "-I", "CPLUS_INCLUDE_PATH": "-isystem"}
"""Variables of the environment that add include folders, after those of the command line."""

_ABOUT_FILES_AND_LINKING = {
    *DEPENDENCY_OPTIONS,
    *("-c", "-S", "-E", "-M", "-MM", "-MG", "-o", "-x", "-dumpbase", "-dumpbase-ext", "-dumpdir", "-aux-info", "--"),
    *("-include-pch", "-emit-pch", "-emit-llvm", "--serialize-diagnostics", "-serialize-diagnostics"),
    *("-index-store-path", "-mllvm", "--param", "-Xanalyzer", "-Xassembler", "-Xlinker", "-Xclang"),
    *("-L", "-l", "-T", "-u", "-z", "-e", "-r", "-s", "-rpath", "-framework", "-install_name", "-undefined"),
    *("-bundle_loader", "-compatibility_version", "-current_version", "-exported_symbols_list", "-force_load"),
    *("-filelist", "-load", "-plugin", "-add-plugin"),
}
_BESIDE_THE_PARSE = re.compile(
    r"-(W.*|w|-?pedantic.*|R.+|Q.*|g.*|d[A-Z]+|[CPHv]|CC|pipe|time|-?save-temps.*|-?coverage|pg?|plugin-arg.*)"
    r"|-(shared.*|static.*|rdynamic|(no-)?pie|nostdlib.*|nostartfiles|nodefaultlibs)"
    r"|-f(no-)?(exceptions|cxx-exceptions|rtti|syntax-only|directives-only|preprocessed|working-directory"
    r"|(diagnostics|color|ansi|caret|show|message|max-errors|error-limit|macro-backtrace|template-backtrace).*"
    r"|(dump|debug|time|opt-info|profile|coverage|test-coverage|stack-usage|callgraph|save-optimization|record).*"
    r"|(lto|fat-lto|use-ld|plugin|pass-plugin|pch|module|deps|random-seed|analyzer|delayed-template).*"
    r"|\w+-prefix-map=.*|file-compilation-dir.*)"
)
_LANGUAGE = re.compile(
    r"-f(no-)?((un)?signed-char|short-wchar|short-enums|char8_t|sized-deallocation|aligned-new|operator-names"
    r"|ms-extensions|gnu-keywords|access-control|elide-constructors|threadsafe-statics|builtin|dollars-in-identifiers)"
    r"|-ffreestanding|-fpack-struct(=\d+)?|-f(template|constexpr)-depth=\d+|-trigraphs"
    r"|-m(32|64|x32|thumb|arm|big-endian|little-endian)|-m(arch|cpu|fpu|float-abi|mcu|abi)=.+"
    r"|-m(no-)?(sse[\d.]*|ssse3|avx2?|avx512(f|bw|cd|dq|vl)|fma|bmi2?|popcnt|lzcnt|aes|pclmul|f16c|sha)"
)
# To the parse these are no more than their macros. OpenMP's pragmas stay pragmas, and their code plain code.
_ONLY_SETS_MACROS = re.compile(
    r"-f(no-)?(pic|PIC|pie|PIE|fast-math|finite-math-only|math-errno|inline|stack-protector.*|cf-protection.*"
    r"|coroutines|concepts|openmp.*|openacc|visibility.*|(function|data)-sections|omit-frame-pointer|strict-aliasing)"
    r"|-mtune=.+"
)
_FEATURE = re.compile(r"-[fm].+")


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
    """Those that may change the real compiler's target, folders or macros."""
    unknown: tuple[tuple[str, ...], ...] = ()
    """Of those, the words of each that may also change the language."""


def in_search_order(folders: Iterable[SearchFolder]) -> tuple[SearchFolder, ...]:
    return tuple(sorted(dict.fromkeys(folders), key=lambda folder: SEARCH_OPTIONS.index(folder.option)))


def read_flags(arguments: Iterable[Argument], directory: str) -> CompilerFlags:
    search: list[SearchFolder] = []
    preprocessor: list[str] = []
    language: list[str] = []
    toolchain: list[str] = []
    unknown: list[tuple[str, ...]] = []
    for argument in (*arguments, *_from_environment()):
        option, value = argument.option, argument.value or ""
        if option == "-I" and value == "-":
            # GCC's old way to say that the folders so far are for quoted includes alone.
            search = [SearchFolder("-iquote", each.path) if each.option == "-I" else each for each in search]
        elif option in SEARCH_OPTIONS:
            search.append(SearchFolder(option, os.path.realpath(os.path.join(directory, value))))
        elif option in FORCED_OPTIONS:
            # The compiler looks in its working folder first, and then along the search path.
            nearby = os.path.join(directory, value)
            path = os.path.realpath(nearby) if os.path.exists(nearby) else value
            # Clang's driver would read a precompiled header that lies beside it instead.
            preprocessor += ["-Xclang", option, "-Xclang", path]
        elif option in ("-D", "-U"):
            preprocessor.append(option + value)
        elif not (argument.is_input or option in _ABOUT_FILES_AND_LINKING or _BESIDE_THE_PARSE.fullmatch(option)):
            toolchain += argument.words
            if _LANGUAGE.fullmatch(option):
                language.append(option)
            elif _FEATURE.fullmatch(option) and not _ONLY_SETS_MACROS.fullmatch(option):
                unknown.append(argument.words)
    folders = in_search_order(search)
    return CompilerFlags(folders, tuple(preprocessor), tuple(language), tuple(toolchain), tuple(unknown))


def _from_environment() -> Iterator[Argument]:
    for name, option in SEARCH_VARIABLES.items():
        if listed := os.environ.get(name):
            yield from (plain(option, folder or ".") for folder in listed.split(os.pathsep))


def environment_without_folders() -> dict[str, str]:
    """For a compiler that is given those folders by flags, or is asked for its own."""
    return {name: value for name, value in os.environ.items() if name not in SEARCH_VARIABLES}


def with_absolute_paths(words: Sequence[str], directory: str) -> list[str]:
    """The same flags, for use in another working folder."""
    result: list[str] = []
    for argument in split_arguments(words, directory):
        path = os.path.join(directory, argument.value or "")
        is_folder = argument.option in SEARCH_OPTIONS and argument.value != "-"
        is_path = is_folder or (argument.option in FORCED_OPTIONS and os.path.exists(path))
        result += (argument.option, path) if is_path else argument.words
    return result
