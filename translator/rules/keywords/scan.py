"""Runs the rules that need only tokens over one file."""

import re

from ...analysis.origins import Origin
from ...plan.model import Covered, Outcomes
from ...stdlibs import libstdcxx
from ...syntax.source import Source
from ..site import BY_TOKENS, Site, Workspace
from .directives import FEATURE_MACROS, FEATURES, rewrite_conditions, rewrite_feature_test
from .throw import rewrite_throw
from .try_blocks import rewrite_handler, rewrite_try
from .type_queries import rewrite_dynamic_cast, rewrite_typeid

KEYWORDS = (b"try", b"catch", b"throw", b"dynamic_cast", b"typeid")
_RULES = (rewrite_try, rewrite_handler, rewrite_throw, rewrite_dynamic_cast, rewrite_typeid, rewrite_feature_test)
_WORD = re.compile(rb"\w+")
_LIBSTDCXX = (b"__try", b"__catch", b"__throw_exception_again")


class KeywordPass:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._words = {*KEYWORDS, *FEATURE_MACROS, *FEATURES, *_LIBSTDCXX}
        self._words_of: dict[str, set[bytes]] = {}

    def learn_macros(self, sources: list[Source]) -> None:
        """A macro that starts with a keyword may have to be rewritten where it is used."""
        starts = [(m.name, m.body.tokens[0].text) for source in sources for m in source.macros if m.body.tokens]
        while more := {name for name, first in starts if first in self._words} - self._words:
            self._words |= more

    def concerns(self, path: str, text: bytes) -> bool:
        if path not in self._words_of:
            self._words_of[path] = set(_WORD.findall(text))
        return path.endswith(libstdcxx.NAMES) or not self._words.isdisjoint(self._words_of[path])

    def run(self, source: Source) -> None:
        origin = self._workspace.origins(source.path)
        site = Site(self._workspace, origin, BY_TOKENS)
        if origin is Origin.STANDARD:
            libstdcxx.connect_to_runtime(site, source)
        for outcome in self._outcomes(site, source):
            assert isinstance(outcome, Covered)
            self._workspace.ledger.record(outcome, site.reading)

    def _outcomes(self, site: Site, source: Source) -> Outcomes:
        yield from rewrite_conditions(site, source)
        for run in source.runs:
            if run.active or site.origin is not Origin.STANDARD:
                for token in [token for token in run.tokens if token.text in self._words]:
                    for rule in _RULES:
                        yield from rule(site, token)
