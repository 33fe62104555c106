"""Runs the engine on a few lines of C++, in this process and with no C++ library header."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from dethrow import engine
from dethrow.diagnostics import Diagnostic
from dethrow.units import Style, Unit

# One line, so that a snippet starts on line 3. The blank line before it takes the runtime's #include.
PRELUDE = (
    "struct R { R(); R(int); R(const R&); ~R(); }; "
    "void risky(); void safe() noexcept; int number(); R make(); void use(const R&);"
)
FIRST_LINE = 3


@dataclass(frozen=True)
class Outcome:
    text: str
    """The snippet, translated."""
    diagnostics: list[Diagnostic]


def translate(
    folder: Path,
    snippet: str,
    dialect: str = "odf",
    builds: Sequence[str] = ("",),
    files: Mapping[str, str] | None = None,
) -> Outcome:
    """The snippet is tree/main.cpp, parsed with the flags of each build. `files` go in tree/ or foreign/."""
    folder = folder.resolve()
    path = folder / "tree/main.cpp"
    for name, text in {"tree/main.cpp": f"\n{PRELUDE}\n{snippet}\n", **(files or {})}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text.encode())
    arguments, style = ("-xc++", "-std=c++17", "-nostdinc++", f"-I{folder / 'foreign'}"), Style(dialect)
    units = [Unit(str(path), (*arguments, *flags.split()), None, (str(path.parent),), (), None) for flags in builds]
    results = [engine.analyse(unit, style) for unit in units]
    merged = engine.merge(results, style)
    whole = merged.texts.get(str(path), path.read_bytes()).decode()
    said = {diagnostic for each in (*results, merged) for diagnostic in each.diagnostics}
    return Outcome(whole.split("\n", FIRST_LINE - 1)[-1].removesuffix("\n"), sorted(said))
