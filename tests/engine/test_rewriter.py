"""Applying edits to bytes."""

from pathlib import Path

import pytest
from dethrow.edits.emitter import COMMON, emitter
from dethrow.edits.model import Role, Splice, copied, kept
from dethrow.edits.rewriter import EditConflict, Rewriter, layout_of, one_line
from dethrow.syntax.source import Source
from dethrow.syntax.tokens import Span


class File:
    """Its edits address tokens by their numbers."""

    def __init__(self, folder: Path, text: bytes) -> None:
        self.path = str(folder / "file.cpp")
        Path(self.path).write_bytes(text)
        self.tokens = Source(self.path, text).code.tokens

    def span(self, first: int, last: int) -> Span:
        return Span(self.tokens[first], self.tokens[last])

    def replace(self, first: int, last: int, text: str, role: Role = Role.KEYWORD) -> Splice:
        return Splice(self.path, self.tokens[first].start, self.tokens[last].end, role, text)

    def wrap(self, first: int, last: int, name: str, role: Role = Role.OWN) -> Splice:
        return self.replace(first, last, f"{name}({kept(self.span(first, last))})", role)

    def after(self, index: int, text: str) -> Splice:
        return Splice(self.path, self.tokens[index].end, self.tokens[index].end, Role.GUARD, text)

    def rewritten(self, *edits: Splice) -> bytes:
        """The order in which edits were found never matters."""
        forwards, backwards = (
            Rewriter(
                {self.path: list(each)}, lambda _: emitter(COMMON, ()), lambda path: Path(path).read_bytes()
            ).rewrite(self.path)
            for each in (edits, edits[::-1])
        )
        assert forwards == backwards
        return forwards


def test_untouched_bytes_stay(tmp_path: Path) -> None:
    file = File(tmp_path, b"\xef\xbb\xbfa /* \xe9 */\tb\r\nc")
    assert file.rewritten() == b"\xef\xbb\xbfa /* \xe9 */\tb\r\nc"
    assert file.rewritten(file.replace(1, 1, "B")) == b"\xef\xbb\xbfa /* \xe9 */\tB\r\nc"


def test_nested_edits_compose(tmp_path: Path) -> None:
    file = File(tmp_path, b"a + b + c")
    assert file.rewritten(file.wrap(0, 2, "F"), file.wrap(2, 2, "G"), file.wrap(4, 4, "H")) == b"F(a + G(b)) + H(c)"


def test_the_later_role_goes_around_the_earlier(tmp_path: Path) -> None:
    file = File(tmp_path, b"x")
    assert file.rewritten(file.wrap(0, 0, "OUT", Role.NOTHROW), file.wrap(0, 0, "IN", Role.MOVE)) == b"OUT(IN(x))"


def test_an_insertion_at_the_end_of_an_edit_stays_outside_it(tmp_path: Path) -> None:
    file = File(tmp_path, b"a b")
    assert file.rewritten(file.wrap(0, 0, "F"), file.after(0, ";")) == b"F(a); b"


def test_a_copy_has_only_the_edits_that_it_needs_to_compile(tmp_path: Path) -> None:
    file = File(tmp_path, b"a /* why */ +\nb; c")
    edits = file.replace(0, 0, "A"), file.wrap(2, 2, "G"), file.replace(4, 4, copied(file.span(0, 2)))
    assert file.rewritten(*edits) == b"A /* why */ +\nG(b); A + b"


def test_replaced_text_leaves_its_comments_and_lines(tmp_path: Path) -> None:
    file = File(tmp_path, b"a // why\n b; c")
    assert file.rewritten(file.replace(0, 1, "X")) == b"X // why\n ; c"


def test_new_lines_end_as_the_files_do(tmp_path: Path) -> None:
    file = File(tmp_path, b"a\r\nb")
    assert file.rewritten(file.after(0, "\nc")) == b"a\r\nc\r\nb"


def test_an_overlap_names_both_edits(tmp_path: Path) -> None:
    file = File(tmp_path, b"a b c")
    first, second = file.wrap(0, 1, "F"), file.wrap(1, 2, "G")
    with pytest.raises(EditConflict) as raised:
        file.rewritten(first, second)
    assert (raised.value.first, raised.value.second) == (first, second)


def test_an_edit_of_dropped_text_is_a_conflict(tmp_path: Path) -> None:
    file = File(tmp_path, b"a b c")
    with pytest.raises(EditConflict):
        file.rewritten(file.replace(0, 2, "X"), file.wrap(1, 1, "G"))


ONE_LINE = {
    "comment": (b"a/* why */b", b"a b"),
    "splice": (b"a \\\n+ b", b"a + b"),
    "string-untouched": (b'f("a  // b")', b'f("a  // b")'),
}
LAYOUTS = {
    "plain-text-leaves-nothing": (b"catch (int)", b""),
    "comment": (b"a /* why */ b", b" /* why */ "),
    "indentation": (b"a\n  b", b"\n  "),
    "directive": (b"a\n#if X\nb", b"\n#if X\n"),
}


@pytest.mark.parametrize(("text", "expected"), ONE_LINE.values(), ids=list(ONE_LINE))
def test_one_line(text: bytes, expected: bytes) -> None:
    assert one_line(text) == expected


@pytest.mark.parametrize(("text", "expected"), LAYOUTS.values(), ids=list(LAYOUTS))
def test_layout_of(text: bytes, expected: bytes) -> None:
    assert layout_of(text) == expected
