"""Reads dethrow.toml."""

import os
import tomllib
from pathlib import Path
from typing import Any

from .compilers.flags import with_absolute_paths
from .errors import UsageError
from .limits import MOST_SETTINGS_BYTES, read_at_most
from .settings import DIALECTS, Settings, StrPath
from .warnings.catalogue import known_code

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
    "terminate-on-bad-alloc": bool,
    "jobs": int,
    "timeout-seconds": int,
    "ignore": list,
    "ignore-paths": list,
    "baseline": str,
    "warnings-as-errors": bool,
}
_KIND_NAMES = {str: "a string", bool: "true or false", list: "a list of strings", int: "a positive whole number"}


def find_config(start: Path) -> Path | None:
    return next((path for folder in (start, *start.parents) if (path := folder / CONFIG_NAME).is_file()), None)


def load_settings(file: StrPath) -> Settings:
    """Paths in the file start from its folder."""
    path = Path(file)
    try:
        table = tomllib.loads(read_at_most(path, MOST_SETTINGS_BYTES).decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{path}: line {line} is not UTF-8, which TOML requires; save the file as UTF-8") from error
    except (OSError, ValueError, RecursionError) as error:
        raise UsageError(f"{path}: {error}") from error
    folder = path.absolute().parent
    values: dict[str, Any] = {}
    for key, value in table.items():
        _validate(path, key, value)
        if key in ("libraries", "templates"):
            value = [folder / item for item in value]
        elif key in ("compile-commands", "baseline") or (key == "compiler" and _is_path(value, folder)):
            value = str(folder / value)
        elif key == "flags":
            value = with_absolute_paths(value, str(folder))
        elif key == "ignore":
            value = [_ignored(entry, path) for entry in value]
        elif key == "ignore-paths":
            value = [_from_folder(pattern, folder) for pattern in value]
        elif key == "dialect":
            value = value.lower()
        values[key.replace("-", "_")] = tuple(value) if isinstance(value, list) else value
    return Settings(**values)


def _is_path(compiler: str, folder: Path) -> bool:
    return bool(os.path.dirname(compiler)) and (folder / compiler).is_file()


def _ignored(entry: str, path: Path) -> str:
    codes, colon, pattern = entry.partition(":")
    known = ",".join(known_code(code, f"{path}: ") for code in codes.split(","))
    return f"{known}:{_from_folder(pattern.strip(), path.absolute().parent)}" if colon else known


def _from_folder(pattern: str, folder: Path) -> str:
    return pattern if pattern.startswith("*") else str(folder / pattern)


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
    if key == "dialect" and str(value).lower() not in DIALECTS:
        raise UsageError(f"{path}: `dialect` must be {' or '.join(DIALECTS)}")
