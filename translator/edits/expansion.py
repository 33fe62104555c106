"""Expands a macro that turns its argument into a string, so that the string keeps the text that was written."""

from dataclasses import dataclass

from ..syntax.macros import Invocation, Macros
from ..syntax.source import Source
from ..syntax.tokens import Span, Token, inside, join
from .emitter import Emitter

# A body that has been through this already passes its arguments to the runtime's macro of this name.
_SPELLING = b"#define DETHROW_SPELLING(...) #__VA_ARGS__\n"
_SPELT = (b"DETHROW_SPELLING(", b"DETHROW_PASTE(")


@dataclass(frozen=True)
class _Argument:
    written: bytes
    translated: bytes


def _text(span: Span | None) -> bytes:
    return join(span.tokens) if span else b""


def _decoded(text: bytes) -> str:
    return text.decode(errors="surrogateescape")


class Expander:
    def __init__(self, definitions: bytes, emit: Emitter) -> None:
        known = {macro.name: macro for macro in Source("", _SPELLING + definitions).macros}
        self._macros = Macros(known.get)
        self._emit = emit

    def _invocation(self, text: bytes) -> Invocation:
        invocation = self._macros.invocation(Source("", text).code.tokens[0])
        assert invocation
        return invocation

    def expand(self, written: bytes, translated: bytes, indirect: bool) -> bytes:
        """`indirect` says that the arguments have come through another macro, which would have expanded them."""
        before, after = self._invocation(written), self._invocation(translated)
        macro = before.macro
        pairs = [_Argument(_text(a), _text(b)) for a, b in zip(before.arguments, after.arguments, strict=True)]
        if macro.name == b"DETHROW_SPELLING":
            return written
        if macro.name == b"assert":
            text = self._emit("assert", condition=_decoded(pairs[0].translated), text=_decoded(pairs[0].written))
            return text.encode(errors="surrogateescape")
        return self._substitute(macro.body.tokens, dict(zip(macro.parameters or (), pairs, strict=True)), indirect)

    def _substitute(self, tokens: list[Token], arguments: dict[bytes, _Argument], indirect: bool) -> bytes:
        parts: list[bytes] = []
        index = 0
        while index < len(tokens):
            token = tokens[index]
            text, last = self._replacement(token, arguments, indirect)
            is_pasted = token.text == b"##" or token.preceded_by(b"##")
            is_spaced = index > 0 and (tokens[index - 1].end < token.start or token.text in arguments) and not is_pasted
            is_spaced = is_spaced and not (token.preceded_by(b"(", b"[") and tokens[index - 1].end == token.start)
            # The call of a macro, which an indirect spelling is, does not paste by standing next to a word.
            if token.preceded_by(b"##") and (text.startswith(_SPELT) or parts[-1].lstrip().startswith(_SPELT)):
                left = parts.pop()
                pasted = self._emit("pasted", left=_decoded(left.lstrip()), right=_decoded(text))
                parts.append(b" " * left.startswith(b" ") + pasted.encode(errors="surrogateescape"))
            elif token.text != b"##":
                parts.append(b" " * is_spaced + text)
            index += last.index - token.index + 1
        return b"".join(parts)

    def _replacement(self, token: Token, arguments: dict[bytes, _Argument], indirect: bool) -> tuple[bytes, Token]:
        """What stands for the tokens from this one on, and the last of them."""
        following = token.next
        if token.text == b"#" and following and following.text in arguments:
            text = self._emit("spelling", text=_decoded(arguments[following.text].written), indirect=indirect)
            return text.encode(errors="surrogateescape"), following
        if token.text == b"," and following and following.text == b"##" and (rest := following.next):
            listed = arguments[rest.text].translated if rest.text in arguments else rest.text
            return b", " + listed if listed else b"", rest
        if token.text == b"__VA_OPT__" and following and following.partner:
            optional, wanted = inside(following), list(arguments.values())[-1].written
            return self._substitute(
                optional.tokens, arguments, indirect
            ) if optional and wanted else b"", following.partner
        if token.text in arguments:
            return arguments[token.text].translated, token
        inner = self._macros.invocation(token)
        if inner and self._spells_a_change(inner, arguments):
            unchanged = {name: _Argument(each.written, each.written) for name, each in arguments.items()}
            written, translated = (
                token.text + self._substitute(inner.span.tokens[1:], each, indirect) for each in (unchanged, arguments)
            )
            return self.expand(written, translated, indirect=True), inner.span.last
        return token.text, token

    def _spells_a_change(self, invocation: Invocation, arguments: dict[bytes, _Argument]) -> bool:
        changed = {name for name, each in arguments.items() if each.written != each.translated}
        return any(
            argument
            and self._macros.spells(invocation.macro, parameter)
            and changed & {t.text for t in argument.tokens}
            for parameter, argument in zip(invocation.macro.parameters or (), invocation.arguments, strict=True)
        )
