"""Settings, draws and forecasts: all that comes before the first match."""

from collections import Counter

import pytest

from tests.formats.playing import drawn, settings
from tournaments.formats.draws import draw, swap
from tournaments.formats.forecast import forecast
from tournaments.formats.settings import Impossible, Settings


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ([], "must be an object"),
        ({}, "'format' must be one of"),
        ({"format": ["swiss"]}, "'format' must be one of"),
        ({"format": "swiss", "version": 2}, "Only version 1"),
        ({"format": "swiss", "rounds": 0}, "from 1 to 64"),
        ({"format": "swiss", "rounds": True}, "whole number"),
        ({"format": "swiss", "rounds": 10**400}, "from 1 to 64"),
        ({"format": "swiss", "lives": 3}, "Swiss has no 'lives'"),
        ({"format": "swiss", "round\ud800": 3}, "There is no setting"),
        ({"format": "swiss", "tie_breaks": "buchholz"}, "must be a list"),
        ({"format": "swiss", "tie_breaks": ["buchholz"] * 2}, "only once"),
        ({"format": "swiss", "tie_breaks": [{}]}, "must be one of"),
        ({"format": "consolation", "last_chance": "yes"}, "true or false"),
    ],
)
def test_bad_settings_are_refused_with_the_reason(data, reason):
    with pytest.raises(Impossible, match=reason) as refusal:
        Settings.from_json(data)
    assert refusal.value.reason.encode()


def test_another_formats_setting_is_harmless_while_it_asks_for_nothing():
    assert settings("swiss", third_place=False, replay_final=False, groups=1, lives=None) == settings("swiss")


@pytest.mark.parametrize(
    ("stages", "entrants", "reason"),
    [
        ([], 8, "from 1 to 8 stages"),
        ([settings("swiss")], 1, "from 2 to 4,096"),
        ([settings("swiss")], 4097, "from 2 to 4,096"),
        ([settings("round_robin")], 65, "need 2 groups"),
        ([settings("round_robin", groups=4)], 7, "at least 8 entrants"),
        ([settings("swiss", advance=4)], 8, "add a stage"),
        ([settings("swiss"), settings("swiss")], 8, "how many players advance"),
        ([settings("swiss", advance=1), settings("swiss")], 8, "At least two"),
        ([settings("consolation"), settings("swiss")], 8, "is a knock-out"),
        ([settings("round_robin", groups=2, advance=4), settings("swiss")], 7, "Stage 1: 4 .* group of 3"),
    ],
)
def test_impossible_events_are_refused_with_the_reason(stages, entrants, reason):
    with pytest.raises(Impossible, match=reason):
        forecast(stages, entrants)


def test_a_forecast_follows_the_qualifiers():
    stages = forecast([settings("round_robin", groups=4, advance=2), settings("double_elimination")], 18)
    assert [(s.entrants, str(s.rounds), str(s.matches)) for s in stages] == [
        (18, "5", "32"),
        (8, "6 to 7", "14 to 15"),
    ]
    assert "expect rematches" in forecast([settings("swiss", rounds=4)], 4)[0].warnings[0]


def test_a_draw_can_be_checked_from_its_seed():
    # for n in 1 2 3 4; do echo "$(printf 2024:$n | sha256sum) $n"; done | sort
    assert draw(settings("swiss"), [1, 2, 3, 4], 2024).seats == (3, 2, 1, 4)


def test_the_lot_is_fair():
    first_seeds = Counter(draw(settings("swiss"), [1, 2, 3, 4], seed).seats[0] for seed in range(2000))
    assert all(430 < count < 570 for count in first_seeds.values())


def test_seeding_by_rating_puts_the_unrated_last_and_gives_the_best_the_byes():
    stage = draw(settings("single_elimination", seeding="rating"), [1, 2, 3], 0, {2: 1400.0, 3: 1700.0})
    assert stage.seats == (3, 2, 1, None)


def test_two_players_can_swap_seats():
    assert swap(drawn("single_elimination", 3), 1, 3).seats == (3, 2, 1, None)
    with pytest.raises(Impossible):
        swap(drawn("single_elimination", 3), 1, 9)
