"""A constructor's function-try-block. Its initializers and body become a constructor of their own, to which the
original delegates while its handlers wait."""

from ...edits.model import Edit, Role
from ...frontend.declarations import Declaration, Definition
from ...frontend.nodes import Node
from ...syntax.grammar import first_of, split
from ...syntax.tokens import Span, Token, join
from .. import codes
from ..site import Site


class _Head:
    """A constructor's declaration, as far as the end of its parameters."""

    def __init__(self, site: Site, declaration: Declaration, parameters: list[Node]) -> None:
        first, name = site.places.spelled(declaration.start), site.places.name(declaration)
        opener = name.followed_by(b"(") if name else None
        items = split(opener, angles=True) if opener else []
        if (
            not first
            or not opener
            or first.run is not opener.run
            or len(items) not in (len(parameters), len(parameters) + 1)
        ):
            raise LookupError
        self.first, self.opener = first, opener
        self.items = [item for item in items if item and item.text != "void"]
        self.parameters = parameters
        self.names = [each.name or f"dethrow_argument_{index + 1}" for index, each in enumerate(parameters)]

    def _declarator(self, item: Span) -> list[Token]:
        default = first_of(item.first, b"=", b",")
        return [token for token in item.tokens if not default or default.text != b"=" or token.index < default.index]

    def worker_parameters(self, site: Site) -> str:
        """The same by reference, since the original owns them."""
        rendered = []
        for item, parameter, name in zip(self.items, self.parameters, self.names, strict=True):
            tokens = [token for token in self._declarator(item) if token.text != name.encode()]
            is_pack = tokens[-1].text == b"..."
            type_ = join(tokens[: len(tokens) - is_pack]).decode(errors="surrogateescape")
            is_reference = tokens[-1 - is_pack].text in (b"&", b"&&")
            rendered.append(
                site.emit(
                    item.first,
                    "reference_parameter",
                    type=type_,
                    is_reference=is_reference,
                    is_pack=is_pack,
                    name=parameter.name,
                )
            )
        return site.emit(self.opener, "worker_parameters", parameters=rendered)

    def original(self, last: Token) -> str:
        """On one line, with a name for each parameter."""
        unnamed = {
            self._declarator(item)[-1]: name
            for item, each, name in zip(self.items, self.parameters, self.names, strict=True)
            if not each.name
        }
        parts = [
            join([token]) + (b" " + unnamed[token].encode() if token in unnamed else b"")
            for token in Span(self.first, last).tokens
        ]
        tokens = Span(self.first, last).tokens
        spaced = (
            b" " * (index > 0 and tokens[index - 1].end < tokens[index].start) + part
            for index, part in enumerate(parts)
        )
        return b"".join(spaced).decode(errors="surrogateescape")


def rewrite_constructor_try(site: Site, definition: Definition, owned: list[str]) -> None:
    keyword = site.places.spelled(definition.body.start)
    # It is the runtime's if this constructor has been translated before.
    if keyword and not site.can_edit(keyword, definition.body, "function-try-block"):
        return
    try:
        site.add(*_edits(site, definition, owned))
    except LookupError:
        site.report(codes.HIDDEN_KEYWORD, definition.body, construct="function-try-block")


def _edits(site: Site, definition: Definition, owned: list[str]) -> list[Edit]:
    statement, record = definition.body, definition.function.owner
    head = _Head(site, definition, definition.parameters)
    keyword = site.places.spelled(statement.start)
    body_end = site.places.spelled(statement.children[0].closer)
    last = site.places.spelled(statement.children[-1].children[-1].closer)
    if not (keyword and keyword.previous and body_end and last and record and head.opener.partner):
        raise LookupError
    arguments = [
        site.emit(
            keyword,
            "forwarded",
            name=name,
            is_reference=each.type.is_reference,
            is_pack=any(t.text == b"..." for t in item.tokens),
        )
        for each, name, item in zip(head.parameters, head.names, head.items, strict=True)
    ]
    edits = [
        site.edit(Span(head.opener, head.opener.partner), Role.HEADER, head.worker_parameters(site)),
        site.replace(keyword, Role.KEYWORD, "attempt", rank=1),
        site.after(
            body_end,
            Role.ENCLOSE,
            "constructor_handlers",
            head=head.original(keyword.previous),
            name=record.name,
            owned=owned,
        ),
        site.after(last, Role.ENCLOSE, "end_constructor_handlers", arguments=arguments, owned=owned),
    ]
    function = definition.function
    if function.place != definition.place:
        declared = _Head(site, function, function.parameters)
        prefix = Span(declared.first, declared.opener.previous or declared.first).text
        suffix = declared.opener.partner.next if declared.opener.partner else None
        end = first_of(suffix, b";") if suffix else None
        if not end or not suffix:
            raise LookupError
        edits.append(
            site.after(
                end,
                Role.GENERATED,
                "text",
                text=prefix + declared.worker_parameters(site) + " " * (suffix is not end) + Span(suffix, end).text,
            )
        )
    return edits
