from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from tests.formats.playing import (
    beat,
    drawn,
    luck,
    play,
    play_out,
    play_round,
    played,
    ready,
    report,
    withdraw,
)
from tournaments.formats.matching import SCORE_GAP, Pool, match, pair_pool
from tournaments.formats.progress import is_finished, next_round, with_next_round
from tournaments.formats.records import records_of
from tournaments.formats.resolve import resolve, walkovers
from tournaments.formats.stage import Status
from tournaments.formats.standings import standings
from tournaments.formats.swiss import Relaxation, pool_of


def rematches(stage):
    return len(played(stage)) - len({frozenset(pairing.entries) for pairing in played(stage)})


def byes(stage):
    return [pairing.winner for pairing in resolve(stage).values() if pairing.status is Status.BYE]


def every_outcome(stage):
    keys = [pairing.fixture.key for pairing in ready(stage)]
    for seats in product((0, 1), repeat=len(keys)):
        chosen = dict(zip(keys, seats, strict=True))
        yield play_round(stage, lambda pairing, chosen=chosen: pairing.entries[chosen[pairing.fixture.key]])


def finish_round(stage):
    for pairing in ready(stage):
        stage = report(stage, pairing.fixture.key, min(pairing.entries))
    return stage


def test_five_players_in_five_rounds_have_one_bye_each_and_no_rematch_whatever_the_results():
    stages = [drawn("swiss", 5, rounds=5)]
    for _ in range(5):
        stages = [after for stage in stages for after in every_outcome(stage)]
    assert len(stages) == 1024
    assert all(sorted(byes(stage)) == [1, 2, 3, 4, 5] and not rematches(stage) for stage in stages)


@pytest.mark.parametrize("entrants", range(6, 17))
def test_a_swiss_as_long_as_a_round_robin_has_no_rematch(entrants):
    for seed in range(3):
        stage = play_out(drawn("swiss", entrants, rounds=entrants - 1 + entrants % 2), luck(seed))
        assert (rematches(stage), len(played(stage))) == (0, entrants * (entrants - 1) // 2)


@pytest.mark.parametrize("rounds", [3, 7])
def test_after_two_rounds_the_unbeaten_meet_and_so_do_the_winless(rounds):
    for first in every_outcome(drawn("swiss", 8, rounds=rounds)):
        for stage in every_outcome(first):
            wins = Counter(pairing.winner for pairing in played(stage))
            tables = [[wins[entry] for entry in pairing.entries] for pairing in ready(stage)]
            assert tables == [[2, 2], [1, 1], [1, 1], [0, 0]]


def test_the_event_runs_until_the_last_match_of_the_last_round():
    stage = play_round(play_round(drawn("swiss", 8)))
    stage = play(stage, ready(stage)[:3])
    assert not is_finished(stage)
    assert is_finished(play_round(stage))


def test_the_bye_goes_to_the_worst_record_and_counts_as_a_win():
    stage = play_round(drawn("swiss", 7))
    assert byes(stage) == [7, 6]
    assert {row.entry for row in standings(stage) if row.wins == 1} == {1, 2, 3, 6, 7}


def test_the_rules_give_way_in_order_and_the_director_is_told():
    stage = finish_round(play_round(play_round(drawn("swiss", 4, rounds=4))))
    assert Relaxation.REMATCH in next_round(stage).relaxed
    assert "no pairing without a rematch" in next_round(stage).notes[-1]
    stage = finish_round(play_round(play_round(drawn("swiss", 3, rounds=4))))
    assert set(next_round(stage).relaxed) == {Relaxation.SECOND_BYE, Relaxation.REMATCH}
    assert next_round(finish_round(drawn("swiss", 8))).relaxed == ()


def test_a_second_bye_is_given_before_a_rematch():
    pool = Pool(scores=[1, 1, 1], met=[[1], [0], []], byes=[1, 1, 0], bye_turn=[0, 0, 0])
    assert pair_pool(pool) == [(0, 2), (1, 3)]


def test_when_everyone_withdraws_nothing_is_paired_and_the_event_can_close():
    for format in ("swiss", "lives_swiss"):
        stage = withdraw(drawn(format, 6), *range(1, 7))
        assert next_round(stage) is None
        assert is_finished(stage)


def test_a_player_who_rejoins_after_the_pairing_scores_nothing_and_gets_no_bye():
    stage = with_next_round(withdraw(finish_round(drawn("swiss", 7)), 6))
    stage = play_round(replace(stage, withdrawn=()))
    assert [(row.wins, row.losses) for row in standings(stage) if row.entry == 6] == [(0, 1)]
    assert 6 not in byes(stage)
    assert any(6 in pairing.entries for pairing in ready(stage))


def test_a_leavers_open_match_is_a_walkover_that_can_be_stored():
    stage = withdraw(drawn("swiss", 4), 1)
    rejoined = replace(stage, results=walkovers(stage, 1), withdrawn=())
    assert resolve(rejoined) == resolve(stage)
    assert (resolve(stage)["R1-1"].winner, resolve(stage)["R1-1"].walkover) == (3, True)


@pytest.mark.parametrize("entrants", [66, 101, 150])
def test_matching_among_neighbours_is_as_good_as_matching_the_whole_field(entrants):
    stage = drawn("swiss", entrants, rounds=9)
    for _ in range(8):
        stage = play_round(stage, luck(entrants))
        _, pool = pool_of(stage, records_of(stage, resolve(stage).values()), stage.entries)
        assert (
            pool.total(pair_pool(pool)) // SCORE_GAP == pool.total(match(pool, range(pool.size))) // SCORE_GAP
        )


def test_a_window_widens_until_it_holds_a_new_opponent():
    met = [list(range(1, 199)), *([0] for _ in range(198)), []]
    assert (0, 199) in pair_pool(Pool([0] * 200, met, [0] * 200, [0] * 200))


def test_continuous_lives_pairs_players_as_they_come_free():
    stage = with_next_round(beat(drawn("lives_swiss", 8, continuous=True), 1, 5))
    assert len(ready(stage)) == 3
    stage = with_next_round(beat(stage, 2, 6))
    assert [pairing.entries for pairing in ready(stage)] == [(3, 7), (4, 8), (1, 2), (5, 6)]


def test_lives_stops_when_few_enough_are_left_to_advance():
    table = standings(play_out(drawn("lives_swiss", 16, advance=4), luck(3)))
    assert 2 <= sum(row.losses < 2 for row in table) <= 4
