"""Clocks, lateness, absence and outages, with a clock that only the test moves."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from engine.rules.actions import Action, Kind
from tests.matches.factories import act, assert_replays, make_match, reload, terms_of
from tests.players.factories import bot, make_player
from tournaments.core.refusals import Conflict
from tournaments.matches import selectors
from tournaments.matches.services import directing, playing, uptime

pytestmark = pytest.mark.django_db
RESERVE = 7 * 120
MINUTE = 60


@pytest.fixture
def wait():
    with time_machine.travel(datetime(2027, 3, 6, 19, tzinfo=UTC), tick=False) as clock:
        yield clock.shift


@pytest.fixture
def match(wait):
    return make_match(terms_of("tournament"))


def clock(match):
    return selectors.describe(reload(match))["clock"]


def outcome(match):
    match = reload(match)
    return match.status, match.winner, match.ending


def stay_up(wait, seconds):
    for _ in range(seconds // 4):
        wait(4)
        uptime.beat()


@pytest.mark.parametrize(("seconds", "cost"), [(3, 0), (12, 0), (25, 13)])
def test_a_move_costs_what_it_takes_past_the_delay_and_banks_nothing(match, wait, seconds, cost):
    wait(seconds)
    assert clock(act(match)) == {
        "delay": 12,
        "delay_left": 12,
        "reserve": [RESERVE - cost, RESERVE],
        "running": 1,
        "paused": False,
    }


def test_one_delay_covers_the_roll_and_the_move(match, wait):
    act(match)
    wait(10)
    act(match, "roll")
    wait(10)
    assert clock(act(match))["reserve"] == [RESERVE, RESERVE - 8]


def test_doubling_hands_over_the_clock(match, wait):
    act(act(match), "double")
    wait(42)
    assert clock(act(match, "take"))["reserve"] == [RESERVE - 30, RESERVE]


@pytest.mark.parametrize(("seconds", "delay_left", "cost"), [(2, 6, 0), (10, 0, 18)])
def test_a_rejected_resignation_does_not_give_back_the_delay(match, wait, seconds, delay_left, cost):
    for _ in range(3):
        wait(seconds)
        act(match, Action(Kind.RESIGN, value=1))
        wait(5)
        act(match, "reject")
    assert (clock(match)["delay_left"], clock(match)["reserve"]) == (delay_left, [RESERVE - cost, RESERVE])
    assert clock(act(match))["delay_left"] == 12
    assert_replays(match)


def test_a_match_from_the_first_release_keeps_the_fresh_delay_that_its_log_was_played_with(match, wait):
    del match.terms["one_delay"]
    match.save(update_fields=["terms"])
    wait(10)
    act(act(match, Action(Kind.RESIGN, value=1)), "reject")
    assert clock(match)["delay_left"] == 12
    assert_replays(match)


def test_an_absent_players_clock_runs_and_nothing_is_forfeited_early(match, wait, worker):
    wait(RESERVE + 11.9)
    worker.sweep()
    assert outcome(match) == ("playing", None, "")
    wait(0.1)
    worker.sweep()
    assert outcome(match) == ("finished", 1, "time")
    assert clock(match)["reserve"] == [0, RESERVE]
    assert_replays(match)


def test_a_move_after_the_flag_is_refused_though_no_worker_has_noticed(match, wait):
    wait(RESERVE + 13)
    with pytest.raises(Conflict, match="clock ran out"):
        act(match)


def test_no_clock_runs_until_both_are_ready(wait, worker, nobody_leaves):
    match = make_match(terms_of("tournament"), ready=False)
    playing.ready(match.pk, match.player0)
    wait(timedelta(days=6))
    worker.sweep()
    playing.ready(match.pk, match.player1)
    assert clock(match)["reserve"] == [RESERVE, RESERVE]
    assert outcome(match)[0] == "playing"


def test_a_resigned_game_leaves_the_match_and_the_reserves_running(match, wait):
    directing.award_points(match.pk, 0, 5)
    act(act(act(act(match), "double"), "take"))
    wait(112)
    match = act(act(match, Action(Kind.RESIGN, value=1)), "accept")
    assert (match.score, match.status) == ((5, 2), "playing")
    assert clock(match)["reserve"] == [RESERVE - 100, RESERVE]


def test_a_pause_stops_the_clock_and_play(match, wait, worker):
    wait(20)
    directing.pause(match.pk)
    wait(3600)
    worker.sweep()
    with pytest.raises(Conflict, match="paused"):
        act(match)
    assert selectors.describe(reload(match), match.player0)["legal_actions"] == ["forfeit"]
    directing.resume(match.pk)
    wait(5)
    assert clock(act(match))["reserve"][0] == RESERVE - 13
    assert_replays(match)


def test_added_time_moves_the_deadline(match):
    assert directing.add_time(match.pk, 0, 90).deadline - match.deadline == timedelta(seconds=90)


def test_a_bot_never_loses_on_time(wait, worker):
    match = make_match(terms_of("tournament"), (bot(), make_player()))
    wait(3600)
    assert directing.enforce_deadline(match.pk).status == "playing"


@pytest.mark.parametrize("first_back", ["web", "worker", "request"])
def test_an_outage_is_given_back_whoever_comes_back_first(match, wait, worker, first_back):
    uptime.beat()
    stay_up(wait, 20)
    wait(7200)
    if first_back == "web":
        uptime.beat()
    if first_back != "request":
        worker.sweep()
        uptime.beat()
    assert clock(match)["reserve"][0] == RESERVE - 8
    assert clock(act(match))["reserve"] == [RESERVE - 8, RESERVE]
    uptime.beat()
    stay_up(wait, 16)
    assert clock(match)["reserve"] == [RESERVE - 8, RESERVE - 4]
    assert_replays(match)


def test_a_short_outage_that_is_known_is_given_back(match, wait, worker):
    wait(RESERVE + 11)
    uptime.beat()
    wait(3)
    uptime.beat(after_outage=True)
    worker.sweep()
    assert (outcome(match)[0], clock(match)["reserve"][0]) == ("playing", 1)


def test_an_outage_that_never_was_is_not_taken_from_the_next(match, wait):
    uptime.beat()
    wait(6)
    act(match)  # as if it had waited for its lock, and so not seen the beats meanwhile
    wait(-3)
    uptime.beat()
    wait(3)
    uptime.beat()
    seat = act(match).to_act
    wait(60)
    uptime.beat()
    assert (clock(match)["delay_left"], clock(match)["reserve"][seat]) == (12, RESERVE)


def test_a_flag_that_falls_as_the_service_goes_down_waits_for_it(match, wait, worker):
    wait(RESERVE + 11)
    uptime.beat()
    wait(2)
    worker.sweep()
    assert outcome(match)[0] == "playing"
    uptime.beat()
    worker.sweep()
    assert outcome(match) == ("finished", 1, "time")


@pytest.fixture
def late(wait, nobody_leaves):
    """Seat 0 is there on time."""
    match = make_match(terms_of("tournament"), kind="event", ready=False, lateness=True)
    playing.ready(match.pk, match.player0)
    return match


@pytest.mark.parametrize(
    ("seconds", "score", "winner"),
    [
        (5 * MINUTE - 1, 0, None),
        (5 * MINUTE, 1, None),
        (20 * MINUTE - 1, 3, None),
        (20 * MINUTE, 4, 0),
        (9999, 4, 0),
    ],
)
def test_the_lateness_ladder(late, wait, worker, seconds, score, winner):
    wait(seconds)
    worker.sweep()
    worker.sweep()
    assert (reload(late).score, reload(late).winner) == ((score, 0), winner)
    assert not reload(late).was_played
    assert_replays(late)


def test_a_latecomer_starts_behind_though_no_worker_has_noticed(late, wait):
    wait(11 * MINUTE)
    match = playing.ready(late.pk, late.player1).match
    assert (match.score, match.status) == ((2, 0), "playing")


def test_nobody_gains_from_the_time_that_both_were_late(wait, worker, nobody_leaves):
    match = make_match(terms_of("tournament"), kind="event", ready=False, lateness=True)
    wait(12 * MINUTE)
    playing.ready(match.pk, match.player1)
    wait(3 * MINUTE)
    worker.sweep()
    assert reload(match).score == (0, 1)


@pytest.mark.parametrize("rule", [{"lateness": True}, {"patience": timedelta(minutes=20)}])
def test_when_both_stay_away_nobody_wins(wait, worker, rule):
    match = make_match(terms_of("tournament"), kind="event", ready=False, **rule)
    wait(20 * MINUTE)
    worker.sweep()
    assert outcome(match) == ("finished", None, "absent")


def test_without_a_clock_an_absent_player_still_cannot_stall_an_event(wait, worker):
    match = make_match(kind="event", patience=timedelta(minutes=30))
    wait(29 * MINUTE)
    act(match)
    wait(29 * MINUTE)
    worker.sweep()
    assert outcome(match)[0] == "playing"
    wait(MINUTE)
    worker.sweep()
    assert outcome(match) == ("finished", 0, "absent")


def test_a_new_limit_on_absence_counts_from_now(wait, worker):
    match = make_match(kind="event", patience=timedelta(minutes=30))
    assert directing.set_patience(match.pk, None).deadline is None
    wait(timedelta(days=3))
    directing.set_patience(match.pk, timedelta(minutes=30))
    worker.sweep()
    assert reload(match).deadline == datetime.now(UTC) + timedelta(minutes=30)
    assert_replays(match)
