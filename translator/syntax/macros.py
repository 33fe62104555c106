"""The macros of one unit, and what their invocations do with an argument."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from .grammar import split, without_parentheses
from .source import Macro
from .tokens import Span, Token

UNEVALUATED = (b"decltype", b"sizeof", b"noexcept", b"__typeof__", b"typeid")
_DEEPEST_ARGUMENT = 16


@dataclass(frozen=True)
class Invocation:
    macro: Macro
    span: Span

    @property
    def arguments(self) -> list[Span | None]:
        """One for each parameter: the variable ones are taken together."""
        opener, parameters = self.span.first.next, self.macro.parameters
        if not parameters or not opener:
            return []
        arguments = split(opener)
        count = len(parameters)
        if self.macro.variadic and len(arguments) > count:
            rest = [argument for argument in arguments[count - 1 :] if argument]
            arguments[count - 1 :] = [Span(rest[0].first, rest[-1].last) if rest else None]
        return (arguments + [None] * count)[:count]

    def parameter_holding(self, token: Token) -> bytes | None:
        for parameter, argument in zip(self.macro.parameters or (), self.arguments, strict=True):
            if argument and argument.first.index <= token.index <= argument.last.index:
                return parameter
        return None


def _is_not_evaluated(use: Token) -> bool:
    neighbours = [each.text for each in (use.previous, use.next) if each]
    if any(text.endswith(b'"') or (text == b"##" and use.text != b"__VA_ARGS__") for text in neighbours):
        return True
    token: Token | None = use
    while token and not token.preceded_by(*UNEVALUATED):
        token = token.enclosing
    return token is not None


class Macros:
    def __init__(self, find: Callable[[bytes], Macro | None]) -> None:
        self.find = find
        self._spelling: dict[tuple[bytes, bytes], bool] = {}

    def invocation(self, name: Token) -> Invocation | None:
        own = name.run.macro
        if own and (name.text == own.name or name.text in (own.parameters or ())):
            return None
        macro = self.find(name.text)
        if not macro:
            return None
        if macro.parameters is None:
            return Invocation(macro, Span(name, name))
        opener = name.followed_by(b"(")
        return Invocation(macro, Span(name, opener.partner)) if opener and opener.partner else None

    def ending_at(self, last: Token) -> Invocation | None:
        name = last.partner.previous if last.text == b")" and last.partner else last
        found = self.invocation(name) if name else None
        return found if found and found.span.last is last else None

    def around(self, token: Token) -> Iterator[Invocation]:
        """The invocations whose arguments hold this token, innermost first."""
        opener = token.enclosing
        while opener:
            found = self.invocation(opener.previous) if opener.text == b"(" and opener.previous else None
            if found and found.macro.parameters:
                yield found
            opener = opener.enclosing

    def expands_to_edge(self, invocation: Invocation, token: Token, at_start: bool) -> bool:
        """Is this token of some macro's body the first, or the last, that the invocation yields?"""
        seen: set[bytes] = set()
        current: Invocation | None = invocation
        while current and current.macro.body.tokens and current.macro.name not in seen:
            seen.add(current.macro.name)
            edge = current.macro.body.tokens[0 if at_start else -1]
            if edge is token:
                return True
            current = self.invocation(edge) if at_start else self.ending_at(edge)
        return False

    def spells(self, macro: Macro, parameter: bytes) -> bool:
        """Does the argument's text become a string, here or in a macro that this one passes it to?"""
        key = (macro.name, parameter)
        if key not in self._spelling:
            self._spelling[key] = False
            uses = (token for token in macro.body.tokens if token.text == parameter)
            self._spelling[key] = any(use.preceded_by(b"#") or any(self.spellers_of(use)) for use in uses)
        return self._spelling[key]

    def spellers_of(self, token: Token) -> Iterator[Invocation]:
        for invocation in self.around(token):
            parameter = invocation.parameter_holding(token)
            if parameter and self.spells(invocation.macro, parameter):
                yield invocation

    def repeats(self, token: Token, depth: int = 0) -> bool:
        """Does some macro around this token compile it more than once?"""
        for invocation in self.around(token):
            parameter = invocation.parameter_holding(token)
            uses = [
                each for each in invocation.macro.body.tokens if each.text == parameter and not each.preceded_by(b"#")
            ]
            if len(uses) > 1 or depth == _DEEPEST_ARGUMENT or any(self.repeats(use, depth + 1) for use in uses):
                return True
        return False

    def needs_text_itself(self, span: Span, depth: int = 0) -> bool:
        """Is this a whole argument that some macro measures, pastes, or joins to a string, rather than evaluates?"""
        invocation = next(self.around(span.first), None) if depth < _DEEPEST_ARGUMENT else None
        if invocation is None:
            return False
        pairs = zip(invocation.macro.parameters or (), invocation.arguments, strict=True)
        names = [name for name, argument in pairs if argument and span in (argument, without_parentheses(argument))]
        uses = (token for token in invocation.macro.body.tokens if token.text in names and not token.preceded_by(b"#"))
        return any(_is_not_evaluated(use) or self.needs_text_itself(Span(use, use), depth + 1) for use in uses)

    def flattened(self, name: Token, depth: int = 0) -> list[Token] | None:
        """What a macro without parameters expands to, as far as the macros within it have none either."""
        invocation = self.invocation(name) if depth < _DEEPEST_ARGUMENT else None
        if invocation is None or invocation.macro.parameters is not None:
            return None
        parts = ((self.flattened(token, depth + 1), token) for token in invocation.macro.body.tokens)
        return [each for inner, token in parts for each in ([token] if inner is None else inner)]

    def without_attributes(self, span: Span) -> list[Token]:
        """Its tokens, less attributes and the macros that stand for those or for nothing."""
        left_out: set[Token] = set()
        for token in span.tokens:
            if token not in left_out and (last := self._end_of_attribute(token, 0)):
                left_out.update(Span(token, last).tokens)
        return [token for token in span.tokens if token not in left_out]

    def _end_of_attribute(self, first: Token, depth: int) -> Token | None:
        if first.text == b"[" and first.followed_by(b"["):
            return first.partner
        if first.text in (b"__attribute__", b"__attribute", b"alignas") and (opener := first.followed_by(b"(")):
            return opener.partner
        invocation = self.invocation(first) if depth < _DEEPEST_ARGUMENT else None
        if invocation is None:
            return None
        token = next(iter(invocation.macro.body.tokens), None)
        while token and (last := self._end_of_attribute(token, depth + 1)):
            token = last.next
        return invocation.span.last if token is None else None

    def mentions(self, span: Span, name: bytes) -> bool:
        """Is the name in this text, or in that of any macro it uses?"""
        return any(token.text == name for token in self.reached_from(span))

    def reached_from(self, span: Span) -> Iterator[Token]:
        """The tokens of this text, and those of any macro it uses."""
        pending, seen = [span.tokens], set()
        while pending:
            for token in pending.pop():
                yield token
                if token.text not in seen and (macro := self.find(token.text)):
                    seen.add(token.text)
                    pending.append(macro.body.tokens)
