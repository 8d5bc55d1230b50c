from dataclasses import replace
from itertools import product

import pytest

from tests.formats.playing import beat, drawn, play, play_out, play_round, played, ready, report, withdraw
from tournaments.formats.fixtures import Section
from tournaments.formats.names import group_name, round_name
from tournaments.formats.progress import is_finished
from tournaments.formats.resolve import resolve
from tournaments.formats.stage import Status
from tournaments.formats.standings import standings


def ranks(stage):
    return {row.entry: row.rank for row in standings(stage)}


def section(stage, wanted):
    return [pairing for pairing in resolve(stage).values() if pairing.fixture.section is wanted]


def test_a_loser_who_drops_opposite_a_bye_advances_unaided():
    stage = beat(drawn("double_elimination", 7), 4, 5)
    lower = resolve(stage)["L1-1"]
    assert (lower.status, lower.winner) == (Status.BYE, 5)
    assert len(played(play_out(stage))) == 12
    upset = play_out(
        stage, lambda pairing: pairing.entries[1] if pairing.fixture.key == "F1-1" else min(pairing.entries)
    )
    assert len(played(upset)) == 13
    assert standings(upset)[0].entry == 1


@pytest.mark.parametrize(("entrants", "byes", "matches"), [(13, 3, 5), (9, 7, 1)])
def test_byes_never_meet(entrants, byes, matches):
    first = [
        p.status for p in resolve(drawn("single_elimination", entrants)).values() if p.fixture.round == 1
    ]
    assert (first.count(Status.BYE), first.count(Status.READY), len(first)) == (byes, matches, 8)


def test_a_bye_is_not_an_unknown_opponent():
    pairings = resolve(drawn("single_elimination", 3))
    assert (pairings["M1-1"].entries, pairings["M1-1"].byes) == ((1, None), (False, True))
    assert (pairings["M2-1"].entries, pairings["M2-1"].byes) == ((1, None), (False, False))


def test_a_second_round_losers_first_lower_match_is_never_a_rematch():
    # The first round's results only rename the players, so these are all the outcomes there are.
    stage = play_round(drawn("double_elimination", 16))
    for seats in product((0, 1), repeat=8):
        chosen = dict(zip((pairing.fixture.key for pairing in ready(stage)), seats, strict=True))
        after = play_round(stage, lambda pairing, chosen=chosen: pairing.entries[chosen[pairing.fixture.key]])
        drops = [set(pairing.entries) for pairing in ready(after) if pairing.fixture.key.startswith("L2-")]
        assert len(drops) == 4
        assert not any(set(pairing.entries) in drops for pairing in played(after))


def test_when_both_semi_finalists_are_absent_the_other_winner_is_champion():
    stage = report(drawn("single_elimination", 4, third_place=True), "M1-1", None)
    stage = beat(stage, 3, 2)
    assert is_finished(stage)
    assert ranks(stage) == {3: 1, 2: 2, 1: 3, 4: 3}
    assert standings(stage)[0].note == "Champion"


def test_a_leavers_consolation_and_last_chance_seats_become_byes():
    stage = replace(drawn("consolation", 16, last_chance=True), last_chance=frozenset(range(1, 17)))
    stage = play_out(withdraw(play_round(stage), 16))
    assert (resolve(stage)["C1-1"].status, resolve(stage)["C1-1"].vacated) == (Status.BYE, 16)
    assert resolve(stage)["X1-1"].status is Status.BYE
    assert [pairing.fixture.key for pairing in played(stage) if 16 in pairing.entries] == ["M1-1"]


def test_only_those_who_opt_in_play_the_last_chance():
    stage = play_out(
        replace(drawn("consolation", 16, last_chance=True), last_chance=frozenset({1, 12, 15, 16}))
    )
    assert {entry for pairing in section(stage, Section.LAST_CHANCE) for entry in pairing.players} == {
        12,
        15,
        16,
    }
    notes = {row.entry: row.note for row in standings(stage)}
    assert (notes[9], notes[12]) == ("Won the consolation", "Won the last chance")


def test_a_bye_holder_who_loses_their_first_match_enters_the_consolation():
    stage = beat(beat(drawn("consolation", 7), 5, 4), 5, 1)
    assert resolve(stage)["C1-1"].entries == (1, 4)
    stage = beat(beat(drawn("consolation", 7), 5, 4), 1, 5)
    assert (resolve(stage)["C1-1"].status, resolve(stage)["C1-1"].winner) == (Status.BYE, 4)


def test_the_champion_stays_champion_after_going_home():
    stage = withdraw(beat(beat(drawn("single_elimination", 4), 1, 4), 2, 3), 1)
    assert ranks(stage) == ranks(withdraw(stage, 2)) == {2: 1, 1: 2, 3: 3, 4: 3}


@pytest.mark.parametrize(
    ("format", "options", "expected"),
    [
        ("single_elimination", {}, [1, 2, 3, 3, 5, 5, 5, 5]),
        ("single_elimination", {"third_place": True}, [1, 2, 3, 4, 5, 5, 5, 5]),
        ("double_elimination", {}, [1, 2, 3, 4, 5, 5, 7, 7]),
        ("consolation", {}, [1, 2, 3, 3, 5, 6, 7, 7]),
        ("consolation", {"progressive": True}, [1, 2, 3, 4, 5, 5, 7, 7]),
    ],
)
def test_places_go_by_the_round_reached(format, options, expected):
    assert [ranks(play_out(drawn(format, 8, **options)))[entry] for entry in range(1, 9)] == expected


def test_those_still_in_share_first_place():
    stage = drawn("single_elimination", 5)
    assert ranks(play(stage, ready(stage)[:1])) == {1: 1, 2: 1, 3: 1, 4: 1, 5: 5}


def test_rounds_are_named_and_counted_back_from_the_final():
    def names(stage):
        return list({round_name(stage.settings, f): f.from_final for f in stage.fixtures}.items())

    assert names(drawn("single_elimination", 9, third_place=True)) == [
        ("Round 1", 3), ("Quarter-final", 2), ("Semi-final", 1), ("Final", 0), ("Third-place match", 0),
    ]  # fmt: skip
    assert names(drawn("double_elimination", 4)) == [
        ("Upper semi-final", 2), ("Upper final", 1), ("Lower round 1", 2), ("Lower final", 1),
        ("Grand final", 0), ("Grand final replay", 0),
    ]  # fmt: skip
    assert [group_name(group) for group in (0, 25, 26)] == ["Group A", "Group Z", "Group AA"]
