"""Corrections and late entries."""

import random
from dataclasses import replace

import pytest

from tests.formats.playing import beat, drawn, luck, play_out, play_round, played, ready
from tournaments.formats.corrections import changes, correct
from tournaments.formats.late import admit
from tournaments.formats.progress import is_finished
from tournaments.formats.resolve import resolve
from tournaments.formats.settings import Impossible
from tournaments.formats.stage import Result, Status
from tournaments.formats.standings import standings


def test_the_wrong_winner_swaps_both_onward_seats_and_lists_what_has_begun():
    stage = play_round(drawn("consolation", 8))
    correction = correct(stage, "M1-1", Result((1, 8), 8), begun={"C1-1", "C1-2"})
    assert [(c.key, c.before.entries, c.after.entries, c.begun) for c in correction.changes] == [
        ("M2-1", (1, 4), (8, 4), False),
        ("C1-1", (8, 5), (1, 5), True),
    ]


def test_results_built_on_a_wrong_one_are_dropped_and_the_others_kept():
    correction = correct(play_out(drawn("single_elimination", 8)), "M1-1", Result((1, 8), 8))
    assert [(change.key, change.begun) for change in correction.changes] == [("M2-1", True), ("M3-1", True)]
    assert set(correction.stage.results) == {"M1-1", "M1-2", "M1-3", "M1-4", "M2-2"}


def test_correcting_only_the_score_changes_no_seat():
    assert correct(play_out(drawn("double_elimination", 8)), "M1-1", Result((8, 1), 1, (2, 7))).changes == ()


@pytest.mark.parametrize("format", ["single_elimination", "double_elimination", "consolation", "round_robin"])
def test_correcting_and_replaying_equals_entering_it_right(format):
    for entrants in range(2, 20):
        right = play_out(drawn(format, entrants), luck(entrants))
        slip = random.Random(entrants).choice(played(right))

        def mistaken(pairing, slip=slip, truth=luck(entrants)):  # noqa: B008
            return slip.loser if pairing.fixture == slip.fixture else truth(pairing)

        wrong = play_out(drawn(format, entrants), mistaken)
        corrected = correct(wrong, slip.fixture.key, right.results[slip.fixture.key]).stage
        assert resolve(play_out(corrected, luck(entrants))) == resolve(right)


def test_a_swiss_round_is_paired_again_only_while_none_of_it_has_begun():
    stage = play_round(drawn("swiss", 8))
    right = play_round(beat(drawn("swiss", 8), 5, 1))
    assert correct(stage, "R1-1", Result((1, 5), 5)).stage == right
    stands = correct(stage, "R1-1", Result((1, 5), 5), begun={"R2-4"})
    assert (stands.stage.fixtures, stands.changes) == (stage.fixtures, ())


def test_a_correction_that_takes_a_last_life_voids_that_players_open_match():
    stage = play_round(drawn("lives_swiss", 8, lives=1))
    correction = correct(stage, "R1-1", Result((1, 5), 5), begun={"R2-1"})
    assert [(c.key, c.after.status, c.begun) for c in correction.changes] == [("R2-1", Status.VOID, True)]
    assert standings(play_out(correction.stage))[0].entry == 2


@pytest.mark.parametrize(("key", "result"), [("M1-1", None), ("nowhere", None), ("M1-2", Result((1, 2), 1))])
def test_only_a_real_match_can_be_corrected(key, result):
    with pytest.raises(Impossible):
        correct(drawn("single_elimination", 3), key, result)


def test_a_latecomer_takes_a_bye_whose_holder_has_not_begun_their_next_match():
    stage = play_round(drawn("single_elimination", 13))
    assert resolve(admit(stage, 14))["M1-7"].entries == (3, 14)
    after = admit(stage, 14, begun={"M2-4"})
    assert after.fixtures == stage.fixtures
    assert [(c.after.entries, c.begun) for c in changes(stage, after, {"M2-4"})] == [
        ((2, 14), False),
        ((None, 7), False),
    ]
    with pytest.raises(Impossible, match="already begun"):
        admit(play_round(stage), 14)
    with pytest.raises(Impossible, match="full"):
        admit(drawn("single_elimination", 8), 9)


def test_a_latecomer_never_unseats_a_lower_bracket_match():
    stage = play_round(play_round(drawn("double_elimination", 7)))
    with pytest.raises(Impossible):
        admit(
            replace(stage, results={k: r for k, r in stage.results.items() if k != "M2-1"}), 8, begun={"L2-1"}
        )


def test_a_latecomer_to_a_swiss_plays_whoever_had_the_bye():
    stage = admit(drawn("swiss", 7), 8)
    assert ready(stage)[-1].entries == (7, 8)
    assert len(played(play_out(admit(stage, 9)))) == 12


@pytest.mark.parametrize("entrants", [4, 5])
def test_a_latecomer_to_a_round_robin_meets_everyone(entrants):
    stage = play_out(admit(play_round(drawn("round_robin", entrants, by_rounds=True)), 99))
    assert is_finished(stage)
    assert {row.wins + row.losses for row in standings(stage)} == {entrants}


def test_a_latecomers_fixture_waits_if_it_is_read_before_their_seat():
    stage = drawn("swiss", 7)
    torn = replace(stage, fixtures=admit(stage, 8).fixtures)
    assert resolve(torn)["R1-4"].status is Status.WAITING
