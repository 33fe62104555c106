"""The arguments under which libclang reads a file as the user's compiler does."""

import importlib.util
import os
import re
from collections.abc import Iterator
from functools import cache

from ...resources import RUNTIME
from ..errors import InternalError
from .flags import CompilerFlags
from .toolchain import Toolchain

# These announce types and operators that only GCC has, so the headers would use what libclang cannot read.
_GCC_ONLY_MACROS = re.compile(
    r"__has_include.*|__SIZEOF_FLOAT80__|__STDCPP_B?FLOAT\d+_T__|__(BFLT16|FLT\d+X?)_\w+|__(FLASH\d?|MEMX)"
)
# Compilers for one target disagree on the integer types. Flags and wrappers define the others, such as _OPENMP.
_LASTING_MACROS = re.compile(r"__U?INT\w*_TYPE__|__(FAST_MATH|SANITIZE_\w+)__|(?!__).*")
# glibc's fortified wrappers call these.
_GCC_BUILTINS = {"__builtin_va_arg_pack()": "0", "__builtin_va_arg_pack_len()": "0"}
# From GCC 13 on these are keywords in C++ too, and glibc no longer declares them.
_GCC_13_TYPES = {
    "_Float32": "float",
    "_Float64": "double",
    "_Float32x": "double",
    "_Float64x": "long double",
}


def posing_arguments(toolchain: Toolchain, flags: CompilerFlags) -> tuple[str, ...]:
    """With the real compiler's predefined macros, so that the parse takes the same #if branches."""
    macros = {name: text for name, text in toolchain.macros.items() if not _GCC_ONLY_MACROS.fullmatch(name)}
    if toolchain.is_clang:
        return (*_common(toolchain, flags), *_redefine(macros), *flags.preprocessor)
    if toolchain.major_version >= 13:
        macros |= _GCC_13_TYPES | {"_Float128": "__float128" if "__SIZEOF_FLOAT128__" in macros else "long double"}
    return (*_common(toolchain, flags), "-undef", *_redefine(macros | _GCC_BUILTINS), *flags.preprocessor)


def plain_arguments(toolchain: Toolchain, flags: CompilerFlags) -> tuple[str, ...]:
    """With libclang's own macros, but for those that still decide what the code means."""
    macros = {name: text for name, text in toolchain.macros.items() if _LASTING_MACROS.fullmatch(name)}
    code_generation = [flag for flag in flags.toolchain if re.fullmatch(r"-O[0-3sgz]?|-pthread", flag)]
    return (*_common(toolchain, flags), *code_generation, *_redefine(macros), *flags.preprocessor)


def _common(toolchain: Toolchain, flags: CompilerFlags) -> Iterator[str]:
    yield from ("-xc++", "-Wno-everything", f"--target={toolchain.target}", toolchain.standard_flag)
    yield from ("-fexceptions", "-fcxx-exceptions", "-frtti", "-nostdinc")
    if toolchain.macros.get("__ARM_SIZEOF_MINIMAL_ENUM") == "1":
        yield "-fshort-enums"
    yield "-fsized-deallocation" if "__cpp_sized_deallocation" in toolchain.macros else "-fno-sized-deallocation"
    yield from flags.language
    for folder in flags.search:
        yield from (folder.option, folder.path)
    # As in the build, the runtime's wrappers of the C library's headers come before those.
    for path in (str(RUNTIME), *_system_folders(toolchain)):
        yield from ("-isystem", path)


def _system_folders(toolchain: Toolchain) -> Iterator[str]:
    """libclang's builtin headers take the place of the compiler's, whose intrinsics do not parse."""
    builtin = [toolchain.builtin_folder, f"{toolchain.builtin_folder}-fixed"]
    for folder in toolchain.folders:
        if folder == toolchain.builtin_folder:
            yield bundled_headers()
        elif folder not in builtin:
            yield folder
    if not toolchain.is_clang or "_OPENMP" in toolchain.macros:
        # The compiler's are kept for <omp.h> and the like. Any earlier, its <limits.h> would hide the C library's.
        yield from (folder for folder in builtin if folder in toolchain.folders)


def _redefine(macros: dict[str, str]) -> Iterator[str]:
    for name, text in sorted(macros.items()):
        yield f"-D{name}={text}"


@cache
def bundled_headers() -> str:
    package = importlib.util.find_spec("clang")
    if package is None or package.origin is None:
        raise InternalError("the libclang-ng package is not installed")
    return os.path.realpath(os.path.join(os.path.dirname(package.origin), "native", "resource", "include"))
