"""The few places where libstdc++'s headers need more than the ordinary rules."""

from ..edits.model import Edit, Role
from ..syntax.source import Source
from .site import Site

CONFIGURATION = "bits/c++config.h"
_APPENDED = {CONFIGURATION: "prelude", "bits/exception_ptr.h": "exception_ptr"}
NAMES = (*_APPENDED, "mutex")


def without_extern_templates(configuration: bytes) -> bytes:
    """The parse must instantiate all that the build will, and keep every offset."""
    setting = b"define _GLIBCXX_EXTERN_TEMPLATE "
    return configuration.replace(setting + b"1", setting + b"0").replace(setting + b"-1", setting + b" 0")


def connect_to_runtime(site: Site, source: Source) -> None:
    emit = site.workspace.emitter_for(source.path)
    for name, header in _APPENDED.items():
        if source.path.endswith("/" + name):
            guard_end = source.directives[-1].start
            site.add(
                Edit(
                    source.path, guard_end, guard_end, Role.INCLUDE, emit("include_library", name=header) + "\n", header
                )
            )
    if source.path.endswith("/mutex"):
        for token in source.code.tokens:
            if token.text == b"__gthread_once":
                site.add(site.replace(token, Role.KEYWORD, "run_once"))
