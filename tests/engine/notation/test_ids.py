import re
import subprocess
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.notation.ids import (
    Setting,
    Situation,
    has_ids,
    ids_of,
    read_id,
    situation_of,
    state_of,
    write_match_id,
    write_position_id,
    write_xgid,
)
from engine.notation.ids.gnubg import read_match_id
from engine.notation.plays import read_play
from engine.rules.errors import Impossible, Unreadable
from engine.rules.game import Phase
from engine.rules.position import Side, seen_by
from engine.rules.rules import Goal, Rules
from engine.rules.variants import VARIANTS
from tests.engine.notation.matches import play_match

BACKGAMMON = VARIANTS["backgammon"]
XGID = "XGID=a--aB-BBA--acDa-Ab-db---BA:0:0:1:64:2:0:0:13:10"
GNUBG_ID = "sGfkAkSYLXgEWA:cAmzAQAAEAAE"


@pytest.mark.parametrize(
    ("slug", "text"),
    [("backgammon", "4HPwATDgc/ABMA"), ("nackgammon", "4Dl4ADbgOXgANg"), ("hypergammon", "AACgAgAAKgAAAA")],
)
def test_starting_positions(slug, text):
    variant = VARIANTS[slug]
    assert write_position_id(variant.position) == text
    assert read_id(text, variant.checkers).facing == variant.position


def test_the_side_on_roll_is_told_apart():
    after = seen_by(1, read_play("8/5 6/5", BACKGAMMON, BACKGAMMON.position, (3, 1)).position)
    assert write_position_id(after) == "sGfwATDgc/ABMA"
    assert read_id("sGfwATDgc/ABMA").facing == after


def test_the_manuals_match_id():
    setting = read_match_id("QYkqASAAIAAA")
    assert (setting.score, setting.length, setting.cube, setting.owner) == ((2, 4), 9, 2, 0)
    assert (setting.turn, setting.dice) == (1, (5, 2))
    assert write_match_id(setting) == "QYkqASAAIAAA"


def test_an_xgid_and_its_gnubg_id_convert_both_ways():
    assert ids_of(read_id(XGID)).gnubg_id == GNUBG_ID
    assert ids_of(read_id(GNUBG_ID)).xgid == XGID


@pytest.mark.parametrize(
    "pasted",
    [
        XGID.removeprefix("XGID="),
        XGID.removesuffix(":10"),
        f"What now? xgid={XGID[5:]}.",
        f"{XGID}\r\n\r\nX:Player 1   O:Player 2\nScore is X:2 O:0 13 pt.(s) match.",
        f"  GNUBGID {GNUBG_ID}\n",
        "cAmzAQAAEAAE:sGfkAkSYLXgEWA",
        " GNU Backgammon  Position ID: sGfkAkSYLXgEWA\n                 Match ID   : cAmzAQAAEAAE\n +13-+",
    ],
)
def test_an_id_is_found_in_what_people_paste(pasted):
    assert read_id(pasted) == read_id(XGID)


@pytest.mark.parametrize(
    ("pasted", "reason"),
    [
        ("", "neither an XGID"),
        ("4HPwATDgc/ABM", "neither an XGID"),
        ("cAmzAQAAEAAE", "holds no checkers"),
        ("4HPwATDgc/ABMA:cAmz", "Match ID is 12"),
        ("4HPwATDgc/ABMA:////////////", "dice 7 and 7"),
        ("//////////////", "more checkers than a board"),
        ("AQAAAAAAAgAAAA", "both sides' checkers on the 24-point"),
        (XGID.replace("aB-", "aO-"), "28 checkers"),
        (XGID.replace("--a", "—a"), "hyphens into dashes"),
        (XGID.replace(":64:", ":74:"), "dice cannot be '74'"),
        (XGID.replace(":64:", ":B:"), "beaver"),
        (XGID[:36], "10 parts"),
        ("XGID" * 1000, "neither an XGID"),
        ("A" * 5000, "too long"),
    ],
)
def test_a_bad_id_is_refused_with_the_cause(pasted, reason):
    with pytest.raises(Unreadable, match=reason):
        read_id(pasted)


@st.composite
def positions(draw):
    owners = draw(st.lists(st.booleans(), min_size=24, max_size=24))
    sides = []
    for own in ([p for p in range(1, 25) if owners[p - 1]], [p for p in range(1, 25) if not owners[24 - p]]):
        places = draw(st.lists(st.sampled_from([0, 25, *own]), min_size=15, max_size=15))
        sides.append(Side(tuple(places.count(p) for p in range(1, 25)), places.count(25), places.count(0)))
    return tuple(sides)


die, seat, points = st.integers(1, 6), st.integers(0, 1), st.integers(0, 2**15 - 1)
settings = st.builds(
    Setting,
    turn=seat,
    dice=st.none() | st.tuples(die, die).map(lambda dice: (max(dice), min(dice))),
    cube=st.integers(0, 15).map(lambda power: 2**power),
    owner=st.none() | seat,
    doubled=st.booleans(),
    resigned=st.integers(0, 3),
    deciding=seat,
    stage=st.integers(0, 4),
    score=st.tuples(points, points),
    length=st.just(0) | points,
    crawford=st.booleans(),
    jacoby=st.booleans(),
)


@given(positions(), settings)
def test_a_gnubg_id_there_and_back(position, setting):
    situation = Situation(position, setting)
    assert read_id(ids_of(situation).gnubg_id) == situation


@given(positions(), settings, st.booleans(), st.integers(0, 15))
def test_an_xgid_there_and_back(position, setting, beavers, limit):
    session = setting.length == 0
    held = replace(
        setting,
        dice=None if setting.doubled else setting.dice,
        deciding=setting.turn ^ setting.doubled,
        resigned=0,
        stage=1,
        crawford=setting.crawford and not session,
        jacoby=setting.jacoby and session,
        beavers=beavers and session,
        cube_limit=2**limit,
    )
    assert read_id(write_xgid(Situation(position, held))) == Situation(position, held)


def moments():
    """Decisions from seeded matches and sessions, but no resignations, which an XGID cannot hold."""
    session = Rules(length=9, goal=Goal.GAMES, crawford=False, jacoby=True)
    states = (play_match(session if seed % 3 else Rules(), seed, actions=seed * 2)[0] for seed in range(45))
    return [state for state in states if state.game.phase in (Phase.ROLL, Phase.MOVE, Phase.CUBE)]


def test_a_match_state_comes_back_from_its_id():
    for state in moments():
        again = state_of(read_id(ids_of(situation_of(state)).xgid), BACKGAMMON)
        dice = state.game.dice and (max(state.game.dice), min(state.game.dice))
        assert again.game == replace(state.game, number=1, dice=dice, rejected=(0, 0))
        assert (again.score, again.rules.jacoby) == (state.score, state.rules.jacoby)


def test_gnubg_turns_our_xgids_into_our_gnubg_ids(gnubg, tmp_path):
    # It offers to swap the players when the top one is on roll, and cannot set a double on offer.
    ids = [ids_of(situation_of(s)) for s in moments() if s.game.turn == 1 and s.game.phase is not Phase.CUBE]
    script = "".join(f"set xgid {each.xgid}\nshow board\nshow dice\nshow version\n" for each in ids)
    shown = subprocess.run(
        [gnubg, "-t", "-q", "-r"],
        input=script,
        capture_output=True,
        text=True,
        env={"HOME": tmp_path},
        timeout=300,
    ).stdout
    printed = set(re.findall(r"Position ID: (\S+)\s+Match ID +: (\S+)", shown))
    assert len(ids) > 10
    assert {(each.position_id, each.match_id) for each in ids} <= printed


def test_only_games_with_a_bar_and_nothing_waiting_have_ids():
    assert {slug for slug in VARIANTS if not has_ids(VARIANTS[slug])} >= {"acey-deucey", "plakoto", "fevga"}
    assert all(has_ids(VARIANTS[slug]) for slug in ("backgammon", "nackgammon", "hypergammon", "portes"))


@pytest.mark.parametrize(
    ("pasted", "reason"),
    [
        (XGID.replace(":2:0:", ":13:0:"), "match is over"),
        ("XGID=-a------------------------:0:0:1:00:0:0:0:0", "game is over"),
    ],
)
def test_a_situation_without_a_decision_is_no_state(pasted, reason):
    with pytest.raises(Impossible, match=reason):
        state_of(read_id(pasted), BACKGAMMON)


@pytest.mark.parametrize("position_id", ["XGIDAAAAAAAAAA", "AAAAxgidAAAAAA"])
def test_a_position_id_that_spells_xgid_is_still_a_position_id(position_id):
    assert read_id(f"{position_id}:cAkAAAAAAAAA").position in (
        read_id(position_id).position,
        read_id(position_id).position[::-1],
    )
