"""Odds, against a plain count of every way that an event can go."""

import math
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tournaments.formats.chain import draw_next, overall
from tournaments.formats.draws import seat
from tournaments.formats.fixtures import Section
from tournaments.formats.league import Ladder
from tournaments.formats.odds import goals
from tournaments.formats.odds.choosing import chance_at_score, odds, odds_before_the_draw
from tournaments.formats.odds.event_runs import EventRuns
from tournaments.formats.odds.goals import Aims, Form, Goal
from tournaments.formats.odds.playouts import Playouts
from tournaments.formats.playing_on import Course, next_matches
from tournaments.formats.progress import with_next_round
from tournaments.formats.resolve import resolve
from tournaments.formats.settings import Settings
from tournaments.formats.stage import Result, Status

FORM = Form({entry: 1850 - entry % 9 * 90 + entry for entry in range(1, 300)})
KNOCKOUT = {"format": "single_elimination"}
SMALL = [
    (6, [{**KNOCKOUT, "third_place": True}]),
    (4, [{"format": "double_elimination"}]),
    (4, [{"format": "double_elimination", "replay_final": False}]),
    (6, [{"format": "consolation"}]),
    (5, [{"format": "consolation", "progressive": True}]),
    (4, [{"format": "round_robin"}]),
    (4, [{"format": "round_robin", "scoring": {"win": 3, "loss": 1}, "by_rounds": True}]),
    (4, [{"format": "swiss", "rounds": 3}]),
    (5, [{"format": "swiss", "rounds": 3}]),
    (4, [{"format": "lives_swiss"}]),
    (6, [{"format": "round_robin", "groups": 2, "advance": 1}, KNOCKOUT]),
    (4, [{"format": "swiss", "rounds": 2, "advance": 2}, KNOCKOUT]),
]


def length(_stage, fixture):
    return 9 if fixture.from_final == 0 else 5


def course_of(entrants, stages):
    first, *later = map(Settings.from_json, stages)
    return Course((with_next_round(seat(first, range(1, entrants + 1))),), tuple(later), length)


def titles_by_counting(stages, later):
    """One match at a time, with the rating formula written out."""
    stage = with_next_round(stages[-1])
    pairing = next((each for each in resolve(stage).values() if each.status is Status.READY), None)
    if pairing is None and later:
        return titles_by_counting([*stages[:-1], stage, draw_next(stage, later[0])], later[1:])
    if pairing is None:
        best = [row.entry for row in overall([*stages[:-1], stage]) if row.rank == 1]
        return dict.fromkeys(best, 1 / len(best))
    found = Counter()
    for winner, loser in (pairing.entries, pairing.entries[::-1]):
        gap = (FORM.ratings[loser] - FORM.ratings[winner]) * math.sqrt(length(0, pairing.fixture))
        after = replace(
            stage, results={**stage.results, pairing.fixture.key: Result(pairing.entries, winner)}
        )
        for entry, share in titles_by_counting([*stages[:-1], after], later).items():
            found[entry] += share / (1 + 10 ** (gap / 2000))
    return found


@pytest.mark.parametrize(("entrants", "stages"), SMALL)
def test_small_draws_are_exact(entrants, stages):
    course = course_of(entrants, stages)
    found = odds(course, FORM, Aims(), 1)
    assert found.runs is None
    assert dict(found.chances[goals.TITLE]) == pytest.approx(
        dict(titles_by_counting(course.stages, course.later))
    )


def test_arrays_are_near_real_playouts_of_a_lives_swiss():
    course = course_of(8, [{"format": "lives_swiss"}])
    real = Playouts(course, FORM, Aims()).sample(400, 1)[goals.TITLE]
    sampled = EventRuns(course, FORM, Aims(), range(1, 9), 5000, 1).play()[goals.TITLE]
    assert [sampled[entry] for entry in range(1, 9)] == pytest.approx(
        [real[entry] for entry in range(1, 9)], abs=0.06
    )


# Among four with lives, rematches decide who has each bye, which only the real matching knows.
@pytest.mark.parametrize(
    ("entrants", "stages"), [each for each in SMALL if each[1] != [{"format": "lives_swiss"}]]
)
def test_arrays_agree_with_the_formats_own_code_on_every_goal(entrants, stages):
    course = course_of(entrants, stages)
    paid = frozenset({(Section.MAIN, 1), (Section.MAIN, 2), (Section.CONSOLATION, 1)})
    aims = (
        Aims(paid, Ladder(up_wins=3, down_wins=0), True, True)
        if "rounds" in stages[0] and len(stages) == 1
        else Aims(paid)
    )
    exact = Playouts(course, FORM, aims).every_way()
    sampled = EventRuns(course, FORM, aims, range(1, entrants + 1), 5000, 1).play()
    near = (
        0.07 if course.stages[0].settings.format.is_swiss else 0.025
    )  # its pairing is only like the real one
    assert exact.keys() == sampled.keys()
    for goal in exact:
        for entry in range(1, entrants + 1):
            assert sampled[goal][entry] == pytest.approx(exact[goal][entry], abs=near), (goal, entry)


@pytest.mark.parametrize("seed", range(len(SMALL) * 2))
def test_odds_sum_to_one_at_every_point_whoever_leaves(seed):
    rng = Random(seed)
    course, ready = next_matches(course_of(rng.randint(13, 40), SMALL[seed // 2][1]))
    for _ in range(rng.randint(0, 3)):
        if ready:
            course, ready = next_matches(
                course.won_by((each, rng.choice(each.players)) for each in ready[: 1 + len(ready) * 2 // 3])
            )
    stage = course.stages[-1]
    gone = rng.sample(stage.entries, seed % 2 * min(3, len(stage.entries) - 1))
    course = course.with_stage(
        replace(stage, withdrawn=tuple(gone), departed=frozenset(gone), disqualified=frozenset(gone[:1]))
    )
    titles = odds(course, FORM, Aims(), seed).chances[goals.TITLE]
    assert sum(titles.values()) == pytest.approx(1)
    assert not any(titles.get(entry) for entry in gone[:1])


def test_a_sample_of_playouts_is_near_the_truth_and_repeats():
    course = course_of(4, SMALL[1][1])
    first, again = (Playouts(course, FORM, Aims()).sample(400, 3)[goals.TITLE] for _ in range(2))
    assert first == again
    assert dict(first) == pytest.approx(dict(titles_by_counting(course.stages, ())), abs=0.07)


def test_a_large_knockout_is_exact_and_each_round_holds_its_number():
    found = odds(course_of(200, [KNOCKOUT]), FORM, Aims(), 1)
    assert found.runs is None
    assert [round(sum(found.chances[Goal("round", 1, n, 8 - n)].values()), 9) for n in (2, 7, 8)] == [
        128,
        4,
        2,
    ]


@pytest.mark.parametrize("stages", [[KNOCKOUT], [{"format": "round_robin"}]])
def test_a_match_under_way_has_its_own_chance(stages):
    course = course_of(2, stages)
    form = replace(FORM, under_way={course.stages[0].fixtures[0].key: 0.9})
    assert odds(course, form, Aims(), 1).chances[goals.TITLE][1] == pytest.approx(0.9)
    assert EventRuns(course, form, Aims(), [1, 2], 5000, 1).play()[goals.TITLE][1] == pytest.approx(
        0.9, abs=0.02
    )


def test_a_score_counts_by_the_table_and_the_ratings_by_what_is_left():
    assert chance_at_score(0.7, 1500, 1500, (2, 4)) == pytest.approx(0.7)
    assert chance_at_score(0.5, 1600, 1500, (5, 5)) == pytest.approx(0.564, abs=0.001)


def test_one_goes_up_and_one_down_but_not_from_the_ends_of_the_league():
    for entrants in (4, 12):
        course = course_of(entrants, [{"format": "round_robin"}])
        middle = odds(course, FORM, Aims(ladder=Ladder(), has_above=True, has_below=True), 1).chances
        assert [sum(middle[goal].values()) for goal in (goals.PROMOTION, goals.RELEGATION)] == pytest.approx(
            [1, 1]
        )
        assert goals.PROMOTION not in odds(course, FORM, Aims(ladder=Ladder(), has_below=True), 1).chances


def test_before_the_draw_equals_have_equal_chances():
    course = Course((), (Settings.from_json(KNOCKOUT),), length)
    form = Form({1: 1900, **dict.fromkeys(range(2, 7), 1500)})
    titles = odds_before_the_draw(course, form, Aims(), range(1, 7), 1).chances[goals.TITLE]
    assert sum(titles.values()) == pytest.approx(1)
    assert titles[1] > 0.4 > titles[2] == titles[6]


def test_a_paid_place_of_an_earlier_stage_is_certain():
    course, ready = next_matches(course_of(18, [{"format": "swiss", "rounds": 1, "advance": 16}, KNOCKOUT]))
    course, _ = next_matches(course.won_by((each, each.players[0]) for each in ready))
    prizes = odds(course, FORM, Aims(frozenset({(Section.MAIN, 17)})), 1).chances[goals.PRIZE]
    assert prizes == dict.fromkeys(set(range(1, 19)) - set(course.stages[1].entries), 1)
