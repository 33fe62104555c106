"""Finds the text that a node was made from, which may be in a file, in a macro's argument or in a macro's body."""

from collections.abc import Iterator
from itertools import islice, product

from ..syntax.folds import fold_around, with_folds
from ..syntax.grammar import argument_start, assignment_expression, closing_angle, first_of, split
from ..syntax.source import Position
from ..syntax.tokens import Span, Token
from .declarations import Declaration, Record
from .kinds import CALLS, CONSTRUCTS, IMPLICIT, Kind
from .memory import is_in_macro
from .nodes import Node
from .program import Program

_POSTFIX = (1, 2)
_NOT_INFIX = ("operator()", "operator[]", "operator++", "operator--")
# A word or a bracket, and then groups in brackets: `noexcept(f())`, `sizeof...(T)`, `Sized<T>`, `({ f(); })`.
_RUN_ON = (
    *(Kind.UNEXPOSED, Kind.UNEVALUATED, Kind.PACK_SIZE, Kind.CONCEPT, Kind.REQUIRES, Kind.BIT_CAST),
    *(Kind.STATEMENT_EXPRESSION, Kind.LABEL_ADDRESS),
)
_ENDS_IN_SEMICOLON = (Kind.RETURN, Kind.DO, Kind.GOTO, Kind.BREAK, Kind.CONTINUE)
_ENDS_IN_STATEMENT = (
    *(Kind.IF, Kind.SWITCH, Kind.WHILE, Kind.FOR, Kind.RANGE_FOR),
    *(Kind.LABEL, Kind.CASE, Kind.DEFAULT, Kind.TRY, Kind.HANDLER, Kind.UNEXPOSED_STATEMENT),
)


def _run_on(first: Token, kind: Kind | None) -> Token:
    if first.text in (b"(", b"&&"):
        return first.partner or first.next or first
    last = first
    while kind == Kind.CONCEPT and last.next and last.next.text != b"<":
        last = last.next
    if kind == Kind.CONCEPT and last.next:
        return closing_angle(last.next, is_in_type=True) or last
    last = last.followed_by(b"...") or last
    for bracket in (b"(", b"{") if kind == Kind.REQUIRES else (b"(",):
        opener = last.followed_by(bracket)
        last = (opener and opener.partner) or last
    return last


class Places:
    def __init__(self, program: Program) -> None:
        self._program = program

    def _token(self, position: Position) -> Token | None:
        path, offset = position
        return self._program.source(path).token_at(offset) if path else None

    def spelled(self, raw: int) -> Token | None:
        return self._token(self._program.spelled_at(raw)) if raw else None

    def written(self, raw: int) -> Token | None:
        """The token itself, or the name of the macro in the file's code that yields it."""
        return self._token(self._program.written_at(raw)) if raw else None

    def in_code(self, raw: int, at_start: bool) -> Token | None:
        """The token of the file's code that begins, or ends, with this one."""
        written = self.written(raw)
        if not is_in_macro(raw) or written is None:
            return written
        spelled = self.spelled(raw)
        if spelled is written:
            return written
        macros = self._program.macros
        invocation = macros.invocation(written)
        if invocation is None:
            return written if spelled is None else None
        if spelled is None or not macros.expands_to_edge(invocation, spelled, at_start):
            return None
        return invocation.span.first if at_start else invocation.span.last

    def edge(self, raw: int, at_start: bool) -> Token | None:
        """Where text can go directly before, or after, a token: outside a macro if it can."""
        return self.in_code(raw, at_start) or self.spelled(raw)

    def between(self, first: int, last: int) -> Span | None:
        start, end = self.in_code(first, True), self.in_code(last, False)
        for opening, closing in product(self._outwards(start, True), self._outwards(end, False)):
            if (span := Span(opening, closing)).is_balanced and not self._crosses_arguments(span):
                return span
        start, end = self.spelled(first), self.spelled(last)
        if not start or not end or self._program.written_at(first) != self._program.written_at(last):
            return None
        for opening in (start, *self._invocations_in(end, start, True)):
            for closing in (end, *self._invocations_in(opening, end, False)):
                if opening.run.macro and (span := Span(opening, closing)).is_balanced:
                    return span
        return None

    def _outwards(self, token: Token | None, at_start: bool) -> Iterator[Token]:
        """The token, then the same edge of each macro around it that yields just its argument, as `_T(x)` does."""
        while token:
            yield token
            bracket = token.preceded_by(b"(") if at_start else token.followed_by(b")")
            invocation = next(self._program.macros.around(token), None) if bracket else None
            if not invocation or not invocation.macro.yields_its_argument:
                return
            if bracket not in (invocation.span.first.next, invocation.span.last):
                return
            token = invocation.span.first if at_start else invocation.span.last

    def _invocations_in(self, host: Token, token: Token, at_start: bool) -> list[Token]:
        """The one invocation in the host's macro that starts, or ends, with a token of another macro."""
        if host.run is token.run or not host.run.macro:
            return []
        macros = self._program.macros
        invocations = filter(None, map(macros.invocation, host.run.tokens))
        spans = [each.span for each in invocations if macros.expands_to_edge(each, token, at_start)]
        return [spans[0].first if at_start else spans[0].last] if len(spans) == 1 else []

    def _crosses_arguments(self, span: Span) -> bool:
        invocation = next(self._program.macros.around(span.first), None) if span.first.enclosing else None
        return bool(invocation and invocation.parameter_holding(span.first) != invocation.parameter_holding(span.last))

    def _last(self, node: Node) -> tuple[int, Kind | None]:
        """The last token whose location is known, and the kind of node that says what more follows it."""
        while True:
            if closer := node.closer:
                return closer, None
            if node.kind == Kind.MEMBER and (not node.children or node.place != node.start):
                return node.place, Kind.NAME
            if node.kind == Kind.NAME:
                return node.place, Kind.NAME
            if node.kind == Kind.UNEXPOSED and any(each.start == node.start for each in islice(node.walk(), 1, None)):
                return self._latest_within(node)
            if node.kind in _RUN_ON:
                return node.start, Kind(node.kind)
            if node.kind == Kind.CALL:  # With no parenthesis, it is a literal that has a suffix.
                return node.start, Kind.STRING if self._program.byte_at(node.start) in b'"uULR' else None
            children = [child for child in node.children if child.start]
            is_postfix = node.kind == Kind.UNARY and node.unary_operator in _POSTFIX
            # A postfix operator has a second argument, which is not written.
            is_call = node.kind == Kind.OPERATOR_CALL and len(node.children) == 2
            if is_call and node.name in ("operator++", "operator--") and (operator := node.extra[0]):
                return operator.start, None
            if is_postfix or node.kind == Kind.PACK_EXPANSION:
                return self._last(children[-1])[0], Kind.UNARY
            if not children:
                return node.start, Kind.STRING if node.kind == Kind.STRING else None
            node = children[-1]

    def _latest_within(self, node: Node) -> tuple[int, Kind | None]:
        """The operands of a rewritten comparison may be swapped, and followed by a 0 that nobody wrote."""
        latest: tuple[int, Kind | None] = node.start, None
        for each in node.walk():
            last = self._last(each) if each.kind != Kind.UNEXPOSED and each.start else latest
            if last[0] and self._program.is_before(latest[0], last[0]):
                latest = last
        return latest

    def expression(self, node: Node) -> Span | None:
        """The text of an expression, if there is any that is the whole of it and no more."""
        start = node.start
        last, more = self._last(node)
        if not start or not last:
            return None
        span = self.between(start, last) or self._to_opener(start, last)
        if span and (fold := self._fold_with_step(node, span)):
            return fold if self._is_last_step(node, fold) else None
        if span is None:
            widened = self._with_folds(start, last, more)
            return widened or self._whole_argument(node, start, last) or self._left_operand(node, start)
        # In `first + second`, the plus is unary only where the macro is given nothing for `first`.
        macro = span.first.run.macro
        if macro and span.first.text in (b"+", b"-", b"*", b"&") and span.first.preceded_by(*macro.parameters or ()):
            return None
        span = Span(span.first, self._extend(span.last, more))
        return self._whole_string(span) if more == Kind.STRING else span

    def _to_opener(self, start: int, last: int) -> Span | None:
        """It ends in a statement expression, of which only the start is known."""
        first, opener = self.edge(start, at_start=True), self.spelled(last)
        is_level = first and opener and opener.text == b"(" and first.run is opener.run
        return Span(first, opener) if first and opener and is_level and first.enclosing is opener.enclosing else None

    def _with_folds(self, start: int, last: int, more: Kind | None) -> Span | None:
        first, final = self.edge(start, at_start=True), self.edge(last, at_start=False)
        if first and final and (fold_around(first) or fold_around(final)):
            return with_folds(first, self._extend(final, more))
        return None

    @staticmethod
    def _fold_with_step(node: Node, span: Span) -> Span | None:
        """The operands of a fold have no infix operator of their own."""
        step = node.spelled()
        while step.kind in (Kind.CONSTRUCT, Kind.UNEXPOSED) and step.children and not step.closer:
            step = step.children[0].spelled()
        is_call = step.kind == Kind.OPERATOR_CALL and len(step.children) == 2 and step.name not in _NOT_INFIX
        return fold_around(span.first) if is_call or step.kind in (Kind.BINARY, Kind.COMPOUND_ASSIGNMENT) else None

    def _is_last_step(self, node: Node, fold: Span) -> bool:
        """Only its result has a text. Where a fold is an operand of another, their steps cannot be told apart."""
        outer = (each for each in node.ancestors() if each.is_expression and each.spelled() is not node.spelled())
        infix = next((each for each in outer if each.kind not in (*IMPLICIT, Kind.CONSTRUCT, Kind.UNEXPOSED)), None)
        span = self.between(infix.start, self._last(infix)[0]) if infix else None
        return not fold_around(fold.first) and not (infix and span and self._fold_with_step(infix, span) == fold)

    def _whole_string(self, span: Span) -> Span | None:
        """A literal that is a macro's argument, as in `_T("a") _T("b")`, may go on after that macro."""
        invocation = next(self._program.macros.around(span.first), None)
        following = invocation.span.last.next if invocation and span in invocation.arguments else None
        if not invocation or not following or not (following.is_name or following.text.endswith(b'"')):
            return span
        body, parameters = invocation.macro.body.tokens, invocation.macro.parameters or ()
        if not body or body[-1].text != parameters[invocation.arguments.index(span)]:
            return span
        last = self._extend(invocation.span.last, Kind.STRING)
        return self._whole_string(Span(invocation.span.first, last)) if invocation.macro.yields_its_argument else None

    def is_in_macro(self, node: Node) -> bool:
        return is_in_macro(node.start)

    def has_macro(self, node: Node) -> bool:
        return any(is_in_macro(each.start) or is_in_macro(each.closer) for each in node.walk())

    def in_macro(self, node: Node) -> Span | None:
        """The text of an expression where it is spelled, although it may be the whole of a macro."""
        first, last = self.spelled(node.start), self.spelled(self._last(node)[0])
        return span if first and last and (span := Span(first, last)).is_balanced else None

    def identity(self, node: Node) -> tuple[Position, Position]:
        """The same for all the expressions that are made from one text. It reads no file."""
        return self._program.spelled_at(node.start), self._program.spelled_at(self._last(node)[0])

    def _extend(self, last: Token, more: Kind | None) -> Token:
        if more in _RUN_ON:
            return _run_on(last, more)
        if more == Kind.UNARY:
            return last.followed_by(b"++", b"--", b"...") or last
        if more == Kind.NAME and (angle := last.followed_by(b"<")) and (closer := closing_angle(angle)):
            return closer if closer.followed_by(b",", b")", b";", b"}") else last
        while more == Kind.STRING and (following := last.next):
            if not following.is_name and b'"' not in following.text and not following.text.endswith(b"#"):
                break
            invocation = self._program.macros.invocation(following)
            last = invocation.span.last if invocation else following
        return last

    def _whole_argument(self, node: Node, start: int, last: int) -> Span | None:
        """An argument in a macro's body that starts or ends in one of that macro's own arguments."""
        above = next((each for each in node.ancestors() if each.start != start or self._last(each)[0] != last), None)
        if above is None or above.kind == Kind.OPERATOR_CALL:
            return None
        if above.kind not in (*CALLS, Kind.VARIABLE, Kind.RETURN, Kind.BRACES, Kind.FUNCTIONAL_CAST):
            return None
        if above.kind in CALLS and above.kind not in CONSTRUCTS and above.start == start:
            return None
        first, final = self.spelled(start), self.spelled(last)
        host = self.spelled(above.closer or above.start)
        if not host or not host.run.macro:
            return None
        if first and first.run is host.run:
            return assignment_expression(first)
        if final and final.run is host.run:
            return Span(argument_start(final), final)
        return self._argument_by_position(node, above, host)

    @staticmethod
    def _argument_by_position(node: Node, call: Node, closer: Token) -> Span | None:
        """A string that starts with a stringified parameter, and so with no token of any file."""
        if call.kind not in CALLS or closer.text != b")" or not closer.partner or node.spelled().kind != Kind.STRING:
            return None
        written = [each for each in call.arguments if each.kind != Kind.DEFAULT_ARGUMENT]
        texts, path = split(closer.partner, angles=True), {node, *node.ancestors()}
        pairs = zip(written, texts, strict=True) if len(written) == len(texts) else ()
        return next((text for argument, text in pairs if argument in path and text and text.first.text == b"#"), None)

    def _left_operand(self, node: Node, start: int) -> Span | None:
        """One that ends in a token which the preprocessor made, such as a stringified argument."""
        call = next((each for each in node.ancestors() if each.kind not in IMPLICIT), None)
        is_left = call and call.kind == Kind.OPERATOR_CALL and len(call.children) == 2 and call.start == start
        name = call.extra[0] if call and is_left and call.extra else None
        first, operator = self.spelled(start), self.spelled(name.start) if name else None
        span = Span(first, operator.previous) if first and operator and operator.previous else None
        return span if span and span.is_balanced else None

    def statement(self, node: Node) -> Span | None:
        final = node
        while final.kind in _ENDS_IN_STATEMENT and final.children:
            final = final.children[-1]
        needs_semicolon = final.is_expression or final.kind in _ENDS_IN_SEMICOLON
        last = self._last(final)[0] if final.is_expression else final.closer or final.start
        span = self.between(node.start, last)
        if span is None and needs_semicolon:
            # A macro may give the statement's last token or not; the semicolon is what counts.
            first, near = self.in_code(node.start, True), self.written(final.start)
            span = Span(first, near) if first and near and first.enclosing is near.enclosing else None
        # A branch that an instance discards is an empty block with that branch's extent, which leaves out a semicolon.
        is_discarded = final.kind == Kind.BLOCK and not final.children and self._program.byte_at(final.start) != b"{"
        if span and is_discarded and span.last.text != b";":
            return Span(span.first, span.last.followed_by(b";") or span.last)
        if span is None or not needs_semicolon:
            return span
        start = span.last.partner if span.last.text in (b")", b"]", b"}") else span.last
        if final.kind == Kind.DO and start:
            start = next((token for token in start.onwards() if token.text == b"while"), None)
        semicolon = next((token for token in start.onwards() if token.text == b";"), None) if start else None
        return Span(span.first, semicolon) if semicolon and semicolon.enclosing is span.first.enclosing else None

    def name(self, declaration: Declaration | Node) -> Token | None:
        return self.spelled(declaration.place)

    def class_opener(self, record: Record) -> Token | None:
        token = self.spelled(record.start)
        brace = first_of(token, b"{") if token else None
        return first_of(name, b"{") if brace is None and (name := self.name(record)) else brace

    def class_body(self, record: Record) -> Span | None:
        brace = self.class_opener(record)
        return Span(brace, brace.partner) if brace and brace.partner else None
