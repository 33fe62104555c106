"""Connects a standard library's header to the runtime, as its entry in `known` says.

int stoi(const string&);   ->   DETHROW_HOOK(OURS()) int stoi(const string&);
#endif                          #include <dethrow/library/libcxx/string.hpp>
                                #endif
"""

import re

from ..edits.model import Edit, Role
from ..rules.site import Site
from ..syntax.source import Source
from .known import header_at


def add_hooks(site: Site, source: Source) -> None:
    header = header_at(source.path)
    if header is None:
        return
    emit = site.workspace.emitter_for(source.path)

    def replace(start: int, end: int, text: str, subject: str) -> None:
        site.add(Edit(source.path, start, end, Role.INCLUDE, text, subject))

    for hook in header.hooks:
        for match in re.finditer(hook.pattern, source.text):
            text = emit("library_hook", name=hook.name, arguments=[group.decode() for group in match.groups()])
            replace(match.end(), match.end(), f" {text} ", hook.name)
    for match in re.finditer(header.removed, source.text) if header.removed else ():
        replace(match.start(), match.end(), re.sub(rb"[^\r\n]", b" ", match[0]).decode(), "removed")
    if header.appended:
        guard_end = source.directives[-1].start if source.directives else len(source.text)
        replace(guard_end, guard_end, emit("include_library", name=header.appended) + "\n", header.appended)


def note_replacement(site: Site, configuration: Source, what: str) -> None:
    """The program defines what the runtime would. The note goes just inside the header's include guard."""
    start = configuration.directives[1].start
    text = site.workspace.emitter_for(configuration.path)("program_replaces", what=what) + "\n"
    site.add(Edit(configuration.path, start, start, Role.INCLUDE, text, what))
