"""Writes out a use of a macro that stands in the way of an edit, so that it can be translated as plain code.

    INSIST(ok);   ->   /* was INSIST(ok) */ insist(ok, __FILE__);

It goes one step at a time, and takes a step only if the compiler would get the same tokens afterwards.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise

from ..analysis.origins import Origin, Origins
from ..frontend.macro_history import MacroHistory
from ..frontend.program import Program
from ..syntax.preprocessing import UNKNOWN, CannotReplace, Preprocessor, Word, Words, joined, words_of
from ..syntax.source import Macro, Position, Source
from ..syntax.tokens import Span, Token
from ..units import Expansion
from .other_definitions import OtherDefinitions

_LINE = UNKNOWN + b"__LINE__" + UNKNOWN


def expansions_of(
    uses: Sequence[Position], program: Program, origins: Origins, for_any_flags: bool
) -> Iterator[Expansion]:
    """One that cannot be written out has no text. One that this unit leaves out is passed over."""
    history = MacroHistory(program)
    others = OtherDefinitions(program, history, origins) if for_any_flags else None
    for path, start in uses:
        name = program.source(path).token_at(start) if path in program.times_read else None
        if name and name.run.active:
            try:
                yield _Expander(program, history, origins, name, others).expand()
            except CannotReplace:
                yield Expansion(path, start, start, None)


def with_expansions(text: bytes, expansions: Iterable[Expansion]) -> bytes:
    for each in sorted(expansions, reverse=True):
        text = text[: each.start] + (each.text or b"") + text[each.end :]
    return text


class _Expander:
    def __init__(
        self, program: Program, history: MacroHistory, origins: Origins, name: Token, others: OtherDefinitions | None
    ) -> None:
        self._program, self._history, self._origins, self._name = program, history, origins, name
        self._others = others
        self._source = name.run.source
        self._find = cache(lambda word: history.definition(word, (self._source.path, name.start)))
        self._preprocessor = Preprocessor(self._find, history.has_no_text)
        self._partial = Preprocessor(self._to_write_out, lambda _: False)

    def expand(self) -> Expansion:
        outermost = self._find(self._name.text)
        # A file that is read twice may mean something else each time.
        if outermost is None or self._program.times_active((self._source.path, self._name.start)) > 1:
            raise CannotReplace
        span = self._extent(outermost)
        written = words = words_of(span.tokens)
        final = self._preprocessor.final(written)
        index = 0
        while index < len(words):
            stepped = self._step(words, index, final)
            words, index = (words, index + 1) if stepped is None else (stepped, index)
        if words is written:
            raise CannotReplace
        first, last = (self._source.line_and_column(each.start)[0] for each in (span.first, span.last))
        return Expansion(
            self._source.path, span.first.start, span.last.end, self._laid_out(span, words, final), first, last
        )

    def _extent(self, macro: Macro) -> Span:
        """With the brackets that follow, if the macro takes them or ends in one that does."""
        last = self._name
        while (opener := last.followed_by(b"(")) and opener.partner:
            final = self._preprocessor.final(words_of(Span(self._name, last).tokens))
            inner = macro if last is self._name and macro.parameters is not None else final and self._find(final[-1])
            if not inner or inner.parameters is None:
                break
            last = opener.partner
        if any(self._name.start < each.start < last.end for each in self._source.directives):
            raise CannotReplace
        return Span(self._name, last)

    def _step(self, words: Words, index: int, final: list[bytes]) -> Words | None:
        preprocessor = self._preprocessor
        use = self._partial.use_at(words, index)
        if use is None:
            return None
        # An argument may have to be replaced first, as one that is passed on to be pasted is.
        for prepare in (list, self._partial.replace_all):
            replacement = preprocessor.replacement(use, words[index].is_spaced, prepare)
            written = (Word(each.text, each.is_spaced) for each in replacement)
            stepped = [*words[:index], *written, *words[index + use.length :]]
            with suppress(CannotReplace):
                if preprocessor.final(stepped) == final:
                    return stepped
        return None

    def _to_write_out(self, name: bytes) -> Macro | None:
        """The user's macros, and those of the header that the outermost is from."""
        macro, outermost = self._find(name), self._find(self._name.text)
        if macro is None or outermost is None or self._depends_on_flags(macro):
            return None
        origin = self._origins(macro.body.source.path)
        is_beside = macro.body.source is outermost.body.source and origin is not Origin.RUNTIME
        return macro if origin.is_read_whole or is_beside else None

    def _depends_on_flags(self, macro: Macro) -> bool:
        return self._others is not None and self._others.may_replace(macro, (self._source.path, self._name.start))

    def _laid_out(self, span: Span, words: Words, final: list[bytes]) -> bytes:
        """The comment keeps the lines. GCC takes a use to be on its first line, and Clang on its last."""
        written = self._source.text[span.first.start : span.last.end]
        asks_own_line = any(each.text == b"__LINE__" for each in span.tokens) and _LINE in b"".join(final)
        text = _separated(words)
        if b"\n" in text or (b"\n" in written and asks_own_line):
            raise CannotReplace
        comment = b"/* was " + re.sub(rb"(?<=\*)/|/(?=\*)", b"|", written) + b" */"
        is_first = b"\n" in written and not self._program.defines(b"__clang__")
        before = b" " * (self._source.text[: span.first.start][-1:] not in b" \t\n(")
        return before + (text + b" " + comment if is_first else comment + b" " + text + b" " * self._touches(span))

    def _touches(self, span: Span) -> bool:
        following = span.last.next
        return following is not None and following.start == span.last.end and following.text not in b";,)"


def _separated(words: Words) -> bytes:
    """Two tokens that were only put side by side must not run together."""

    def runs_together(left: Word, right: Word) -> bool:
        tokens = Source("", b"; " + left.text + right.text).code.tokens[1:]
        return [each.text for each in tokens] != [left.text, right.text]

    spaced = (
        right._replace(is_spaced=right.is_spaced or runs_together(left, right)) for left, right in pairwise(words)
    )
    return joined([*words[:1], *spaced])
