"""Every kind of marker is taken out of converted source, and leaves what was there before."""

import re

import pytest
from dethrow.plan.fresh_start import taken_out
from dethrow.resources import RUNTIME

# What is between the bars was inserted.
MARKED = {
    "after": "struct S { R a;| DETHROW_MARK(S, a)| R b; };",
    "copied": "struct S { R a;| DETHROW_MARK(S, copied, a)| R b; };",
    "before": "struct S {| DETHROW_MARK(S, before, a, R)| R a[2]; };",
    "start": "struct S : B {| DETHROW_MARK(S, start, B)| R a; };",
    "end": "struct S { R a;| DETHROW_MARK(S, end, decltype(a))| };",
    "last": "struct S {| DETHROW_MARK(S, last,)| R a; };",
    "dense": "struct S {| DETHROW_MARK(S, dense,)| R a; };",
    "destroyed": "struct S { R a;| DETHROW_MARK(S, destroyed, b, T)| T b; };",
    "destroying": "struct S { R a; T b;| DETHROW_MARK(S, destroying, b)| };",
    "name": "struct S {| DETHROW_MARK(S, name,)| };",
    "vptrs": "struct S {| DETHROW_MARK(S, vptrs,)| };",
    "bases": "struct S :| DETHROW_MARK((S), bases, 0, A),| A|, DETHROW_MARK((S), bases, 1, A)|, B {};",
    "last_base": "struct S :| DETHROW_MARK((S), last_base,), DETHROW_MARK((S), bases, 0, A),| A {};",
    "virtual_bases": "struct S : virtual V|, DETHROW_MARK((S), virtual_bases, 1, V)|, A {};",
    "base_destroyed": "struct S : A|, DETHROW_MARK((S), bases, 1, A), DETHROW_MARK((S), base_destroyed, 1, T)|, T {};",
    "base_destroying": "struct S : A, T|, DETHROW_MARK((S), base_destroying, 1, T)| {};",
    "making": "[a,| DETHROW_MARK(1, making, decltype(b))| b] {}",
    "made": "[a| DETHROW_MARK(0, made, decltype(a))|, b] {}",
    "copying": "[a,| DETHROW_MARK(1, copying, decltype(b))| b] {}",
    "copied_whole": "[a| DETHROW_MARK(0, copied_whole, decltype(a))|, b] {}",
    "captured": "[a| DETHROW_MARK(0, captured, decltype(a))|, b] {}",
    "captures_end": "[a, b| DETHROW_MARK(1, captures_end, decltype(a))|] {}",
}


@pytest.mark.parametrize("marked", MARKED.values(), ids=list(MARKED))
def test_marker_is_taken_out(marked: str) -> None:
    pieces = marked.split("|")
    assert taken_out("".join(pieces).encode()).replace(b" ", b"") == "".join(pieces[::2]).replace(" ", "").encode()


def test_every_kind_has_a_row() -> None:
    header = (RUNTIME / "dethrow/macros/markers.hpp").read_text()
    assert set(re.findall(r"#define DETHROW_MARK_([a-z_]+)\(", header)) == set(MARKED)
