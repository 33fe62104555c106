"""Splits a compiler's command line into arguments, with one name for all the spellings of an option."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from ..errors import UsageError
from ..limits import MOST_ARGUMENTS

SEARCH_OPTIONS = ("-iquote", "-I", "-isystem", "-idirafter")
"""In the order that the preprocessor searches them."""
FORCED_OPTIONS = ("-include", "-imacros")
DEPENDENCY_OPTIONS = ("-MD", "-MMD", "-MF", "-MT", "-MQ", "-MP", "-MJ")

# An option that starts with another comes first.
_JOINABLE = (
    *("-isystem-after", "-iwithprefixbefore", "-iwithprefix", "-iwithsysroot", "-iprefix", "-isysroot", "-imultilib"),
    *("-cxx-isystem", "-stdlib++-isystem", "-iframework", "-ivfsoverlay", "-include-pch"),
    *SEARCH_OPTIONS,
    *FORCED_OPTIONS,
    *("-D", "-U", "-A", "-B", "-F", "-L", "-MF", "-MT", "-MQ", "-MJ", "-l", "-o", "-x"),
)
_JOINABLE_BY_EQUALS = ("--sysroot", "--target", "--gcc-toolchain", "--specs", "-specs", "--std", "--stdlib", "--param")
_TAKES_VALUE = {
    *_JOINABLE,
    *_JOINABLE_BY_EQUALS,
    *("-Xclang", "-Xlinker", "-Xassembler", "-Xpreprocessor", "-Xanalyzer", "-mllvm", "-target", "-arch", "--config"),
    *("-dumpbase", "-dumpbase-ext", "-dumpdir", "-aux-info", "-wrapper", "-resource-dir", "-imultiarch"),
    *("--serialize-diagnostics", "-serialize-diagnostics", "-index-store-path", "-fdebug-compilation-dir"),
    *("-T", "-u", "-z", "-e", "-rpath", "-framework", "-install_name", "-undefined", "-bundle_loader"),
    *("-compatibility_version", "-current_version", "-exported_symbols_list", "-force_load", "-filelist"),
}
_LONG_WITH_VALUE = {
    "--define-macro": "-D",
    "--undefine-macro": "-U",
    "--include": "-include",
    "--imacros": "-imacros",
    "--include-directory": "-I",
    "--include-directory-after": "-idirafter",
    "--include-prefix": "-iprefix",
    "--include-with-prefix": "-iwithprefix",
    "--include-with-prefix-after": "-iwithprefix",
    "--include-with-prefix-before": "-iwithprefixbefore",
    "--assert": "-A",
    "--prefix": "-B",
    "--library-directory": "-L",
    "--language": "-x",
    "--output": "-o",
    "--for-linker": "-Xlinker",
    "--for-assembler": "-Xassembler",
    "--force-link": "-u",
    "--dumpbase": "-dumpbase",
    "--dumpdir": "-dumpdir",
}
_LONG = {
    "--compile": "-c",
    "--assemble": "-S",
    "--preprocess": "-E",
    "--dependencies": "-M",
    "--user-dependencies": "-MM",
    "--write-dependencies": "-MD",
    "--write-user-dependencies": "-MMD",
    "--no-line-commands": "-P",
    "--verbose": "-v",
    "--save-temps": "-save-temps",
    "--trigraphs": "-trigraphs",
}
_SAME_AS = {"-cxx-isystem": "-isystem", "-stdlib++-isystem": "-isystem", "-iwithprefix": "-idirafter"}
_RESPONSE_FILE_DEPTH = 16


@dataclass(frozen=True)
class Argument:
    """An option with its value, or any other single word."""

    option: str
    value: str | None
    words: tuple[str, ...]
    """What says the same on a command line."""

    @property
    def is_input(self) -> bool:
        return self.option == "-" or not self.option.startswith("-")


def plain(option: str, value: str) -> Argument:
    return Argument(option, value, (option, value))


def split_words(line: str) -> list[str]:
    """As a shell would, but on Windows a backslash separates folders unless it precedes a quote."""
    return shlex.split(re.sub(r'\\(?!")', "/", line) if os.sep == "\\" else line)


def split_arguments(words: Sequence[str], directory: str) -> list[Argument]:
    expanded = list(islice(_expand_response_files(words, directory, 0), MOST_ARGUMENTS + 1))
    if len(expanded) > MOST_ARGUMENTS:
        raise UsageError(f"a compile command may have at most {MOST_ARGUMENTS:,} arguments")
    own: list[Argument] = []
    passed_on: dict[str, list[str]] = {"-Xpreprocessor": [], "-Xclang": []}
    for argument in _split(filter(None, expanded), _TAKES_VALUE):
        if argument.option.startswith("-Wp,"):
            passed_on["-Xpreprocessor"] += argument.option.split(",")[1:]
        elif argument.option in passed_on:
            passed_on[argument.option].append(argument.value or "")
        else:
            own.append(argument)
    # The driver puts what it merely passes on after its own options.
    for carrier, inner in passed_on.items():
        own += (_carried(argument, carrier) for argument in _split(inner, {*_TAKES_VALUE, "-MD", "-MMD"}))
    return list(_with_whole_folders(own))


def _expand_response_files(words: Sequence[str], directory: str, depth: int) -> Iterator[str]:
    for word in words:
        if not word.startswith("@") or word.startswith(("@rpath", "@loader_path", "@executable_path")):
            yield word
            continue
        path = Path(directory, word[1:])
        if depth == _RESPONSE_FILE_DEPTH:
            raise UsageError(f"the response file {path} includes itself")
        # CMake lists one for each C++20 source, but writes it only in the build. It names nothing but modules.
        if path.suffix == ".modmap" and not path.exists():
            continue
        try:
            inner = split_words(path.read_text(encoding="utf-8-sig", errors="surrogateescape"))
        except (OSError, ValueError) as error:
            raise UsageError(f"cannot read the response file {path}: {error}") from error
        yield from _expand_response_files(inner, directory, depth + 1)


def _split(words: Iterable[str], takes_value: set[str]) -> Iterator[Argument]:
    remaining = iter(words)
    for word in remaining:
        name, equals, value = word.partition("=")
        if word in takes_value or word in _LONG_WITH_VALUE:
            following = next(remaining, None)
            if following is None:
                raise UsageError(f"the compiler flag {word} needs a value")
            yield Argument(_LONG_WITH_VALUE.get(word, word), following, (word, following))
        elif equals and (name in _JOINABLE_BY_EQUALS or name in _LONG_WITH_VALUE):
            yield Argument(_LONG_WITH_VALUE.get(name, name), value, (word,))
        elif word.startswith(_JOINABLE):
            option = next(filter(word.startswith, _JOINABLE))
            yield Argument(option, word.removeprefix(option), (word,))
        else:
            yield Argument(_LONG.get(word, word), None, (word,))


def _carried(argument: Argument, carrier: str) -> Argument:
    """One that was wrapped for the preprocessor, or for Clang's front end."""
    if argument.option in (*SEARCH_OPTIONS, *FORCED_OPTIONS, "-D", "-U"):
        return plain(argument.option, argument.value or "")
    if carrier == "-Xpreprocessor" and not any("," in word for word in argument.words):
        words: tuple[str, ...] = (",".join(("-Wp", *argument.words)),)
    else:
        words = tuple(word for inner in argument.words for word in (carrier, inner))
    return Argument(carrier, argument.option, words) if argument.is_input else replace(argument, words=words)


def _with_whole_folders(arguments: Sequence[Argument]) -> Iterator[Argument]:
    """Spells out the include folders that start from the system root, or from -iprefix."""
    roots = {argument.option: argument.value for argument in arguments if argument.option in ("--sysroot", "-isysroot")}
    root, prefix = roots.get("-isysroot") or roots.get("--sysroot"), None
    for argument in arguments:
        option, value = argument.option, argument.value or ""
        if option == "-iprefix":
            prefix = value
        if option.startswith("-iwithprefix"):
            yield argument if prefix is None else plain(_SAME_AS.get(option, "-I"), prefix + value)
        elif option in SEARCH_OPTIONS and root and value.startswith(("=", "$SYSROOT")):
            yield plain(option, root.rstrip("/") + re.sub(r"^(=|\$SYSROOT)/?", "/", value))
        else:
            yield replace(argument, option=_SAME_AS.get(option, option))


def words_of(arguments: Iterable[Argument]) -> list[str]:
    return [word for argument in arguments for word in argument.words]
