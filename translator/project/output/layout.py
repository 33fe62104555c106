"""Decides what OUT holds, and the flags that build it."""

import os
import platform
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ... import resources
from ...diagnostics import Code, Diagnostic
from ...targets.flags import OTHER_TARGETS_TOOLS, UNIT_MARK, flags_for_jumps
from ..compilers.flags import in_search_order
from ..compilers.setups import Setup
from ..compilers.toolchain import Toolchain
from ..paths import is_within, is_within_any, relative, unique
from ..running.cache import files_below
from ..tree import PRIVATE_FOLDER, Tree
from .build_flags import WITHOUT_NATIVE_SUPPORT, Flag, link_arguments
from .overlay import Overlay, lay_out_overlay

OUT_OF_REACH = Code(
    "DT007",
    "error",
    "this header needs translating, but no include folder leads to it, so the build would read the original",
    "add its folder with -I and include it from there, or name it as a SOURCE",
)

RUNTIME_FOLDER = f"{PRIVATE_FOLDER}/runtime"
OTHER_TARGETS_FLAG = Flag("-B", f"{RUNTIME_FOLDER}/{OTHER_TARGETS_TOOLS}", "/")
"""For the link too, where it checks that untranslated objects share no class that has gained a virtual function."""
_FORWARDING_FOLDER = f"{PRIVATE_FOLDER}/forward"
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


@dataclass
class Layout:
    """Keys are places: paths relative to OUT."""

    originals: dict[str, str] = field(default_factory=dict)
    """The file that each place stands for."""
    texts: dict[str, bytes] = field(default_factory=dict)
    """The content of each place that is not a plain copy of its original."""
    links: dict[str, str] = field(default_factory=dict)
    overlay_folders: dict[str, str] = field(default_factory=dict)
    """The include folder that each of these places stands for."""
    search_flags: list[Flag] = field(default_factory=list)
    other_flags: list[Flag] = field(default_factory=list)
    isolating_flags: list[Flag] = field(default_factory=list)
    """Those of `other_flags` that keep inline code apart from untranslated code's. `launch` has its own way."""
    link_flags: list[str] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)


def lay_out(
    tree: Tree,
    setups: Sequence[Setup],
    includes: Sequence[tuple[str, str]],
    libraries: Sequence[str],
    texts: dict[str, bytes],
    *,
    name_originals: bool,
) -> Layout:
    toolchain, standard_roots = setups[0].toolchain, setups[0].standard_roots
    search = in_search_order(folder for setup in setups for folder in setup.search)
    library_roots = (*standard_roots, *libraries)
    from_libraries = []
    for opened, real in includes:
        if tree.place_of(real) is None and is_within_any(real, library_roots):
            from_libraries.append((opened, real))
        else:
            tree.add_reached(opened, real)
    overlay = lay_out_overlay(
        from_libraries,
        unique([*(folder.path for folder in search), *toolchain.folders]),
        standard_roots,
        texts.keys() - tree.files.values(),
    )

    runtime = {
        f"{RUNTIME_FOLDER}/{path.relative_to(resources.RUNTIME).as_posix()}": str(path) for path in _runtime_files()
    }
    layout = Layout(originals=tree.files | overlay.files | runtime, links=dict(tree.links))
    layout.texts = {place: texts[path] for place, path in layout.originals.items() if path in texts}
    layout.overlay_folders = {place: path for path, place in overlay.folders.items()}
    layout.diagnostics += [OUT_OF_REACH.at(path) for path in overlay.unplaced]
    reached = {real for _, real in includes}
    if name_originals:
        copies = {place: path for place, path in tree.files.items() if path in reached and path not in texts}
        layout.texts |= {place: naming_original(Path(path).read_bytes(), path) for place, path in copies.items()}

    for number, folder in enumerate(search):
        for place in _stand_ins(folder.path, number, tree, overlay, reached, layout):
            layout.search_flags += _search_flag(folder.option, place)
        # A folder that was mirrored whole is not searched, so that OUT builds without SOURCE.
        if not is_within_any(folder.path, tree.mirrored) or is_within_any(folder.path, tree.holes):
            layout.search_flags += _search_flag(folder.option, folder.path)
    for number, path in enumerate(toolchain.folders, len(search)):
        for place in _stand_ins(path, number, tree, overlay, reached, layout):
            layout.search_flags += _search_flag("-I" if toolchain.searches_own_folders_first else "-isystem", place)
    layout.search_flags += _search_flag("-isystem", RUNTIME_FOLDER)
    for path in _folders_left_by_relative_includes(tree, includes):
        layout.search_flags += _search_flag("-idirafter", path)

    if toolchain.has_macro_prefix_map:
        layout.other_flags += prefix_maps("macro", tree, layout)
    if name_originals and not toolchain.is_clang:
        # After a #line, GCC takes a source file for a header, and warns of what is wrong only in one.
        layout.other_flags.append(Flag("-Wno-subobject-linkage"))
    if toolchain.is_linux:
        layout.isolating_flags = list(_isolating_flags(toolchain))
        # Compiled code unwinds through translated frames by these tables, which a native build has too.
        layout.other_flags += [*layout.isolating_flags, Flag("-funwind-tables")]
    else:
        layout.isolating_flags = [] if toolchain.is_clang else [OTHER_TARGETS_FLAG]
        layout.other_flags += [*layout.isolating_flags, *map(Flag, UNIT_MARK)]
    layout.other_flags += map(Flag, (*flags_for_jumps(toolchain.macros), *WITHOUT_NATIVE_SUPPORT))
    if all(setup.toolchain.before_cxx11 for setup in setups):
        layout.other_flags.append(Flag(toolchain.standard_flag))
    if toolchain.is_bare_metal:
        layout.link_flags = link_arguments("bare_metal")
    elif toolchain.is_linux and toolchain.can_export_symbols and texts:
        layout.link_flags = link_arguments("hosted")
    return layout


def _isolating_flags(toolchain: Toolchain) -> Iterator[Flag]:
    """The compiler's driver is to run the stand-ins in runtime/tools."""
    yield Flag("-B", f"{RUNTIME_FOLDER}/tools", "/")
    if toolchain.is_clang and "DETHROW_WHOLE_PROGRAM" not in toolchain.macros:
        yield Flag("-fno-lto")
        # Clang runs a stand-in only in place of the system's assembler, which serves only this machine.
        if toolchain.target.startswith(platform.machine()) and "gnu" in toolchain.target and shutil.which("as"):
            yield Flag("-fno-integrated-as")
            yield Flag("-fno-autolink")  # In C++20 that assembler would warn of Clang's empty list of libraries.


def _runtime_files() -> list[Path]:
    return [path for path in files_below(resources.RUNTIME) if path.parent.name != "link"]


def _search_flag(option: str, place: str) -> list[Flag]:
    """An absolute path serves as a place too."""
    return [Flag(option, place)] if option == "-I" else [Flag(option), Flag("", place)]


def _stand_ins(
    folder: str, number: int, tree: Tree, overlay: Overlay, reached: set[str], layout: Layout
) -> Iterator[str]:
    """The places that are searched instead of an include folder, or ahead of it."""
    if (place := tree.place_of(folder)) is not None:
        yield place
    elif is_within(folder, tree.base):
        if any(is_within(root, folder) for root in tree.roots):
            yield relative(folder, tree.base)
    elif below := {place: path for place, path in tree.files.items() if path in reached and is_within(path, folder)}:
        # The folder is above SOURCE, so its includes spell folders that OUT does not have.
        home = f"{_FORWARDING_FOLDER}/{number}"
        for place, path in below.items():
            forwarder = f"{home}/{relative(path, folder)}"
            target = relative(place, os.path.dirname(forwarder))
            if not any(character in target for character in '"\r\n'):  # No #include can name any other.
                layout.texts[forwarder] = b'#include "%s"\n' % os.fsencode(target)
                layout.originals[forwarder] = path
        yield home
    if folder in overlay.folders:
        yield overlay.folders[folder]


def _folders_left_by_relative_includes(tree: Tree, includes: Sequence[tuple[str, str]]) -> tuple[str, ...]:
    """`#include "../x.h"` finds nothing from OUT if x.h is not in SOURCE, so the original folder is searched last."""
    starts = [opened.partition("/../")[0] for opened, real in includes if "/../" in opened and not tree.place_of(real)]
    return unique(start for start in starts if tree.place_of(start) is not None)


def prefix_maps(kind: str, tree: Tree, layout: Layout) -> Iterator[Flag]:
    """Flags that name the originals in __FILE__ (`macro`) or in debug information (`debug`)."""
    # GCC takes the last map that fits and Clang the longest, so the inner folders come last.
    for place, original in [(".", tree.spelling), *sorted(layout.overlay_folders.items())]:
        if "=" not in original:  # The flag has no way to quote one.
            yield Flag(f"-f{kind}-prefix-map=", place, f"/={os.path.join(original, '')}")


def naming_original(text: bytes, path: str) -> bytes:
    body = text.removeprefix(_BYTE_ORDER_MARK)
    quoted = b"".join(b"\\%03o" % byte if byte < 32 or byte in b'"\\?' else bytes([byte]) for byte in os.fsencode(path))
    return text[: len(text) - len(body)] + b'#line 1 "%s"\n' % quoted + body
