"""Reads dethrow.toml."""

import tomllib
from pathlib import Path
from typing import Any

from .compilers.flags import with_absolute_paths
from .errors import UsageError
from .settings import DIALECTS, Settings, StrPath

CONFIG_NAME = "dethrow.toml"

_KINDS: dict[str, type] = {
    "dialect": str,
    "classic": bool,
    "compiler": str,
    "flags": list,
    "compile-commands": str,
    "libraries": list,
    "overlay": bool,
    "templates": list,
    "exclude": list,
    "unreached-headers": bool,
    "name-originals": bool,
    "jobs": int,
    "timeout-seconds": int,
}
_KIND_NAMES = {str: "a string", bool: "true or false", list: "a list of strings", int: "a positive whole number"}


def find_config(start: Path) -> Path | None:
    return next((path for folder in (start, *start.parents) if (path := folder / CONFIG_NAME).is_file()), None)


def load_settings(file: StrPath) -> Settings:
    """Paths in the file start from its folder."""
    path = Path(file)
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise UsageError(f"{path}: {error}") from error
    folder = path.absolute().parent
    values: dict[str, Any] = {}
    for key, value in table.items():
        _validate(path, key, value)
        if key in ("libraries", "templates"):
            value = [folder / item for item in value]
        elif key == "compile-commands" or (key == "compiler" and "/" in value and (folder / value).is_file()):
            value = str(folder / value)
        elif key == "flags":
            value = with_absolute_paths(value, str(folder))
        values[key.replace("-", "_")] = tuple(value) if isinstance(value, list) else value
    return Settings(**values)


def _validate(path: Path, key: str, value: Any) -> None:
    if key not in _KINDS:
        raise UsageError(f"{path}: there is no setting `{key}`; the settings are {', '.join(_KINDS)}")
    kind = _KINDS[key]
    if (
        type(value) is not kind
        or (isinstance(value, list) and not all(isinstance(item, str) for item in value))
        or (type(value) is int and value < 1)
    ):
        raise UsageError(f"{path}: `{key}` must be {_KIND_NAMES[kind]}")
    if key == "dialect" and value not in DIALECTS:
        raise UsageError(f"{path}: `dialect` must be {' or '.join(DIALECTS)}")
