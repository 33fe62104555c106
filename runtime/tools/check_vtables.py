"""Fails if an untranslated object uses a class that has gained a virtual function in the translated ones.

    python3 check_vtables.py NM LINKER_ARGUMENT...

The two would disagree on its vtable, which no linker notices. Each such class defines `dethrow_gains_slot`, and each
translated object has some symbol of ours. An object is taken to use a class if one of its symbols names it.

OUT holds a copy of this file, so it needs nothing but Python's own library.
"""

from __future__ import annotations

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

_GAINS_SLOT = "::dethrow_gains_slot()"
_OPTIONS_WITH_FILE = ("-o", "-T", "-plugin", "-Map", "--out-implib", "--version-script")
_SYMBOL = re.compile(r"(?:[0-9a-f]+|[ -]+) \w (.*)")
_HELP = (
    "help: define DETHROW_KEEP_VTABLES=1 in each translated unit, or name the header that both sides include with"
    " --library; if the untranslated code sees no more than a declaration of the class, define DETHROW_WHOLE_PROGRAM"
)


def _expanded(arguments: list[str]) -> Iterator[str]:
    for each in arguments:
        if each.startswith("@") and os.path.isfile(each[1:]):
            yield from _expanded(shlex.split(os.fsdecode(Path(each[1:]).read_bytes())))
        else:
            yield each


def _inputs(arguments: list[str]) -> Iterator[str]:
    """The objects and archives of a link."""
    pairs = list(zip(["", *arguments], arguments))  # noqa: B905  The user's Python may be older than ours.
    words = [
        before + each if before in ("-L", "-l") else each for before, each in pairs if before not in _OPTIONS_WITH_FILE
    ]
    folders = [each[2:] for each in words if each.startswith("-L")]
    for word in words:
        candidates = [word]
        if word.startswith("-l"):
            name = word[3:] if word.startswith("-l:") else f"lib{word[2:]}.a"
            candidates = [os.path.join(folder, name) for folder in folders]
        yield from [each for each in candidates if os.path.isfile(each)][:1]


def _objects(nm: str, path: str, words: list[str]) -> dict[str, list[str]]:
    """The symbols of the file, or of each of its members. A file that has none of the words is not read."""
    data = Path(path).read_bytes()
    if not data.startswith(b"!<thin>") and not any(os.fsencode(word) in data for word in words):
        return {}
    listing = subprocess.run([nm, "-g", "-C", path], capture_output=True).stdout
    found: dict[str, list[str]] = {}
    name = path
    for line in os.fsdecode(listing).splitlines():
        if symbol := _SYMBOL.fullmatch(line):
            found.setdefault(name, []).append(symbol[1])
        elif line.endswith(":") and line[:-1] != path:
            name = f"{path}({line[:-1]})"
    return found


def _mangled_part(name: str) -> str:
    """Any symbol that names the class has its first identifier, after its length."""
    word = re.match(r"\w*", name)[0]
    return "_Z" if word == "std" else f"{len(os.fsencode(word))}{word}"


def mismatches(nm: str, arguments: list[str]) -> Iterator[str]:
    paths = list(dict.fromkeys(_inputs(list(_expanded(arguments)))))
    listed = (symbols for path in paths for symbols in _objects(nm, path, ["dethrow_gains_slot"]).values())
    classes = sorted(
        {each[: -len(_GAINS_SLOT)] for symbols in listed for each in symbols if each.endswith(_GAINS_SLOT)}
    )
    mention = re.compile(r"(?<![\w:])(" + "|".join(map(re.escape, classes)) + r")(?![\w(])")
    for path in paths if classes else ():
        for name, symbols in _objects(nm, path, list(map(_mangled_part, classes))).items():
            uses = (match for each in symbols if (match := mention.search(each)) and match[1] != each)
            if not any("dethrow" in each for each in symbols) and (use := next(uses, None)):
                yield (
                    f"{name}: error: this untranslated object uses the class {use[1]}, in `{use.string}`,"
                    " but translation has added a virtual function to that class"
                )


if __name__ == "__main__":
    errors = list(mismatches(sys.argv[1], sys.argv[2:]))
    sys.exit("\n".join([*errors, _HELP]) if errors else 0)
