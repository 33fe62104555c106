"""Finds the place after each capture of a lambda. What a default captures has none until it is written out.

[=, &total] { use(a, b); }   ->   [&total, a, b] { use(a, b); }
"""

from dataclasses import dataclass

from ...edits.model import Edit, Form, Role, form
from ...frontend.declarations import Field, Record
from ...frontend.kinds import Kind
from ...frontend.nodes import Node
from ...plan.model import Premise
from ...syntax.grammar import split
from ...syntax.tokens import Span, Token, inside
from ..site import Site

# What may stand at one capture, in order.
COMMA, COPYING, AHEAD, NAME, MADE, WHOLE, COPIED = range(7)
# A copy of the text would keep these as they are.
_REWRITTEN = (b"throw", b"typeid", b"dynamic_cast")


@dataclass(frozen=True)
class Capture:
    index: int
    field: Field
    written: Span | None
    source: str | None
    """An operand for decltype. The capture's own name is not known within the brackets."""

    @property
    def has_equals(self) -> bool:
        return self.written is not None and self.written.first.followed_by(b"=") is not None


@dataclass(frozen=True)
class CaptureList:
    site: Site
    closer: Token
    default: Span | None
    """The `=`, with its comma."""
    captures: list[Capture]
    """Those by copy."""

    @property
    def subject(self) -> tuple[str, str, int]:
        return "captures", self.closer.run.source.path, self.closer.start

    @property
    def names(self) -> tuple[str | None, ...]:
        """Another instance of a template, use of a macro or set of flags may have the default capture others."""
        return tuple(each.source for each in self.captures if not each.written)

    @property
    def premises(self) -> tuple[Premise, ...]:
        return (Premise(self.subject, self.names),) if self.default else ()

    def at(self, capture: Capture, step: int, text: Form) -> Edit:
        written = capture.written
        if written and step in (COPYING, AHEAD):
            return self.site.before(written.first, Role.MARK_BEFORE, "text", str(AHEAD - step), text=text)
        order = f"{9999 - capture.index}{COPIED - step}"
        return self.site.before(
            written.last.next if written and written.last.next else self.closer,
            Role.MARK_AFTER,
            "text",
            order,
            text=text,
        )

    def written_out(self) -> list[Edit]:
        """An init-capture could follow the default, but would lose its variable's const."""
        edits = [self.site.replace(self.default, Role.SPLIT, "nothing")] if self.default else []
        for capture in (each for each in self.captures if not each.written):
            edits.append(self.at(capture, NAME, form("text", text=capture.source)))
            if capture.index:
                edits.append(self.at(capture, COMMA, form("next_capture")))
        return edits


def read_captures(site: Site, closure: Record) -> CaptureList | None:
    """None if the text does not give each capture a place of its own, as with a pack or a macro."""
    opener = site.places.name(closure)
    if opener is None or opener.text != b"[" or opener.partner is None:
        return None
    items, fields = list(filter(None, split(opener, angles=True))), closure.fields
    default = items.pop(0) if items and items[0].text in ("=", "&") else None
    has_pack = any(token.text == b"..." for each in items for token in each.outermost())
    if has_pack or len(items) > len(fields) or any(site.macros.invocation(each.first) for each in items):
        return None
    captures = [
        Capture(index, field, item, _operand(site, closure, field, item))
        for index, (field, item) in enumerate(zip(fields, items, strict=False))
        if item.first.text not in (b"&", b"this")
    ]
    if default is None or default.text == "&":
        return CaptureList(site, opener.partner, None, captures) if default or len(items) == len(fields) else None
    node = closure.lambda_expression
    names = [_captured_name(each) for each in node.extra[len(items) :]] if node else [None]
    if not all(names) or len(set(names)) != len(fields) - len(items):
        return None
    captures += [Capture(index, fields[index], None, name) for index, name in enumerate(names, len(items))]
    return CaptureList(
        site, opener.partner, Span(default.first, default.last.followed_by(b",") or default.last), captures
    )


def _operand(site: Site, closure: Record, field: Field, item: Span) -> str | None:
    """A macro may hold a lambda, or be given one by its own edits."""
    source = _source(item)
    is_plain = source is not None and not any(map(site.macros.invocation, item.tokens))
    return source if is_plain else _by_type(site, closure, field) or source


def _source(item: Span) -> str | None:
    opener = item.first.followed_by(b"=", b"(", b"{")
    if opener is None or item.first is item.last:
        return item.text
    value = Span(opener.next, item.last) if opener.text == b"=" and opener.next else inside(opener)
    is_unfit = value is None or any(each.text in _REWRITTEN or _may_start_lambda(each) for each in value.tokens)
    return value.text if value and not is_unfit else None


def _by_type(site: Site, closure: Record, field: Field) -> str | None:
    """For an initializer that cannot stand under decltype, if this text makes no other closure."""
    node = closure.lambda_expression
    is_unique = node is not None and not site.places.is_in_macro(node) and not closure.is_in_template
    spelling = field.type.unqualified.spelling if is_unique else None
    return f"::dethrow::some<{spelling}>()" if spelling else None


def _may_start_lambda(token: Token) -> bool:
    return token.text == b"[" and not (token.previous and (token.previous.is_name or token.previous.text in b")]"))


def _captured_name(initializer: Node | None) -> str | None:
    named = (
        next((each for each in initializer.walk() if each.kind in (Kind.NAME, Kind.THIS)), None)
        if initializer
        else None
    )
    return None if named is None else "this" if named.kind == Kind.THIS else named.name
