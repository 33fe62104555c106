"""Renders the templates that spell every piece of emitted C++."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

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
    """A span in a template stands for its own text, with the edits within it; `span|copy` repeats it."""

    def __init__(self, dialect: str, overrides: tuple[str, ...]) -> None:
        folders = [
            *(Path(root, folder) for root in overrides for folder in (dialect, COMMON, "")),
            *(TEMPLATES / folder for folder in (dialect, COMMON)),
        ]
        self._environment = Environment(loader=FileSystemLoader(folders), undefined=StrictUndefined, finalize=_finalize)
        self._environment.filters.update(copy=copied, keep=kept, literal=_string_literal)
        self._templates: dict[str, Template] = {}

    def __call__(self, template: str, /, **values: object) -> str:
        if template not in self._templates:
            loaded = self._templates[template] = self._environment.get_template(f"{template}.j2")
            # Jinja would flatten its chain of globals at each rendering.
            loaded.globals = dict(loaded.globals)
        return self._templates[template].render(values)


@cache
def emitter(dialect: str, overrides: tuple[str, ...]) -> Emitter:
    return Emitter(dialect, overrides)
