"""A constructor's declaration, as far as the end of its parameters."""

from collections.abc import Sequence
from dataclasses import dataclass

from .grammar import first_of, split
from .tokens import Span, Token, join


@dataclass(frozen=True)
class WrittenParameter:
    tokens: list[Token]
    """Without its default argument."""
    name: str

    @property
    def is_pack(self) -> bool:
        return any(token.text == b"..." for token in Span(self.tokens[0], self.tokens[-1]).outermost())

    @property
    def _type_tokens(self) -> list[Token]:
        own = next((token for token in reversed(self.tokens) if token.text == self.name.encode()), None)
        tokens = [token for token in self.tokens if token is not own]
        return tokens[: len(tokens) - (tokens[-1].text == b"...")]

    @property
    def type(self) -> str:
        return join(self._type_tokens).decode(errors="surrogateescape")

    @property
    def is_reference(self) -> bool:
        return self._type_tokens[-1].text in (b"&", b"&&")


@dataclass(frozen=True)
class ConstructorHead:
    first: Token
    parentheses: Span
    parameters: list[WrittenParameter]

    def with_names(self, last: Token, names: Sequence[str]) -> str:
        """Its text up to this token, on one line, with these names for the parameters that have none."""
        pairs = zip(self.parameters, names, strict=True)
        added = {each.tokens[-1]: b" " + name.encode() for each, name in pairs if not each.name}
        parts = (
            b" " * bool(token is not self.first and token.previous and token.previous.end < token.start)
            + token.text
            + added.get(token, b"")
            for token in Span(self.first, last).tokens
        )
        return b"".join(parts).decode(errors="surrogateescape")


def read_head(first: Token | None, name: Token | None, names: Sequence[str]) -> ConstructorHead | None:
    """`names` are those of the parameters, and empty for one that has none."""
    opener = name.followed_by(b"(") if name else None
    if not first or not opener or not opener.partner or first.run is not opener.run:
        return None
    items = [item for item in split(opener, angles=True) if item and item.text != "void"]
    if len(items) != len(names):
        return None
    parameters = [WrittenParameter(_without_default(item), each) for item, each in zip(items, names, strict=True)]
    return ConstructorHead(first, Span(opener, opener.partner), parameters)


def _without_default(item: Span) -> list[Token]:
    default = first_of(item.first, b"=", b",")
    return [token for token in item.tokens if not default or default.text != b"=" or token.index < default.index]
