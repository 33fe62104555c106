"""What a compiler and a linker need, in order to build OUT or hand-written dialect code."""

import os
from dataclasses import dataclass
from pathlib import Path

from ... import resources

WITHOUT_NATIVE_SUPPORT = ("-fno-exceptions", "-fno-rtti")


@dataclass(frozen=True)
class Flag:
    """One word. If it has a place, that place's path goes between `before` and `after`, so OUT can be moved."""

    before: str
    place: str | None = None
    after: str = ""

    def spelled(self, out: str) -> str:
        path = "" if self.place is None else os.path.normpath(os.path.join(out, self.place))
        return self.before + path.replace(os.sep, "/") + self.after


TERMINATE_ON_BAD_ALLOC = Flag("-DDETHROW_TERMINATE_ON_BAD_ALLOC=1")


def link_arguments(name: str) -> list[str]:
    listing = Path(resources.RUNTIME, "link", f"{name}.txt")
    lines = [line.strip() for line in listing.read_text().splitlines()]
    return [line for line in lines if line and not line.startswith("#")]


def handwritten_flags() -> list[str]:
    return ["-isystem", str(resources.RUNTIME), *WITHOUT_NATIVE_SUPPORT]
