"""Where in its includer a file is included."""

import os
from bisect import bisect_left

from .macros import Macros
from .source import Directive, Source
from .tokens import Token


def includes_within_declaration(source: Source, path: str, macros: Macros) -> bool:
    """May it include that file anywhere but between the declarations of the global namespace?"""
    tokens = source.code.tokens
    name = os.fsencode(os.path.basename(path))
    directives = (each for each in source.directives if _may_name(each, name))
    counts = {bisect_left(tokens, each.start, key=lambda token: token.start) for each in directives}
    return any(not _ends_at_file_scope(tokens[:count], macros) for count in counts if count)


def _may_name(directive: Directive, name: bytes) -> bool:
    if not directive.name.startswith(b"include") or not directive.operands:
        return False
    written = b"".join(token.text for token in directive.operands)
    return directive.operands[0].is_name or written[:-1].endswith(name)


def _ends_at_file_scope(tokens: list[Token], macros: Macros) -> bool:
    """A macro may open a namespace."""
    last = tokens[-1]
    if last.text not in (b";", b"}") or last.enclosing is not None:
        return False
    outermost = (token for token in tokens[0].onwards() if token.index <= last.index and token.is_name)
    bodies = (invocation.macro.body.tokens for token in outermost if (invocation := macros.invocation(token)))
    return sum((each.text == b"{") - (each.text == b"}") for body in bodies for each in body) <= 0
