"""Reading C++ without a compiler: tokens, directives, the little grammar, and macros."""

import pytest
from dethrow.syntax import grammar
from dethrow.syntax.macros import Macros
from dethrow.syntax.source import Source
from dethrow.syntax.tokens import Span, Token, join

TOKENS = {
    "comments": (b"a /* b */ c // d\ne", [b"a", b"c", b"e"]),
    "spliced-comment": (b"a // b \\\n c\nd", [b"a", b"d"]),
    "escaped-quote": (rb'"a\" b" c', [rb'"a\" b"', b"c"]),
    "raw-string": (b'R"x(a)" \n)x" b', [b'R"x(a)" \n)x"', b"b"]),
    "digit-separator": (b"1'000 'a'", [b"1'000", b"'a'"]),
    "exponent": (b"1e+5+x", [b"1e+5", b"+", b"x"]),
    "angles-close-one-at-a-time": (b"a<b<c>>", [b"a", b"<", b"b", b"<", b"c", b">", b">"]),
    "byte-order-mark": (b"\xef\xbb\xbfint", [b"int"]),
    "directives-are-not-code": (b"a\n  # define X \\\n y\nb", [b"a", b"b"]),
}
OPERANDS = {
    "semicolon": (b"a + b; c", "a + b"),
    "comma": (b"a, b", "a"),
    "brackets": (b"f(a, b){c, d}[e], g", "f(a, b){c, d}[e]"),
    "template-arguments": (b"P<a, b>(c), d", "P<a, b>(c)"),
    "comparisons": (b"a < b, c > d", "a < b"),
    "own-conditional": (b"a ? b, c : d : e", "a ? b, c : d"),
    "nothing": (b";", None),
}
DECLARED_NAMES = {
    "reference": (b"const Error& e", b"e"),
    "unnamed": (b"const Error&", None),
    "qualified-unnamed": (b"std::exception", None),
    "two-type-words": (b"unsigned long", None),
    "template": (b"Box<A, B> box", b"box"),
    "function-pointer": (b"int (*call)(int x)", b"call"),
    "decltype": (b"decltype(x)", None),
}
PARAMETERS = {
    "object-like": (b"#define M (x)", None, False),
    "none": (b"#define M() x", (), False),
    "variadic": (b"#define M(a, ...) a", (b"a", b"__VA_ARGS__"), True),
    "named-variadic": (b"#define M(rest...) rest", (b"rest",), True),
}
SPELLINGS = {
    "directly": (b"#define M(x) #x", True),
    "through-another-macro": (b"#define Q(y) #y\n#define M(x) Q(x)", True),
    "another-parameter": (b"#define M(x, y) x #y", False),
    "pasted": (b"#define M(x) a##x", False),
    "mutual-recursion": (b"#define Q(y) M(y)\n#define M(x) Q(x)", False),
}


def tokens_of(text: bytes) -> list[Token]:
    return Source("file.cpp", text).code.tokens


def macros_of(source: Source) -> Macros:
    return Macros({macro.name: macro for macro in source.macros}.get)


def text_of(span: Span | None) -> str | None:
    return span.text if span else None


@pytest.mark.parametrize(("text", "expected"), TOKENS.values(), ids=list(TOKENS))
def test_tokens(text: bytes, expected: list[bytes]) -> None:
    assert [token.text for token in tokens_of(text)] == expected


def test_brackets_pair_up_and_a_stray_one_has_no_partner() -> None:
    tokens = tokens_of(b"( [ x ] ) }")
    assert [token.partner.index if token.partner else None for token in tokens] == [4, 3, None, 1, 0, None]
    assert tokens[2].enclosing is tokens[1]


def test_inactive_branches_are_runs_of_their_own() -> None:
    text = b"a\n#if 0\nb\n#elif 0\nc\n#endif\nd\n"
    source = Source("file.cpp", text, [(text.index(b"#if"), text.index(b"\nd"))])
    assert [join(run.tokens) for run in (source.code, *source.inactive)] == [b"a d", b"b", b"c"]


def test_lines_and_columns_count_from_one() -> None:
    source = Source("file.cpp", b"a\r\n  b")
    assert [source.line_and_column(token.start) for token in source.code.tokens] == [(1, 1), (2, 3)]


@pytest.mark.parametrize(("text", "expected"), OPERANDS.values(), ids=list(OPERANDS))
def test_assignment_expression(text: bytes, expected: str | None) -> None:
    assert text_of(grammar.assignment_expression(tokens_of(text)[0])) == expected


@pytest.mark.parametrize(("text", "expected"), DECLARED_NAMES.values(), ids=list(DECLARED_NAMES))
def test_declared_name(text: bytes, expected: bytes | None) -> None:
    tokens = tokens_of(text)
    name = grammar.declared_name(Span(tokens[0], tokens[-1]))
    assert (name.text if name else None) == expected


def test_only_parentheses_protect_a_comma_from_a_macro() -> None:
    opener = tokens_of(b"(f(a, b), P<c, d>{}, )")[0]
    assert [text_of(each) for each in grammar.split(opener)] == ["f(a, b)", "P<c", "d>{}", None]
    assert [text_of(each) for each in grammar.split(opener, angles=True)] == ["f(a, b)", "P<c, d>{}", None]


@pytest.mark.parametrize(("text", "parameters", "variadic"), PARAMETERS.values(), ids=list(PARAMETERS))
def test_macro_parameters(text: bytes, parameters: tuple[bytes, ...] | None, variadic: bool) -> None:
    (macro,) = Source("file.cpp", text).macros
    assert (macro.parameters, macro.variadic) == (parameters, variadic)


def test_variable_arguments_are_taken_together() -> None:
    source = Source("file.cpp", b"#define M(a, ...) a\nM(1, 2, (3, 4)) M")
    invocation, bare_name = (macros_of(source).invocation(source.code.tokens[index]) for index in (0, -1))
    assert invocation and [text_of(each) for each in invocation.arguments] == ["1", "2, (3, 4)"]
    assert bare_name is None


@pytest.mark.parametrize(("text", "expected"), SPELLINGS.values(), ids=list(SPELLINGS))
def test_an_argument_becomes_a_string(text: bytes, expected: bool) -> None:
    source = Source("file.cpp", text)
    assert macros_of(source).spells(source.macros[-1], b"x") == expected
