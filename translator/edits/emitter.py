"""Renders forms: the Jinja macros in templates/, which spell every piece of emitted C++."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, FunctionLoader, StrictUndefined
from jinja2.exceptions import TemplateError, TemplateSyntaxError
from jinja2.runtime import Macro

from ..project.errors import UsageError
from ..resources import TEMPLATES
from ..syntax.tokens import Span
from .model import kept

COMMON = "common"
_MACRO = re.compile(r"{% macro (\w+)\(.*?endmacro %}", re.DOTALL)


@dataclass(frozen=True)
class Quoted:
    start: int
    end: int

    @property
    def kept(self) -> str:
        return f"\0K{self.start},{self.end}\0"


def _kept(value: Span | Quoted) -> str:
    return value.kept if isinstance(value, Quoted) else kept(value)


def _copied(value: Span | Quoted) -> str:
    return _kept(value).replace("K", "C")


def _finalize(value: object) -> object:
    return _kept(value) if isinstance(value, Span | Quoted) else "" if value is None else value


def _string_literal(text: str) -> str:
    escaped = "".join(f"\\{ord(each):03o}" if each < " " else "\\" * (each in '\\"') + each for each in text)
    return '"' + escaped.replace("??", "?\\?") + '"'


@cache
def _sources(folder: str) -> dict[str, str]:
    texts = (path.read_text(encoding="utf-8") for path in (TEMPLATES / folder).iterdir())
    return {match[1]: match[0] for text in texts for match in _MACRO.finditer(text)}


def forms_of(dialect: str) -> list[str]:
    return list(_sources(dialect))


class Emitter:
    """A span in a form stands for its own text, with the edits within it; `span|copy` repeats it.

    A dialect's macro replaces the common one of its name, and a user's NAME.j2 replaces both. One form calls
    another as `form(NAME, ...)`.
    """

    def __init__(self, dialect: str, overrides: tuple[str, ...]) -> None:
        folders = [Path(root, folder) for root in overrides for folder in (dialect, COMMON, "")]
        self._overridden = {path.stem: path for folder in reversed(folders) for path in folder.glob("*.j2")}
        loader = ChoiceLoader([FileSystemLoader(folders, "utf-8-sig"), FunctionLoader(self._as_template)])
        self._environment = Environment(loader=loader, undefined=StrictUndefined, finalize=_finalize)
        self._environment.filters.update(copy=_copied, keep=_kept, literal=_string_literal)
        self._environment.globals.update(form=self, bundled=self._bundled)
        self._sources = _sources(COMMON) | _sources(dialect)
        self._macros: dict[str, Macro] = {}

    def __call__(self, form: str, /, **values: object) -> str:
        if form in self._overridden:
            return self._users(form, values)
        return self._bundled(form, values)

    def _users(self, form: str, values: Mapping[str, object]) -> str:
        try:
            return self._environment.get_template(f"{form}.j2").render(values)
        except (TemplateError, TypeError, ValueError) as error:
            line = f":{error.lineno}" if isinstance(error, TemplateSyntaxError) else ""
            known = ", ".join(values) or "none"
            raise UsageError(f"{self._overridden[form]}{line}: {error} (this template's variables: {known})") from error

    def is_overridden(self, form: str) -> bool:
        return form in self._overridden

    def has(self, form: str) -> bool:
        return form in self._sources

    def _macro(self, form: str) -> Macro:
        """Compiling them all would take longer than analysing a small file."""
        if form not in self._macros:
            self._macros[form] = getattr(self._environment.from_string(self._sources[form]).module, form)
        return self._macros[form]

    def _bundled(self, form: str, values: Mapping[str, object]) -> str:
        macro = self._macro(form)
        return macro(**{name: values[name] for name in macro.arguments if name in values})

    def _as_template(self, name: str) -> str | None:
        """A user's template may include a bundled form as NAME.j2."""
        form = name.removesuffix(".j2")
        if form not in self._sources:
            return None
        values = ", ".join(f"{each}={each}" for each in self._macro(form).arguments)
        return f"{{{{ bundled({form!r}, dict({values})) }}}}"


@cache
def emitter(dialect: str, overrides: tuple[str, ...]) -> Emitter:
    return Emitter(dialect, overrides)
