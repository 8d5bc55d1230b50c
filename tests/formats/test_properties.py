"""What must hold in every format, at every size of field, whatever the results."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.formats.playing import drawn, luck, play, play_out, play_round, played, ready, withdraw
from tournaments.formats.fixtures import Fixture, Section
from tournaments.formats.forecast import forecast
from tournaments.formats.progress import is_finished, with_next_round
from tournaments.formats.resolve import resolve
from tournaments.formats.settings import Settings
from tournaments.formats.stage import Status
from tournaments.formats.standings import standings

SIZES = range(2, 66)
AWKWARD_SIZES = [*range(2, 19), 31, 32, 33, 65]
FORMATS = {
    "single": ("single_elimination", {}),
    "third place": ("single_elimination", {"third_place": True}),
    "double": ("double_elimination", {}),
    "double, one final": ("double_elimination", {"replay_final": False}),
    "first match": ("consolation", {}),
    "first match, all extras": ("consolation", {"third_place": True, "last_chance": True}),
    "progressive": ("consolation", {"progressive": True}),
    "progressive, all extras": (
        "consolation",
        {"progressive": True, "third_place": True, "last_chance": True},
    ),
    "round robin": ("round_robin", {}),
    "groups": ("round_robin", {"double": True, "by_rounds": True}),
    "swiss": ("swiss", {}),
    "lives": ("lives_swiss", {"lives": 3}),
    "continuous": ("lives_swiss", {"continuous": True}),
}
MATCHES = {
    "single": lambda n: {n - 1},
    "third place": lambda n: {n - 1 + (n >= 4)},
    "double": lambda n: {2 * n - 2, 2 * n - 1},
    "double, one final": lambda n: {2 * n - 2},
    "progressive": lambda n: {n - 1 + max(0, n - 3)},
    "round robin": lambda n: {n * (n - 1) // 2 if n <= 64 else 33 * 16 + 16 * 31},
    "swiss": lambda n: {n // 2 * (n - 1).bit_length()},
    "lives": lambda n: {3 * n - 3, 3 * n - 2, 3 * n - 1},
    "continuous": lambda n: {2 * n - 2, 2 * n - 1},
}
every_format = pytest.mark.parametrize("name", FORMATS)


def start(name, entrants):
    format, options = FORMATS[name]
    groups = {"groups": max(1, entrants // 4)} if name == "groups" else {}
    if name == "round robin" and entrants > 64:
        groups = {"groups": 2}
    stage = drawn(format, entrants, **options, **groups)
    return replace(stage, last_chance=frozenset(entry for entry in stage.entries if entry % 4))


def some(rng):
    return lambda pairings: rng.sample(pairings, rng.randint((len(pairings) + 1) // 2, len(pairings)))


@every_format
def test_it_ends_as_forecast_with_nobody_wanted_twice_and_everyone_ranked(name):
    for entrants in SIZES:
        stage, rounds = start(name, entrants), 0
        while pairings := ready(stage):
            wanted = [entry for pairing in pairings for entry in pairing.entries]
            assert name == "round robin" or len(wanted) == len(set(wanted))
            stage, rounds = play(stage, pairings, luck(entrants)), rounds + 1
        assert is_finished(stage)
        assert name not in MATCHES or len(played(stage)) in MATCHES[name](entrants)
        (expected,) = forecast([stage.settings], entrants)
        assert expected.matches.least <= len(played(stage)) <= expected.matches.most, entrants
        if name not in ("round robin", "lives", "continuous"):
            assert expected.rounds.least <= rounds <= expected.rounds.most, entrants
        table = standings(stage)
        assert sorted(row.entry for row in table) == stage.entries
        assert all(row.rank == 1 + sum(other.rank < row.rank for other in table) for row in table)
        if name not in ("round robin", "groups", "swiss"):
            assert [row.rank for row in table[:2]] == [1, 2]


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "continuous"])
def test_the_order_of_reports_does_not_matter(name):
    for entrants in AWKWARD_SIZES:
        in_rounds = play_out(start(name, entrants), luck(entrants))
        shuffled = play_out(start(name, entrants), luck(entrants), some(random.Random(entrants)))
        assert shuffled == in_rounds
        assert standings(shuffled) == standings(in_rounds)


@pytest.mark.parametrize(("name", "lives"), [("double", 2), ("lives", 3), ("continuous", 2)])
def test_all_but_the_champion_lose_every_life(name, lives):
    for entrants in AWKWARD_SIZES:
        champion, *rest = standings(play_out(start(name, entrants), luck(1), some(random.Random(entrants))))
        assert champion.losses < lives
        assert {row.losses for row in rest} == {lives}


def test_the_consolation_holds_exactly_those_who_lost_their_first_match():
    for entrants in SIZES[1:]:
        stage = play_out(start("first match", entrants), luck(entrants))
        first_matches = {entry: pairing for pairing in reversed(played(stage)) for entry in pairing.entries}
        side = [
            pairing for pairing in resolve(stage).values() if pairing.fixture.section is Section.CONSOLATION
        ]
        assert {entry for pairing in side for entry in pairing.players} == {
            entry for entry, pairing in first_matches.items() if pairing.loser == entry
        }


@every_format
def test_withdrawals_and_no_shows_never_stall_a_stage_or_undo_what_was_decided(name):
    for entrants in range(2, 19):
        rng, stage = random.Random(entrants), start(name, entrants)
        while pairings := ready(stage):
            decided = {key: pairing for key, pairing in resolve(stage).items() if pairing.decided}
            assert not any(entry in stage.withdrawn for pairing in pairings for entry in pairing.entries)
            present = [entry for entry in stage.entries if entry not in stage.withdrawn]
            if rng.random() < 0.4:
                stage = with_next_round(withdraw(stage, rng.choice(present)))
            else:
                stage = play(
                    stage, some(rng)(pairings), lambda p, rng=rng: rng.choice([*p.entries * 5, None])
                )
            assert decided.items() <= resolve(stage).items()
        assert is_finished(stage)
        assert len(standings(stage)) == entrants


@every_format
def test_a_stage_survives_storage(name):
    stage = play_out(start(name, 13))
    assert Settings.from_json(json.loads(json.dumps(stage.settings.to_json()))) == stage.settings
    assert (
        tuple(Fixture.from_json(json.loads(json.dumps(f.to_json()))) for f in stage.fixtures)
        == stage.fixtures
    )


@pytest.mark.parametrize("name", ["double", "first match, all extras", "swiss", "continuous"])
def test_the_largest_field_plays_its_first_rounds(name):
    stage = play_round(play_round(start(name, 4096), luck(0)), luck(0))
    assert len(played(stage)) >= 3072
    assert len(standings(stage)) == 4096


def test_a_round_robin_gives_nobody_two_matches_in_a_round():
    for entrants in AWKWARD_SIZES:
        pairings = resolve(start("round robin", entrants)).values()
        assert len({frozenset(pairing.entries) for pairing in pairings}) == len(pairings)
        assert set(Counter((p.fixture.round, entry) for p in pairings for entry in p.entries).values()) == {1}
        assert {pairing.status for pairing in pairings} == {Status.READY}
