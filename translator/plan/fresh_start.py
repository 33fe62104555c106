"""Takes our own macros out of converted source, so that it is planned afresh and follows whatever was edited since.

    S() : a(1), b(DETHROW_AFTER(a, f())) {} DETHROW_MEMBERS(a, b)   ->   S() : a(1), b(f()) {}

Every line keeps its number, so afterwards a line that has come out the same is put back byte for byte.
"""

from collections.abc import Iterator, Sequence

from ..edits.rewriter import layout_of
from ..syntax.grammar import first_of, split
from ..syntax.source import Source
from ..syntax.tokens import TOKEN, Span, Token, inside

Range = tuple[int, int]


def _named(words: bytes) -> list[bytes]:
    return [b"DETHROW_" + word for word in words.split()]


# Each has the value of its last argument. The number says how many come before that.
WRAPPERS = {
    **dict.fromkeys(
        _named(b"TEMPORARY MAYBE_TEMPORARY EXTENDED MAYBE_EXTENDED RANGE COPY VALUE KEEPING_VALUE KEPT"), 0
    ),
    **dict.fromkeys(_named(b"LANDED ELEMENT BUILD BUILD_COPY RESULT AFTER_NOTHING"), 0),
    **dict.fromkeys(
        _named(b"TEMPORARY_AS BRACED_AS EXTENDED_AS VALUE_AS KEEPING_VALUE_AS KEPT_AS LANDED_AS DEFAULT"), 1
    ),
    **dict.fromkeys(_named(b"WITHIN ANCHORED LAST_ELEMENT AFTER AFTER_BASES HOLDING"), 1),
    **dict.fromkeys(_named(b"COMPLETING ENFORCING"), 1),
    **dict.fromkeys(_named(b"BY_INSTANCE LANDING"), 2),
}
_LISTS = frozenset(
    _named(
        b"MEMBERS AGGREGATE IF_OMITTED NAME REMEMBER_VPTRS MARK MARK_COPY MARK_BEFORE MARK_START MARK_END MARK_BASES "
        b"MARK_VIRTUAL_BASES MARK_DESTROYED MARK_DESTROYING BASES POLYMORPHIC POLYMORPHIC_ROOT MAYBE_POLYMORPHIC "
        b"REGISTER REGISTER_ROOT CLASS NAMED OMITTED PARAMETERS CONSTRUCTOR_PARAMETERS PARAMETER_PACK"
    )
)
_STATEMENTS = _named(b"PARAMETERS CONSTRUCTOR_PARAMETERS PARAMETER_PACK")
_PARAMETER, _RELEASED_PARAMETER = b"dethrow_other", b"other"


def taken_out(text: bytes) -> bytes:
    if b"DETHROW_" not in text:
        return text
    tokens = (token for run in Source("", text).runs for token in run.tokens)
    parts, done = [], 0
    for start, end in sorted(each for token in tokens for each in _ranges(token)):
        if end > done:
            start = max(start, done)
            # A space keeps `return` apart from its operand.
            joins_words = text[start - 1 : start].isalnum() and text[end : end + 1] not in b"),;}"
            parts += [text[done:start], layout_of(text[start:end]) or b" " * joins_words]
            done = end
    return b"".join([*parts, text[done:]])


def _ranges(token: Token) -> Iterator[Range]:
    opener = token.followed_by(b"(")
    closer = opener.partner if opener else None
    if opener and closer and token.text == b"DETHROW_LANDING" and opener.followed_by(b"capture"):
        yield token.start, (closer.followed_by(b",") or closer).end
    elif opener and closer and token.text == b"DETHROW_LANDING" and opener.followed_by(b"list"):
        written, braces, *_ = (*split(opener)[3:], None, None)
        if written and braces:  # The list's type stays, if it was written.
            yield from ((token.start, written.first.end), (written.last.start, braces.first.start))
            yield closer.start, closer.end
    elif token.text in WRAPPERS and opener and closer:
        arguments = split(opener)[WRAPPERS[token.text] :]
        # A list has lost its braces for good, and what is around it would not be planned in the same way again.
        if arguments and arguments[0] and all(each.text != b"DETHROW_LIST" for each in Span(opener, closer).tokens):
            yield from ((token.start, arguments[0].first.start), (closer.start, closer.end))
    elif token.text in _LISTS:
        yield _insertion(token, closer or token)
    elif token.text == b"public" and (last := _generated_members(token)):
        # What a person has added after them must stay public.
        is_last = last.next is not None and (last.next.text == b"}" or last.next.text in _LISTS)
        yield _insertion(token, last) if is_last or token.next is None else (token.next.end, last.end)


def _insertion(first: Token, last: Token) -> Range:
    """With the space, semicolon or comma that was written for it."""
    if first.text in _STATEMENTS:
        last = last.followed_by(b";") or last
    if first.followed_by(b"(") and first.next and first.next.followed_by(b"("):  # It stands among a class's bases.
        comma = None if _precedes_all_bases(first) else first.preceded_by(b",")
        first, last = (comma, last) if comma else (first, last.followed_by(b",") or last)
    text = first.run.source.text
    return first.start - (text[first.start - 1 : first.start] == b" "), last.end


def _precedes_all_bases(marker: Token) -> bool:
    comma = marker.preceded_by(b",")
    opener = comma.previous.partner if comma and comma.previous else None
    earlier = opener.previous if opener else None
    return comma is None or (earlier is not None and earlier.text in _LISTS and _precedes_all_bases(earlier))


def _generated_members(access: Token) -> Token | None:
    """The end of the generated constructors that start here, and of the defaulted members that came with them."""
    last, is_generated = None, False
    token: Token | None = access
    while token and token.text == b"public" and (member := _special_member(token)):
        is_generated = is_generated or _is_generated(member)
        if not _is_generated(member) and not member.last.preceded_by(b"default"):
            break
        last, token = member.last, member.last.next
    return last if is_generated else None


def _special_member(access: Token) -> Span | None:
    colon = access.followed_by(b":")
    end = first_of(colon.next, b";", b"{") if colon and colon.next else None
    last = end.partner if end and end.text == b"{" else end
    return Span(access, last) if last else None


def _is_generated(member: Span) -> bool:
    opener = next((each for each in member.tokens if each.text == b"("), None)
    parameters = inside(opener) if opener else None
    if parameters is None or member.last.text != b"}":
        return False
    if parameters.last.text != _RELEASED_PARAMETER:
        return parameters.last.text == _PARAMETER
    # Version 0.1 wrote them on the line of the list of members, or of the class's closing brace.
    body, closer = member.last.partner, member.first.enclosing and member.first.enclosing.partner
    statements = {each.text for each in Span(body, member.last).tokens} if body else set()
    is_on_last_line = closer is not None and b"\n" not in member.source.text[member.first.start : closer.start]
    has_entry = any(each.text.startswith(b"DETHROW_AFTER") for each in member.tokens)
    return is_on_last_line and has_entry and statements <= {b"{", b"}", b";", b"FW_END_CONSTRUCTOR", b"TCU_X_RESET"}


def put_back(original: bytes, taken: bytes, translated: bytes, inactive: Sequence[Range]) -> bytes:
    """`inactive` are the ranges of `taken` that no parse has seen. Nothing could be planned for them."""
    if _words(translated) == _words(original):
        return original
    before, bare, after = (each.splitlines(keepends=True) for each in (original, taken, translated))
    added = len(after) - len(before)  # The runtime's #include, where no blank line could take it.
    lines, offset = after[:added], 0
    for old, plain, new in zip(before, bare, after[added:], strict=True):
        is_unseen = new == plain and any(start <= offset < end for start, end in inactive)
        lines.append(old if is_unseen or _words(old) == _words(new) else new)
        offset += len(plain)
    return b"".join(lines)


def _words(text: bytes) -> list[bytes]:
    return [match[1] for match in TOKEN.finditer(text) if match[1] != b"\n"]
