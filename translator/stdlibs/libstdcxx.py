"""The few places where libstdc++'s headers need more than the ordinary rules."""

from ..analysis.origins import Origin
from ..edits.model import Role
from ..rules.site import Site
from ..syntax.grammar import first_of
from ..syntax.source import Source
from ..syntax.tokens import Span, Token
from .hooks import add_hooks
from .known import LIBRARIES

CONFIGURATION = "bits/c++config.h"
NAMES = tuple(f"/{name}" for library in LIBRARIES for name in library.headers)
_SPECIALISING = ("/istream", "bits/basic_string.h")
_EXTRACTORS = {b"getline", b"ignore", b"operator"}


def without_extern_templates(configuration: bytes) -> bytes:
    """The parse must instantiate all that the build will, and keep every offset."""
    setting = b"define _GLIBCXX_EXTERN_TEMPLATE "
    return configuration.replace(setting + b"1", setting + b"0").replace(setting + b"-1", setting + b" 0")


def use_stream_templates(site: Site) -> None:
    """For `char`, these few are compiled, and would not catch what the program's own buffer or allocator throws."""
    workspace = site.workspace
    paths = [path for path in workspace.program.times_read if path.endswith(_SPECIALISING)]
    for path in paths if workspace.first_time("stream templates") else ():
        tokens = workspace.program.source(path).code.tokens if workspace.origins(path) is Origin.STANDARD else []
        for declaration in filter(None, map(_compiled_form, tokens)):
            site.add(site.replace(declaration, Role.KEYWORD, "nothing"))


def _compiled_form(first: Token) -> Span | None:
    """The declaration that starts here, if it hides the template of one of those functions."""
    is_specialisation = first.text == b"template" and (angle := first.followed_by(b"<")) and angle.followed_by(b">")
    is_overload = first.text == b"void" and first.preceded_by(b";") and first.followed_by(b"__istream_extract")
    end = first_of(first, b";", b"{") if is_specialisation or is_overload else None
    if end is None or end.text != b";":
        return None
    names = {token.text for token in Span(first, end).tokens}
    return Span(first, end) if is_overload or (b"basic_istream" in names and names & _EXTRACTORS) else None


def connect_to_runtime(site: Site, source: Source) -> None:
    add_hooks(site, source)
    if source.path.endswith("/mutex"):
        for token in source.code.tokens:
            if token.text == b"__gthread_once":
                site.add(site.replace(token, Role.KEYWORD, "run_once"))
