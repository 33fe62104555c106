"""Replaces macros as the preprocessor does: all of them, or one use by one step."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from .source import Macro
from .tokens import TOKEN, Token

UNKNOWN = b"\0"
"""Marks the value of a macro that has no text, such as `__LINE__`, and whatever is made of it."""
_MOST_TOKENS = 200_000


class CannotReplace(Exception):
    pass


class Word(NamedTuple):
    text: bytes
    is_spaced: bool = False
    hidden: frozenset[bytes] = frozenset()
    """The macros that it came from, and so cannot name."""


Words = list[Word]


class Use(NamedTuple):
    macro: Macro
    arguments: dict[bytes, Words]
    length: int
    """In words."""


def joined(words: Sequence[Word]) -> bytes:
    return b"".join(b" " * (each.is_spaced and index > 0) + each.text for index, each in enumerate(words))


def words_of(tokens: Sequence[Token]) -> Words:
    return [Word(each.text, index > 0 and tokens[index - 1].end < each.start) for index, each in enumerate(tokens)]


class Preprocessor:
    def __init__(self, find: Callable[[bytes], Macro | None], has_no_text: Callable[[bytes], bool]) -> None:
        self._find, self._has_no_text = find, has_no_text
        self._counter = count()
        self._budget = _MOST_TOKENS

    def final(self, words: Words) -> list[bytes]:
        """What the compiler gets."""
        self._counter = count()
        return [each.text for each in self.replace_all(words)]

    def use_at(self, words: Words, index: int) -> Use | None:
        name = words[index]
        macro = None if name.text in name.hidden else self._find(name.text)
        if macro is None or macro.parameters is None:
            return Use(macro, {}, 1) if macro else None
        if index + 1 == len(words) or words[index + 1].text != b"(":
            return None
        arguments: list[Words] = [[]]
        depth = 0
        for end in range(index + 2, len(words)):
            text = words[end].text
            if text == b")" and not depth:
                return Use(macro, _named(macro, arguments), end - index + 1)
            depth += (text == b"(") - (text == b")")
            if text == b"," and not depth and not (macro.variadic and len(arguments) == len(macro.parameters)):
                arguments.append([])
            else:
                arguments[-1].append(words[end])
        raise CannotReplace

    def replace_all(self, words: Words) -> Words:
        words, index = list(words), 0
        while index < len(words):
            name = words[index]
            if use := self.use_at(words, index):
                hidden = (name.hidden & words[index + use.length - 1].hidden) | {name.text}
                replacement = self.replacement(use, name.is_spaced, self.replace_all)
                words[index : index + use.length] = [each._replace(hidden=each.hidden | hidden) for each in replacement]
                continue
            if self._has_no_text(name.text):
                number = b"%d" % next(self._counter) if name.text == b"__COUNTER__" else b""
                words[index] = name._replace(text=UNKNOWN + name.text + UNKNOWN + number)
            index += 1
        return words

    def replacement(self, use: Use, is_spaced: bool, prepare: Callable[[Words], Words]) -> Words:
        """The macro's body with the arguments in it. `prepare` is for those that are neither quoted nor pasted."""
        prepared: dict[bytes, Words] = {}

        def argument(name: bytes) -> Words:
            if name not in prepared:
                prepared[name] = prepare(use.arguments[name])
            return prepared[name]

        body = _without_options(words_of(use.macro.body.tokens), use, argument)
        result: Words = []
        index, pastes = 0, False
        while index < len(body):
            word, following = body[index], body[index + 1].text if index + 1 < len(body) else b""
            index += 1
            if word.text == b"##":
                pastes = True
                continue
            if word.text == b"#" and following in use.arguments:
                part, index = [Word(_quoted(use.arguments[following]))], index + 1
            elif word.text in use.arguments:
                part = use.arguments[word.text] if pastes or following == b"##" else argument(word.text)
            else:
                part = [word]
            part = [part[0]._replace(is_spaced=word.is_spaced), *part[1:]] if part else [Word(b"", word.is_spaced)]
            is_variable = use.macro.variadic and word.text == list(use.arguments)[-1]
            result += _pasted(result.pop(), part, is_variable) if pastes else part
            pastes = False
        self._budget -= len(result) + 1
        if self._budget < 0:
            raise CannotReplace
        return _without_blanks(result, is_spaced)


def _named(macro: Macro, arguments: list[Words]) -> dict[bytes, Words]:
    names = macro.parameters or ()
    if macro.variadic and len(arguments) == len(names) - 1:
        arguments.append([])
    if len(arguments) != len(names) and (names or arguments != [[]]):
        raise CannotReplace
    return dict(zip(names, arguments, strict=False))


def _without_options(body: Words, use: Use, argument: Callable[[bytes], Words]) -> Words:
    """`__VA_OPT__(x)` is x, or nothing."""
    start = next((index for index, each in enumerate(body) if each.text == b"__VA_OPT__"), None)
    if start is None:
        return body
    end, depth = start + 1, 1
    while depth:
        end += 1
        depth += (body[end].text == b"(") - (body[end].text == b")")
    if start and body[start - 1].text == b"#":
        raise CannotReplace
    kept = body[start + 2 : end] if argument(list(use.arguments)[-1]) else []
    return _without_options([*body[:start], *(kept or [Word(b"")]), *body[end + 1 :]], use, argument)


def _quoted(words: Words) -> bytes:
    def escaped(text: bytes) -> bytes:
        return text.replace(b"\\", b"\\\\").replace(b'"', b'\\"')

    return b'"' + joined([each._replace(text=escaped(each.text)) for each in words]) + b'"'


def _pasted(left: Word, right: Words, is_variable: bool) -> Words:
    # GNU's `, ## __VA_ARGS__` only drops the comma if there are no such arguments.
    if left.text == b"," and is_variable:
        return [left, *right] if right[0].text else right
    text = left.text + right[0].text
    match = TOKEN.match(text)
    if UNKNOWN not in text and not (match and match[1] == text):
        raise CannotReplace
    return [Word(text, left.is_spaced, left.hidden & right[0].hidden), *right[1:]]


def _without_blanks(words: Words, is_spaced: bool) -> Words:
    """An empty argument leaves only its space behind."""
    result: Words = []
    for word in words:
        is_spaced = is_spaced or (word.is_spaced and bool(result))
        if word.text:
            result.append(word._replace(is_spaced=is_spaced))
            is_spaced = False
    return result
