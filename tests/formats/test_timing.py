"""The finish forecast."""

import numpy as np
import pytest

from tests.formats.test_odds import KNOCKOUT, SMALL, course_of
from tournaments.formats.playing_on import next_matches
from tournaments.formats.timing.finish import Going, Room, finish
from tournaments.formats.timing.pace import Pace, Timed, usual_minutes


def likely(course, room):
    return finish(course, room, 1).range[1]


def test_one_match_takes_its_usual_time():
    early, middle, late = finish(course_of(2, [KNOCKOUT]), Room(7), 1).range
    assert middle == pytest.approx(usual_minutes(9, 7), rel=0.08)
    assert late / early == pytest.approx(3.6, rel=0.15)  # exp(2 × 1.28 × hypot(0.45, 0.22))


@pytest.mark.parametrize(("entrants", "stages"), SMALL)
def test_fewer_tables_take_longer_and_shorter_rounds_save_time(entrants, stages):
    course = course_of(2 * entrants, stages)
    found = finish(course, Room(7), 1, cuts=[2])
    assert likely(course, Room(7, tables=1)) > 1.3 * found.range[1]
    assert np.median(found.shortened[2]) < 0.9 * found.range[1]


def test_one_table_plays_every_match_in_turn():
    course = course_of(6, [{"format": "round_robin"}])
    mean = np.exp(0.45**2 / 2)
    assert likely(course, Room(7, tables=1)) == pytest.approx(mean * (12 * 5 + 3 * 9) * 7, rel=0.06)


def test_the_pace_is_learnt_and_matches_that_go_on_count():
    def pace(*seen):
        return Pace(7, *seen).at(np.array([0.5]))[0]

    assert pace() == pytest.approx(7, rel=0.02)
    assert pace([Timed(5, 5 * 11)] * 40) == pytest.approx(11, rel=0.05)
    assert pace([Timed(5, 5 * 7)] * 10 + [Timed(5, 0.01)]) == pytest.approx(7, rel=0.03)
    assert pace([Timed(5, 0.2)] * 6) < 0.1
    assert pace([Timed(5, 28)] * 4, [Timed(5, 30)] * 12) > 1.2 * pace([Timed(5, 28)] * 4)


def test_the_match_that_is_a_round_behind_holds_the_evening_up():
    course = course_of(8, [KNOCKOUT])
    from_here = {each.fixture.key: each for each in next_matches(course)[1]}
    course = course.won_by((from_here[key], from_here[key].players[0]) for key in ("M1-1", "M1-2", "M1-3"))
    key, share = finish(course, Room(7, going={"M2-1": Going(5, 20), "M1-4": Going(5, 45)}), 1).hold_up
    assert key == "M1-4"
    assert share > 0.8
