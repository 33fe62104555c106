"""Our replacement of macros gives the tokens that the compiler's does."""

import subprocess

import pytest
from dethrow.syntax.preprocessing import CannotReplace, Preprocessor, Word
from dethrow.syntax.source import Source

DEFINITIONS = rb"""
#define EMPTY
#define ONE 1
#define PAIR 1, 2
#define SELF (SELF + 1)
#define PING PONG
#define PONG PING
#define SAME(x) x
#define ALIAS SAME
#define QUOTE(x) #x
#define QUOTE_VALUE(x) QUOTE(x)
#define JOIN(a, b) a ## b
#define JOIN3(a, b, c) [a ## b ## c]
#define JOIN_VALUES(a, b) JOIN(a, b)
#define FIRST(a, ...) a
#define PASS(x) FIRST(x)
#define GNU(a, ...) f(a, ## __VA_ARGS__)
#define NAMED(rest...) g(rest)
#define OPTION(a, ...) f(a __VA_OPT__(, (__VA_ARGS__)))
#define SPACED(a, b) QUOTE(a b+a)
#define NONE() none
#define AGAIN(x) AGAIN(x) SAME
"""
USES = [
    *("SELF", "PING", "SAME(SAME(ONE))", "ALIAS(ONE) ALIAS", "SAME(SELF)", "AGAIN(ONE)(2)", "NONE()"),
    *('QUOTE( a  +"b\\n" )', "QUOTE(ONE)", "QUOTE_VALUE(ONE[0])", "QUOTE()", "SPACED(, x)"),
    *(
        "JOIN(O, NE)",
        "JOIN(ONE, 2)",
        "JOIN_VALUES(ONE, 2)",
        "JOIN(, ONE)",
        "JOIN3(,,)",
        "JOIN3(a b, , c d)",
        "JOIN(<, =)",
    ),
    *("PASS(PAIR)", "FIRST((1, 2), 3)", "GNU(1)", "GNU(1, 2, ONE)", "NAMED(1, 2)", "NAMED()"),
    *("OPTION(1)", "OPTION(1, EMPTY)", "OPTION(1, 2, 3)"),
]


def replaced(use: str) -> list[bytes]:
    source = Source("", DEFINITIONS + use.encode())
    words = [Word(each.text, source.text[each.start - 1 : each.start].isspace()) for each in source.code.tokens]
    return Preprocessor({each.name: each for each in source.macros}.get, lambda _: False).final(words)


@pytest.mark.parametrize("use", USES)
def test_same_tokens(use: str) -> None:
    command = ["c++", "-std=gnu++20", "-xc++", "-E", "-P", "-"]
    output = subprocess.run(command, input=DEFINITIONS + use.encode(), capture_output=True, check=True).stdout
    assert replaced(use) == [each.text for each in Source("", output).code.tokens]


@pytest.mark.parametrize("use", ["SAME(1", "SAME(1, 2)", "JOIN(+, x)"])
def test_a_bad_use_is_refused(use: str) -> None:
    with pytest.raises(CannotReplace):
        replaced(use)
