"""What is no match file at all."""

import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.notation.mat import MAX_FILE_BYTES, Oversized, read_match
from engine.rules.errors import Unreadable
from engine.rules.match import replay
from tests.engine.notation.written import PLAIN, read


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"Dear director,\nI won 5-3.\n", "not a match file"),
        (b"7 point match\n", "not a match file"),
        (b"Game 1\nwas close\nGame 2\nwas not", "not a match file"),
        (gzip.compress(PLAIN.encode(), mtime=0), "binary"),
        (b"MATLAB 5.0 MAT-file" + bytes(range(256)), "binary"),
        (b"RGMH\x01\x00", "eXtreme Gammon"),
        (b"(;FF[4]GM[6]", "sgf"),
        (PLAIN.replace("5 point", "500 point").encode(), "longer than 99"),
        (b'; [Variation "Plakoto"]\n1 point match\nGame 1\n1) 66: 24/18(4)   66: 24/18(4)', "Plakoto"),
    ],
)
def test_what_is_no_match_is_refused_with_the_cause(data, reason):
    with pytest.raises(Unreadable, match=reason):
        read_match(data)


@pytest.mark.parametrize(
    "data",
    [b" " * (MAX_FILE_BYTES + 1), b"Game 1\n" * 1001, b"Game 1\n" + (b"11: " * 200 + b"\n") * 251],
    ids=len,
)
def test_a_file_past_a_limit_is_refused(data):
    with pytest.raises(Oversized, match="at most"):
        read_match(data)


@given(
    st.lists(
        st.tuples(st.integers(0, len(PLAIN)), st.integers(0, 30), st.integers(0, len(PLAIN))), max_size=5
    )
)
def test_a_mangled_file_is_refused_or_gives_a_log_that_folds(cuts):
    text = PLAIN
    for start, size, source in cuts:
        text = text[:start] + PLAIN[source : source + size] + text[start + size // 2 :]
    try:
        match = read(text)
    except Unreadable:
        return
    state = replay(match.rules, match.events)
    assert state.score == match.score
    assert all(side.left + side.off == state.game.variant.checkers for side in state.game.position)
