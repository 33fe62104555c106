"""OUT's record of which files dethrow wrote, and of how to build them."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ... import __version__
from ..errors import UsageError
from ..paths import write_atomically
from ..tree import PRIVATE_FOLDER
from .build_flags import Flag

MANIFEST = f"{PRIVATE_FOLDER}/manifest.json"
_FORMAT = 1


@dataclass(frozen=True)
class Manifest:
    files: dict[str, list[str]] = field(default_factory=dict)
    """The digests that each place may have: one, or two while it is being replaced."""
    compile_flags: list[Flag] = field(default_factory=list)
    link_flags: list[str] = field(default_factory=list)
    is_complete: bool = False

    def write(self, out: Path) -> None:
        record = {"format": _FORMAT, "written_by": f"dethrow {__version__}", **asdict(self)}
        write_atomically(out / MANIFEST, json.dumps(record, indent=1).encode())


def read_manifest(out: Path) -> Manifest | None:
    path = out / MANIFEST
    if not path.exists():
        return None
    try:
        record = json.loads(path.read_bytes())
        if record["format"] != _FORMAT:
            raise UsageError(f"{out} was written by {record['written_by']}; translate into an empty folder")
        if any(map(_leads_outside, record["files"])):
            raise ValueError("it lists a file outside the folder")
        flags = [Flag(**flag) for flag in record["compile_flags"]]
        return Manifest(dict(record["files"]), flags, record["link_flags"], record["is_complete"])
    except (ValueError, KeyError, TypeError) as error:
        raise UsageError(f"{path} is damaged ({error}); translate into an empty folder") from error


def _leads_outside(place: str) -> bool:
    parts = place.replace(os.sep, "/").split("/")
    return not parts[0] or ".." in parts or bool(os.path.splitdrive(place)[0])
