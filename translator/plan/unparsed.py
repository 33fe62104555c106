"""Judges, from tokens alone, which statements of an inactive branch could need a cleanup if they were built.

    Handle handle(open());      an object of a type that may have a destructor
    use(make());                a temporary, since make() is known to return such an object
    risky();                    a call that may throw, where the active code expects no throw
    table["system"] = "other";  none of these

This decides whether DT210 is given, and whether the compiler is asked if it builds the branch.
"""

import os
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from ..analysis.classes import needs_destruction
from ..analysis.origins import Origin
from ..frontend.declarations import Record
from ..frontend.functions import Definition, Function
from ..frontend.kinds import Kind
from ..frontend.library import clang
from ..frontend.nodes import Node
from ..frontend.types import Type
from ..rules.site import Workspace
from ..syntax.macros import Invocation, Macros
from ..syntax.source import Macro, Source
from ..syntax.tokens import Run, Span, Token

_DECLARES_NO_OBJECT = frozenset((b"using", b"typedef", b"static_assert", b"extern", b"friend", b"enum", b"namespace"))
_CLASS_KEYS = frozenset((b"class", b"struct", b"union"))
_SCALAR = re.compile(
    rb"void|bool|char|short|int|long|float|double|signed|unsigned"
    rb"|(wchar|char\d+|s?size|ptrdiff|u?int(_least|_fast)?(\d+|ptr|max))_t"
)
_KEYWORD = re.compile(
    rb"return|co_\w+|throw|new|delete|goto|case|else|do|if|for|while|switch|catch|try|sizeof|alignof|alignas|decltype"
    rb"|noexcept|typeid|\w+_cast|operator|template|typename|class|struct|union|public|protected|private|virtual|override"
    rb"|final|const|volatile|constexpr|static|inline|explicit|mutable|thread_local|and|or|not|asm|__\w+"
)
_ENDS_A_DECLARATOR = (b";", b"=", b"(", b"{", b"[", b",", b")", b":")
_MAKE_NOTHING = frozenset((b"move", b"forward", b"addressof", b"min", b"max"))


def statements(run: Run) -> Iterator[list[Token]]:
    """Each with the `;` or brace that ends it."""
    tokens: list[Token] = []
    for token in run.tokens:
        tokens.append(token)
        if token.text in (b";", b"{", b"}"):
            if len(tokens) > 1 and _DECLARES_NO_OBJECT.isdisjoint(each.text for each in tokens):
                yield tokens
            tokens = []


class UnparsedCode:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def could_need_cleanup(self, source: Source, statement: list[Token]) -> bool:
        brace = _brace_around(source, statement[0])
        scope, opens_body = _scope_opened_by(brace), statement[-1].text == b"{"
        if scope == "block":
            return self._makes_object(statement, is_local=True) or self._adds_a_throw(source, statement)
        if scope == "class" or opens_body:
            # Of a function that is only declared, the parameters are no objects yet.
            return self._makes_object([each for each in statement if opens_body or each.enclosing is _outer(statement)])
        return False

    def could_make_object(self, macro: Macro) -> bool:
        macros = self._workspace.program.macros
        # The words of a pragma can look like a declaration.
        body = [each for each in macro.body.tokens if not any(_is_pragma(use, macros) for use in macros.around(each))]
        return any(each.text == b"throw" for each in body) or self._makes_object(body, is_local=True)

    def _makes_object(self, statement: list[Token], *, is_local: bool = False) -> bool:
        for token in statement:
            if token.text == b"new" or (is_local and self._makes_temporary(token)):
                return True
            name = token.next
            follower = name.followed_by(*_ENDS_A_DECLARATOR) if name and _is_identifier(name) else None
            # Outside a block, a parenthesis after the name makes it a function.
            if follower and (is_local or follower.text != b"(") and self._may_be_destructible(token, statement):
                return True
        return False

    def _may_be_destructible(self, end_of_type: Token, statement: list[Token]) -> bool:
        if end_of_type.text == b"const" and end_of_type.previous in statement:
            end_of_type = end_of_type.previous or end_of_type
        if end_of_type.text == b">":
            return any(each.text == b"<" and each.index < end_of_type.index for each in statement)
        if end_of_type.text == b"auto":
            return any(each.text in (b"(", b"{") and each.index > end_of_type.index for each in statement)
        is_in_class_head = not _CLASS_KEYS.isdisjoint(each.text for each in statement) and statement[-1].text == b"{"
        return _is_identifier(end_of_type) and not is_in_class_head and self._known.get(end_of_type.text, True)

    def _makes_temporary(self, name: Token) -> bool:
        if not _is_identifier(name) or not name.followed_by(b"(", b"{", b"<"):
            return False
        qualifier = name.preceded_by(b"::")
        if qualifier and qualifier.preceded_by(b"std"):
            return name.text not in _MAKE_NOTHING and name.text not in self._c_functions
        return self._known.get(name.text, False)

    def _adds_a_throw(self, source: Source, statement: list[Token]) -> bool:
        """Guards are left out where nothing is seen to throw: in the function itself, and in its callers."""
        has_throw = any(each.text == b"throw" for each in statement)
        calls = (each for each in statement if _is_identifier(each) and each.followed_by(b"("))
        if not has_throw and all(each.text in self._c_functions for each in calls):
            return False
        offset, program = statement[0].start, self._workspace.program
        around = [
            each.body
            for each in self._definitions
            if (source.path, 0) <= program.written_at(each.body.start) <= (source.path, offset)
            and offset <= program.written_at(each.body.closer)[1]
        ]
        if not around:
            return has_throw
        throws = self._workspace.throws
        return not throws(around[0]) or any(
            not any(map(throws, _after(each)))
            for each in around[0].walk()
            if each.kind == Kind.VARIABLE and each.is_automatic and needs_destruction(each.type)
            if program.written_at(each.place)[1] < offset
        )

    @cached_property
    def _declarations(self) -> list[Record | Function | Node]:
        program, origins = self._workspace.program, self._workspace.origins
        found = list(program.declarations(lambda path: origins(path) in (Origin.TREE, Origin.LIBRARY)))
        for each in found:
            if isinstance(each, Record):
                found += program.members(each)
        return found

    @cached_property
    def _definitions(self) -> list[Definition]:
        definitions = (each.definition for each in self._declarations if isinstance(each, Function))
        return [each for each in definitions if each and each.body.kind == Kind.BLOCK]

    @cached_property
    def _known(self) -> dict[bytes, bool]:
        """For each name of a class or a function of the user's, whether using it may make an object to destroy."""
        known: dict[bytes, bool] = {}
        for each in self._declarations:
            if isinstance(each, Record):
                makes = each.is_dependent or needs_destruction(each.type)
            elif isinstance(each, Function) and each.kind != Kind.CONSTRUCTOR:
                makes = any(map(needs_destruction, (_result_of(each), *each.type.parameters)))
            else:
                continue
            name = os.fsencode(each.name)
            known[name] = known.get(name, False) or makes
        return known

    @cached_property
    def _c_functions(self) -> frozenset[bytes]:
        """Those that C's headers declare."""
        origins = self._workspace.origins
        foreign = self._workspace.program.declarations(lambda path: origins(path) is Origin.FOREIGN)
        functions = (each for each in foreign if isinstance(each, Function))
        return frozenset(os.fsencode(each.name) for each in functions if each.has_c_linkage)


def _is_pragma(use: Invocation, macros: Macros) -> bool:
    expansion = macros.reached_from(Span(use.span.first, use.span.first))
    return next((each for each in expansion if not macros.find(each.text)), use.span.first).text == b"_Pragma"


def _is_identifier(token: Token) -> bool:
    return token.is_name and not _KEYWORD.fullmatch(token.text) and not _SCALAR.fullmatch(token.text)


def _result_of(function: Function) -> Type:
    return function.program.type(clang.getCursorResultType(function.cursor))


def _outer(statement: list[Token]) -> Token | None:
    return statement[0].enclosing


def _after(variable: Node) -> Iterator[Node]:
    """The statements that follow its declaration in its block."""
    statement = variable.parent
    if statement and statement.parent:
        siblings = statement.parent.children
        yield from siblings[siblings.index(statement) + 1 :]


def _brace_around(source: Source, token: Token) -> Token | None:
    """In its own branch, or else in the active code."""
    bracket = token.enclosing
    if bracket is None:
        index = bisect_left(source.code.tokens, token.start, key=lambda each: each.start)
        if index == 0:
            return None
        before = source.code.tokens[index - 1]
        bracket = before if before.text in (b"{", b"(") else (before.partner or before).enclosing
    while bracket is not None and bracket.text != b"{":
        bracket = bracket.enclosing
    return bracket


def _scope_opened_by(brace: Token | None) -> str:
    head = []
    token = brace.previous if brace else None
    while token is not None and token.text not in (b";", b"{", b"}"):
        head.append(token.text)
        token = token.previous
    if brace is None or b"namespace" in head or (b"extern" in head and b")" not in head):
        return "namespace"
    return "class" if not _CLASS_KEYS.isdisjoint(head) and b")" not in head else "block"
