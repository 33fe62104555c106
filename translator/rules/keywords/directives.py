"""The include of the runtime, and tests of whether exceptions and RTTI are there.

#ifdef __cpp_exceptions   ->   #ifdef DETHROW_FEATURE /* was __cpp_exceptions */
"""

import re
from codecs import BOM_UTF8

from ...edits.model import Edit, Role
from ...plan.model import Covered, Outcomes
from ...syntax.inclusions import includes_within_declaration
from ...syntax.source import CONDITIONALS, Directive, Source
from ...syntax.tokens import TOKEN, Token
from ..site import Site

FEATURE_MACROS = (b"__cpp_exceptions", b"__EXCEPTIONS", b"__cpp_rtti", b"__GXX_RTTI")
FEATURES = (b"cxx_exceptions", b"cxx_rtti")
_RUNTIME_HEADER = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<](FWExcDef\.h|tcuexc\.h|dethrow/runtime\.hpp)[">]', re.M)


def rewrite_feature_test(site: Site, token: Token, is_tested: bool = False) -> Outcomes:
    if token.text in FEATURE_MACROS or (token.text in FEATURES and token.preceded_by(b"(")):
        before = token.preceded_by(b"(") or token
        is_tested = is_tested or before.preceded_by(b"defined") is not None
        yield Covered(site.replace(token, Role.KEYWORD, "feature", name=token.text.decode(), is_tested=is_tested))


def rewrite_conditions(site: Site, source: Source) -> Outcomes:
    for directive in source.directives:
        for token in directive.operands if directive.name in CONDITIONALS else ():
            yield from rewrite_feature_test(site, token, is_tested=directive.name.endswith(b"def"))


def includes_runtime(source: Source) -> bool:
    return _RUNTIME_HEADER.search(source.text) is not None


def _guard(source: Source) -> list[Directive]:
    """The two directives that open an include guard, if the whole file is in one."""
    directives = [each for each in source.directives if each.name != b"pragma"]
    if len(directives) < 3 or directives[0].name not in (b"ifndef", b"if") or directives[1].name != b"define":
        return []
    depth = 0
    for directive in directives[:-1]:
        depth += directive.name.startswith(b"if") - (directive.name == b"endif")
        if depth == 0 or (depth == 1 and directive.name.startswith(b"el")):
            return []
    is_a_test = any(token.text in FEATURE_MACROS for token in directives[0].operands)
    tokens = [token for run in (source.code, *source.inactive) for token in run.tokens[-1:]]
    return [] if is_a_test or any(token.start > directives[-1].start for token in tokens) else directives[:2]


def hosts_of_fragments(site: Site, edited: set[str]) -> set[str]:
    """A file that is included within a declaration cannot be the first to include the runtime. These do it before."""
    program = site.workspace.program
    known: dict[str, set[str]] = {}

    def is_users(path: str) -> bool:
        return bool(path) and site.workspace.origins(path).is_read_whole

    def hosts(path: str) -> set[str]:
        if path not in known:
            known[path] = set()
            for includer in filter(is_users, {each for each, _ in program.included_at.get(path, ())}):
                is_nested = includes_within_declaration(program.source(includer), path, site.macros)
                known[path] |= hosts(includer) or ({includer} if is_nested else set())
        return known[path]

    return {host for path in filter(is_users, edited) for host in hosts(path)}


def is_fragment(site: Site, path: str) -> bool:
    known = site.workspace.fragments
    if path not in known:
        known[path] = bool(hosts_of_fragments(site, {path}))
    return known[path]


def include_runtime(site: Site, source: Source) -> Edit:
    """It takes the place of a blank line if there is one early enough, so that every other line keeps its number."""
    guard = _guard(source)
    obstacles = [
        each.start for each in source.directives if each.name not in (b"include", b"pragma") and each not in guard
    ]
    obstacles += [run.tokens[0].start for run in (source.code, *source.inactive) if run.tokens]
    start = len(BOM_UTF8) if source.text.startswith(BOM_UTF8) else 0
    blank, at_line_start, after_include = None, True, False
    for match in TOKEN.finditer(source.text, start, min(obstacles, default=len(source.text))):
        after_include = after_include or match[1] == b"include"
        if at_line_start and match[0].strip() == b"" and match[1] and (blank is None or after_include):
            blank, after_include = match, False
        at_line_start = match[1] == b"\n"
    emit = site.workspace.emitter_for(source.path)
    if blank:
        return Edit(source.path, blank.start(), blank.end(), Role.INCLUDE, emit("include") + "\n")
    return Edit(
        source.path, start, start, Role.INCLUDE, emit("include") + "\n" + emit("line", number=1, file=None) + "\n"
    )
