"""How a standard library is described: where its headers need more than the ordinary rules."""

import os
from dataclasses import dataclass

# What may stand between the parameters of a function and its body.
BODY = rb"[^;{}]*\{"


@dataclass(frozen=True)
class Hook:
    """`DETHROW_HOOK(name(arguments))` goes at the end of each match. The pattern's groups are the arguments."""

    name: str
    pattern: bytes


@dataclass(frozen=True)
class Header:
    hooks: tuple[Hook, ...] = ()
    appended: str | None = None
    """A header of runtime/dethrow/library, which is included just before the include guard ends."""
    removed: bytes | None = None
    """A pattern for text that neither the parse nor the build may see."""


@dataclass(frozen=True)
class Library:
    landmarks: tuple[str, ...]
    """Each of the library's include folders has one of these files."""
    configuration: str
    """The header that all others include first."""
    headers: dict[str, Header]

    def is_at(self, folder: str) -> bool:
        return any(os.path.exists(os.path.join(folder, name)) for name in self.landmarks)

    def holds(self, path: str, name: str) -> bool:
        """Is that file this library's header of that name?"""
        return path.replace(os.sep, "/").endswith("/" + name) and self.is_at(path[: -len(name)])

    def header_at(self, path: str) -> Header | None:
        return next((header for name, header in self.headers.items() if self.holds(path, name)), None)


def replaced(declaration: bytes, after: bytes = b"") -> Hook:
    """A compiled function, for which the runtime has an inline one. `after` finds its class."""
    return Hook("OURS", (after + rb"(?s:.*?)" if after else b"") + rb"(?=" + declaration + rb")")


TYPE_INFO = (
    Hook("NAME", rb"const char\* name\(\) const" + BODY),
    Hook("HASH", rb"size_t hash_code\(\) const" + BODY),
    Hook("EQUALS", rb"operator==\(const type_info& (__\w+)\) const" + BODY),
    Hook("BEFORE", rb"before\(const type_info& (__\w+)\) const" + BODY),
)
MAKE_EXCEPTION_PTR = Hook("MAKE_EXCEPTION_PTR", rb"make_exception_ptr\(_E\w+ (__\w+)\)" + BODY)
