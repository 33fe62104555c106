"""Asks the user's compiler for its target, its include folders and its macros."""

import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass, replace

from ...resources import RUNTIME
from ..errors import UsageError
from ..paths import unique
from ..running.cache import Cache, key_of
from .flags import environment_without_folders

_SYSTEM_MACROS = ("__unix__", "__linux__", "__APPLE__", "_WIN32", "__wasi__")
_STANDARDS = {201103: "11", 201402: "14", 201703: "17", 202002: "20", 202302: "23"}


@dataclass(frozen=True)
class Toolchain:
    target: str
    folders: tuple[str, ...]
    """Real paths, in the order of the search."""
    builtin_folder: str
    """The one that holds the compiler's own <stddef.h> and intrinsics."""
    library_folders: tuple[str, ...]
    """Those of the C++ standard library."""
    macros: dict[str, str]
    """A function-like macro's key includes its parameters."""
    before_cxx11: bool = False
    """The user's flags ask for C++98 or C++03. The other fields describe C++11."""
    can_export_symbols: bool = True
    """Zig's driver refuses the linker's option for that."""
    searches_own_folders_first: bool = False
    """Zig's driver puts the standard library ahead of each -isystem."""

    @property
    def is_clang(self) -> bool:
        return "__clang__" in self.macros

    @property
    def major_version(self) -> int:
        return int(self.macros["__clang_major__" if self.is_clang else "__GNUC__"])

    @property
    def is_bare_metal(self) -> bool:
        return not any(name in self.macros for name in _SYSTEM_MACROS)

    @property
    def is_linux(self) -> bool:
        return "__linux__" in self.macros

    @property
    def has_macro_prefix_map(self) -> bool:
        return self.major_version >= (10 if self.is_clang else 8)

    @property
    def cplusplus(self) -> int:
        return int(self.macros["__cplusplus"].rstrip("L"))

    @property
    def standard_flag(self) -> str:
        # A compiler that predates a standard reports a date before the final one.
        year = next((name for date, name in _STANDARDS.items() if self.cplusplus <= date), "26")
        return f"-std={'c' if '__STRICT_ANSI__' in self.macros else 'gnu'}++{year}"


def find_toolchain(compiler: tuple[str, ...], flags: tuple[str, ...], directory: str, cache: Cache) -> Toolchain:
    program = shutil.which(os.path.join(directory, compiler[0]) if os.path.dirname(compiler[0]) else compiler[0])
    if program is None:
        raise UsageError(f"cannot find the compiler {compiler[0]}; name one with --compiler or $CXX")
    command = (os.path.abspath(program), *compiler[1:], *flags)
    toolchain = _probe(command, directory, cache)
    if toolchain.cplusplus < min(_STANDARDS):
        toolchain = replace(_probe((*command, toolchain.standard_flag), directory, cache), before_cxx11=True)
    return toolchain


def _probe(command: tuple[str, ...], directory: str, cache: Cache) -> Toolchain:
    preprocess = (*command, "-fexceptions", "-frtti", "-xc++", "-E", "-dM", "-v", "-")
    # This much is asked in every run, since a wrapper or a link may have come to lead to another compiler.
    definitions, log = _ask(preprocess, directory)
    macros = dict(re.findall(r"^#define (\w+(?:\(.*?\))?) ?(.*)$", definitions, re.MULTILINE))
    target = re.search(r"^Target: (\S+)", log, re.MULTILINE)
    if target is None or "__cplusplus" not in macros or not {"__GNUC__", "__clang__"} & macros.keys():
        raise UsageError(f"{command[0]} does not answer as GCC or Clang does")
    folders = _search_list(log, directory)
    key = key_of(command, definitions, target.group(1), folders)
    if known := cache.load(Toolchain, key):
        return known
    without_library = _search_list(_ask((*preprocess, "-nostdinc++"), directory)[1], directory)
    with_another = _search_list(_ask((*preprocess, "-isystem", str(RUNTIME)), directory)[1], directory)
    library_folders = tuple(folder for folder in folders if folder not in without_library)
    toolchain = Toolchain(
        target=target.group(1),
        folders=folders,
        builtin_folder=_builtin_folder(command, log, directory),
        library_folders=library_folders,
        searches_own_folders_first=bool(with_another) and with_another[0] in library_folders,
        macros=macros,
        can_export_symbols=_accepts((*preprocess, "-Wl,--export-dynamic-symbol=main", "-Wno-error"), directory),
    )
    cache.store(key, toolchain)
    return toolchain


def _accepts(command: tuple[str, ...], directory: str) -> bool:
    try:
        _ask(command, directory)
    except UsageError:
        return False
    return True


def _builtin_folder(command: tuple[str, ...], log: str, directory: str) -> str:
    """Clang's log names it, which serves for wrappers such as Emscripten's that do not answer the question."""
    resources = re.search(r' -resource-dir (?:"([^"]+)"|(\S+))', log)
    if resources:
        return os.path.realpath(os.path.join(directory, resources[1] or resources[2], "include"))
    return os.path.realpath(_ask((*command, "-print-file-name=include"), directory)[0].strip())


def _search_list(log: str, directory: str) -> tuple[str, ...]:
    listed = log.partition("#include <...> search starts here:\n")[2].partition("End of search list.")[0]
    lines = [line.strip() for line in listed.splitlines() if not line.endswith("(framework directory)")]
    return unique(os.path.realpath(os.path.join(directory, line)) for line in lines)


def _ask(command: tuple[str, ...], directory: str) -> tuple[str, str]:
    environment = {**environment_without_folders(), "LC_ALL": "C"}
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, cwd=directory, env=environment)
    output, log = (os.fsdecode(each).replace("\r\n", "\n") for each in (done.stdout, done.stderr))
    if done.returncode:
        reasons = [line for line in log.splitlines() if "error:" in line] or log.splitlines()[-1:]
        raise UsageError("\n".join([f"the compiler refused `{shlex.join(command)}`", *reasons]))
    return output, log
