""".sgf, .xg and .bgf files, and zips of them."""

import random
import subprocess
import tracemalloc
import zipfile
from contextlib import suppress
from dataclasses import replace

import pytest

from engine.notation.files import MAX_BYTES, read_match, smile, unzip, write_sgf
from engine.notation.ids.gnubg import write_position_id
from engine.notation.mat import Oversized, write_match
from engine.rules import events as ev
from engine.rules.errors import Refused, Unreadable
from engine.rules.match import replay
from engine.rules.position import seen_by
from engine.rules.rules import Goal, Rules
from tests.engine.notation import packed
from tests.engine.notation.matches import play_match
from tests.engine.notation.samples import real_files
from tests.engine.notation.test_export import (
    GAMES,
    HOUSE_START,
    SESSION,
    complaints,
    gnubg_imports,
    self_play_script,
)

NAMES = ("Zoë Ørsted-Müller 🎲 of [Ely]: \\", "A name of more than thirty-two letters")
HEAD = "(;FF[4]GM[6]MI[length:0][game:0][ws:0][bs:0]PW[Ann]PB[Ben]"
START = (
    "AE[a:y]AW"
    + "".join(f"[{c}]" for c in "fffffhhhmmmmmxx")
    + "AB"
    + "".join(f"[{c}]" for c in "sssssqqqlllllaa")
)


def story(rules, log):
    """The board after each play, each cube action, and each result."""
    told = (ev.Moved, ev.Passed, ev.Doubled, ev.Took, ev.Dropped, ev.GameOver)
    return [
        (
            event.score
            if isinstance(event, ev.GameOver)
            else (type(event), event.seat, sorted(before.dice or ())),
            after.position,
        )
        for event, before, after in packed.moments(rules, log)
        if isinstance(event, told)
    ]


def in_each_form(state, log):
    return {
        "sgf": write_sgf(state.rules, log, NAMES).encode(),
        "xg": packed.as_xg(packed.xg_records(state.rules, log, NAMES)),
        "bgf": packed.as_bgf(packed.as_smile(packed.bgf_match(state, log, NAMES))),
    }


def test_real_files_give_their_known_results():
    for row in real_files("match-formats"):
        match = read_match(row["data"])
        scores = " ".join(f"{name}={points}" for name, points in zip(match.players, match.score, strict=True))
        assert (match.length, match.games, scores) == (int(row["length"]), int(row["games"]), row["scores"])
        assert match.warnings == ()


def test_one_real_match_is_the_same_in_three_formats():
    rows = [row for row in real_files("match-formats") if row["file"].startswith("seven-points.")]
    mat, sgf, xg = (story(each.rules, each.events) for row in rows for each in [read_match(row["data"])])
    assert mat == sgf == xg
    assert len(mat) > 150


@pytest.mark.parametrize("seed", range(4))
def test_a_match_that_was_never_analysed_is_the_same_in_every_form(seed):
    state, log = play_match(Rules(length=5), seed)
    for kind, data in in_each_form(state, log).items():
        match = read_match(data)
        assert (match.players, match.score, match.winner, match.warnings) == (
            NAMES,
            state.score,
            state.winner,
            (),
        ), kind
        assert story(match.rules, match.events) == story(state.rules, log), kind


@pytest.mark.parametrize("seed", range(12))
def test_sgf_keeps_all_that_mat_does(seed):
    rules = [
        Rules(),
        replace(SESSION, jacoby=True),
        Rules(cube=False, crawford=False, gammons=False),
        Rules(cube_limit=2),
    ]
    state, log = play_match(
        replace(rules[seed % 4], games=(GAMES[seed % 3],)), seed, 40 if seed > 8 else 9999
    )
    if not state.over:
        log.append(ev.MatchOver(1, state.score, "time"))
    tags = {"Event": "The Open", "Round": "Final"}
    sgf, mat = (
        read_match(write(state.rules, log, ("Ann", "Ben"), tags).encode())
        for write in (write_sgf, write_match)
    )
    assert sgf == mat


def test_gnubg_loads_our_sgf(gnubg, tmp_path):
    sets = [replace(SESSION, jacoby=True) if n % 5 == 4 else Rules(length=2 + n % 4) for n in range(18)]
    matches = [play_match(replace(rules, games=(GAMES[n % 3],)), n) for n, rules in enumerate(sets)]
    texts = [write_sgf(state.rules, log, NAMES, {"Event": "A ) b ]"}) for state, log in matches]
    for (state, log), found in zip(matches, gnubg_imports(gnubg, tmp_path, texts, "sgf"), strict=True):
        cap = state.rules.length if state.rules.goal is Goal.POINTS else 10**6
        assert complaints(found["said"]) == []
        assert tuple(min(points, cap) for points in found["score"]) == state.score
        assert found["games"] == state.game.number
        assert found["moves"] == sum(isinstance(event, ev.Moved | ev.Passed) for event in log)


def test_gnubg_follows_a_house_start_and_an_illegal_play_in_our_sgf(gnubg, tmp_path):
    logs = [
        (state.rules, log)
        for seed in range(4)
        for state, log in [play_match(Rules(start=HOUSE_START), seed, 3)]
    ]
    faulty = read_match(
        b" 3 point match\n Game 1\n Ann : 0    Ben : 0\n"
        b"  1) 31: 8/5 6/4    42: 8/4 6/4\n  2) 65: 24/13    21: 13/11 6/5"
    )
    logs.append((faulty.rules, faulty.events))
    texts = [write_sgf(rules, log, NAMES) for rules, log in logs]
    for (rules, log), text, found in zip(
        logs, texts, gnubg_imports(gnubg, tmp_path, texts, "sgf"), strict=True
    ):
        position, again = replay(rules, log).game.position, read_match(text.encode())
        assert complaints(found["said"]) == []
        assert found["id"] in {write_position_id(seen_by(seat, position)) for seat in (0, 1)}
        assert replay(again.rules, again.events).game.position == position


def test_what_gnubg_saves_reads_like_what_it_exports(gnubg, tmp_path):
    script = self_play_script()
    script += [f"set analysis {kind} evaluation plies 0" for kind in ("chequerplay", "cubedecision")]
    kinds = {
        "analysed": ["new match 5", "analyse match"],
        "nackgammon": ["set variation nackgammon", "new match 3"],
        "cubeless": ["set variation standard", "set cube use off", "new match 2"],
        "money": ["set cube use on", "set automatic game off", "new session", "new game", "new game"],
    }
    for name, commands in kinds.items():
        script += [*commands, f"export match mat {name}.mat", f"save match {name}.sgf"]
    commands = "".join(f"{line}\n" for line in script).encode()
    subprocess.run(
        [gnubg, "-t", "-q", "-r"],
        input=commands,
        cwd=tmp_path,
        env={"HOME": tmp_path},
        capture_output=True,
        timeout=600,
    )
    for name in kinds:
        sgf, mat = (read_match((tmp_path / f"{name}.{suffix}").read_bytes()) for suffix in ("sgf", "mat"))
        assert (sgf.score, sgf.variant, sgf.warnings, sgf.finished) == (mat.score, mat.variant, (), True)
        assert story(sgf.rules, sgf.events) == story(mat.rules, mat.events)


@pytest.mark.parametrize(
    ("rest", "score", "warning"),
    [
        ("RE[W+4R];W[31hefe];B[double];W[double];B[take])", (4, 0), "Game 1, move 3: a beaver"),
        ("RE[W+1R];W[31hefd];B[42qusu])", (1, 0), "Game 1, move 1: an illegal play by Ann"),
        (f"RE[B+1R];W[31hefe];PL[B]{START};B[42qusu])", (0, 1), "set to a position"),
        (
            f"RE[B+1R];PL[W]DI[31];PL[W]{START.replace('[h]', '[d]', 1)};B[42qusu])",
            (0, 1),
            "illegal play by Ann",
        ),
        ("CV[2]RE[B+2R];W[31hefe])", (0, 2), "the cube is set to 2"),
        (f"RE[B+1R];W[31hefe]){HEAD}RE[W+1R];W[31hefe])", (0, 1), "another match begins"),
        ("RE[B+Resign];W[31hefe];B[shrug])", (0, 1), "not understood"),
    ],
)
def test_what_is_odd_in_an_sgf_is_a_warning(rest, score, warning):
    match = read_match((HEAD + rest).encode())
    assert match.score == score
    assert warning in str(match.warnings[0])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_sgf_may_have_been_through_an_editor(encoding):
    text = (
        "From: a friend\r\n\r\n"
        + HEAD.replace("Ann", "Zoë Müller")
        + "RE[W+1R]\r\n;W[31hefe]C[Good; (very)](;B[42qusu])(;B[42acae]))"
    )
    match = read_match(text.encode(encoding))
    assert (match.players[0], match.score, match.warnings) == ("Zoë Müller", (1, 0), ())
    assert [event.steps[0].source for event in match.events if isinstance(event, ev.Moved)] == [8, 8]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"(;FF[4]GM[1]SZ[19];B[dd])", "another game"),
        (HEAD.encode() + b";W[31he", "cut short"),
        (HEAD.encode() + b"RU[Hypergammon2])", "fewer than three"),
        (b"RGMH\x01\x00", "cut short"),
        (packed.as_xg(b"x" * 9000), "damaged"),
        (packed.as_bgf(packed.as_smile([1])), "damaged"),
        (packed.as_bgf(b":)\n\x01" + b"\xf8" * 50_000), "damaged"),
        (packed.as_bgf(b":)\n\x01\x24" + b"\x7f" * 3_000_000), "damaged"),
        (packed.as_zip({"a.mat": "x", "b.xg": "y"}), "several"),
        (packed.as_zip({"word/document.xml": "x"}), "holds no"),
        (packed.as_zip({"a.mat": "x"}, zipfile.ZIP_BZIP2), "unusual method"),
        (packed.as_zip({"a.mat": "x"})[:-9], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_match_is_refused_with_the_cause(data, reason):
    with pytest.raises(Unreadable, match=reason):
        read_match(data)


@pytest.mark.parametrize("pack", [packed.as_xg, packed.as_bgf, lambda data: packed.as_zip({"a.sgf": data})])
def test_a_small_file_cannot_unpack_to_a_large_one(pack):
    data = pack(bytes(80_000_000))
    assert len(data) < MAX_BYTES
    tracemalloc.start()
    try:
        with pytest.raises(Oversized, match="at most"):
            read_match(data)
        assert tracemalloc.get_traced_memory()[1] < 45_000_000
    finally:
        tracemalloc.stop()


def test_a_zip_gives_its_match_files_and_nothing_else():
    text = HEAD + "RE[W+1R];W[31hefe])"
    data = packed.as_zip({"r1/a.SGF": text, "__MACOSX/r1/._a.SGF": "x", "photo.jpg": "y"})
    assert list(unzip(data)) == [("r1/a.SGF", text.encode())]
    assert read_match(data).score == (1, 0)
    with pytest.raises(Oversized, match="500 match files"):
        list(unzip(packed.as_zip({f"{n}.mat": "" for n in range(501)})))


def test_smile_numbers_and_shared_values():
    data = (
        b":)\n\x03\xf8\x24\x11\x0b\xa0\x29\x00\x3f\x7c" + bytes(7) + b"\x41hi\x01\xe4\xc3\xa9\xfc\x21\xc1\xf9"
    )
    assert smile.decode(data) == [70000, 1.5, "hi", "hi", "é", None, -1]


def test_a_mangled_file_is_refused_or_gives_a_log_that_folds():
    (state, log), rng, read = play_match(Rules(), 1, 25), random.Random(1), 0
    bodies = {
        bytes: write_sgf(state.rules, log, NAMES).encode(),
        packed.as_xg: packed.xg_records(state.rules, log, NAMES),
        packed.as_bgf: packed.as_smile(packed.bgf_match(state, log, NAMES)),
    }
    for pack, body in [*bodies.items()] * 40:
        data, telling = bytearray(body), [at for at, byte in enumerate(body) if byte]
        for at in rng.sample(telling, 2):
            data[at] = body[rng.choice(telling)]
        with suppress(Refused):
            match = read_match(pack(bytes(data)))
            assert replay(match.rules, match.events).score == match.score
            read += 1
    assert 20 < read < 120
