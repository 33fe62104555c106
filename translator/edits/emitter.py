"""Renders forms: the Jinja macros in templates/, which spell every piece of emitted C++."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, FunctionLoader, StrictUndefined
from jinja2.runtime import Macro

from ..resources import TEMPLATES
from ..syntax.tokens import Span
from .model import copied, kept

COMMON = "common"


def _finalize(value: object) -> object:
    return kept(value) if isinstance(value, Span) else "" if value is None else value


def _string_literal(text: str) -> str:
    escaped = "".join(f"\\{ord(each):03o}" if each < " " else "\\" * (each in '\\"') + each for each in text)
    return '"' + escaped.replace("??", "?\\?") + '"'


class Emitter:
    """A span in a form stands for its own text, with the edits within it; `span|copy` repeats it.

    A dialect's macro replaces the common one of its name, and a user's NAME.j2 replaces both.
    """

    def __init__(self, dialect: str, overrides: tuple[str, ...]) -> None:
        folders = [Path(root, folder) for root in overrides for folder in (dialect, COMMON, "")]
        self._overridden = {path.stem for folder in folders for path in folder.glob("*.j2")}
        loader = ChoiceLoader([FileSystemLoader(folders), FunctionLoader(self._as_template)])
        self._environment = Environment(loader=loader, undefined=StrictUndefined, finalize=_finalize)
        self._environment.filters.update(copy=copied, keep=kept, literal=_string_literal)
        self._environment.globals.update(form=self, bundled=self._bundled)
        self._macros: dict[str, Macro] = {}
        for path in (path for folder in dict.fromkeys((COMMON, dialect)) for path in (TEMPLATES / folder).iterdir()):
            module = self._environment.from_string(path.read_text()).module
            self._macros |= {name: each for name, each in vars(module).items() if isinstance(each, Macro)}

    def __call__(self, form: str, /, **values: object) -> str:
        if form in self._overridden:
            return self._environment.get_template(f"{form}.j2").render(values)
        return self._bundled(form, values)

    def has(self, form: str) -> bool:
        return form in self._macros

    def _bundled(self, form: str, values: Mapping[str, object]) -> str:
        macro = self._macros[form]
        return macro(**{name: values[name] for name in macro.arguments if name in values})

    def _as_template(self, name: str) -> str | None:
        """A user's template may include a bundled form as NAME.j2."""
        form = name.removesuffix(".j2")
        if form not in self._macros:
            return None
        values = ", ".join(f"{each}={each}" for each in self._macros[form].arguments)
        return f"{{{{ bundled({form!r}, dict({values})) }}}}"


@cache
def emitter(dialect: str, overrides: tuple[str, ...]) -> Emitter:
    return Emitter(dialect, overrides)
