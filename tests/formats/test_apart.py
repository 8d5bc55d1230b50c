"""Keeping two players apart, and who gets a Swiss's bye."""

import random
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from tests.formats.playing import drawn, luck, play_out, play_round, ready, report, settings
from tournaments.formats.draws import seat
from tournaments.formats.progress import next_round, with_next_round
from tournaments.formats.repeats import repeats_ahead
from tournaments.formats.resolve import resolve
from tournaments.formats.separating import separate


def parted(format, entrants, pairs, rounds=1):
    stage = seat(settings(format), range(1, entrants + 1))
    return with_next_round(separate(replace(stage, apart=dict.fromkeys(map(frozenset, pairs), rounds))))


def meetings(stage, rounds=1):
    opening = (each for each in resolve(stage).values() if each.fixture.round <= rounds)
    return {frozenset(each.players) for each in opening if each.fixture.section == "main"}


def can_be_paired(players, matches, apart):
    return matches == 0 or any(
        frozenset(pair) not in apart and can_be_paired(players - set(pair), matches - 1, apart)
        for pair in combinations(players, 2)
    )


@examples(max_examples=200)
@given(
    st.sampled_from(["single_elimination", "round_robin", "swiss"]), st.integers(2, 9), st.integers(0, 999)
)
def test_case_27_they_do_not_meet_in_the_first_round_while_another_pairing_exists(format, entrants, seed):
    rng, players = random.Random(seed), set(range(1, entrants + 1))
    pairs = {frozenset(pair) for pair in combinations(players, 2) if rng.random() < 0.4}
    stage = parted(format, entrants, pairs)
    assert sorted(stage.entries) == sorted(players)
    first_round = meetings(stage)
    assert frozenset() not in first_round, "two byes have met"
    matches = sum(len(each) == 2 for each in first_round)
    assert first_round.isdisjoint(pairs) == can_be_paired(players, matches, pairs)


def test_parting_two_moves_only_two_seats_of_a_large_draw():
    plain, stage = drawn("single_elimination", 200), parted("single_elimination", 200, [(100, 157)])
    assert frozenset((100, 157)) in meetings(plain) - meetings(stage)
    assert sum(before != after for before, after in zip(plain.seats, stage.seats, strict=True)) == 2


@pytest.mark.parametrize("entrants", [8, 100])
def test_a_swiss_keeps_them_apart_for_the_set_rounds_and_no_longer(entrants):
    plain = play_out(drawn("swiss", entrants))
    pairs = meetings(plain, 2)
    stage = play_out(parted("swiss", entrants, pairs, rounds=2))
    assert meetings(stage, 2).isdisjoint(pairs)
    assert frozenset((1, 2)) in meetings(play_out(parted("swiss", 4, [(1, 2)])), 2)


def test_the_director_hears_when_they_have_to_meet():
    stage = replace(seat(settings("swiss"), [1, 2]), apart={frozenset((1, 2)): 1})
    assert next_round(stage).relaxed == ("kept_apart",)


@given(st.integers(0, 999))
def test_case_28_the_bye_passes_over_whoever_has_had_a_walkover(seed):
    stage = drawn("swiss", 9, rounds=4)
    gifted = max(ready(stage)[0].entries)
    stage = play_round(report(stage, ready(stage)[0].fixture.key, gifted, walkover=True), luck(seed))
    stage = play_out(stage, lambda pairing: min(pairing.entries, key=lambda entry: (entry == gifted, entry)))
    assert frozenset([gifted]) not in meetings(stage, 4)


@pytest.mark.parametrize(("rounds", "repeats"), [(4, False), (5, False), (6, True)])
def test_six_players_have_five_rounds_without_a_rematch(rounds, repeats):
    stage = play_round(play_round(drawn("swiss", 6, rounds=5)))
    assert repeats_ahead(replace(stage, settings=settings("swiss", rounds=rounds))) == repeats
