"""Deadlines, lateness, patience and the director's hand on the clocks, with the server's time moved."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.brackets.events import Event, refused
from tests.matches.factories import act, reload
from tournaments.brackets.selectors.desk import desk
from tournaments.brackets.services.entries import joining
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import running
from tournaments.brackets.services.lifecycle.advancing import RESULTS_AT_ONCE
from tournaments.brackets.services.scheduling import clocks
from tournaments.core.refusals import Conflict, Invalid
from tournaments.matches.models import Uptime
from tournaments.matches.services import bot_seats, playing, uptime

pytestmark = pytest.mark.django_db

WEEK = timedelta(days=7)


@pytest.fixture(autouse=True)
def wait(time_machine, worker):
    """Lets time pass and the sweeper run. There is no outage unless the test starts a heartbeat."""
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)

    def wait(**span):
        time_machine.shift(timedelta(**span))
        worker.sweep()

    return wait


def sit(event, *players):
    for name in players:
        playing.ready(event.pairing_of(name).match_id, event[name].player)
    return reload(event.pairing_of(players[0]).match)


def final(event):
    return event.pairing("M1-1")


def test_in_a_week_long_round_no_clock_runs_until_both_are_ready_and_the_ruling_fires_once(wait):
    event = Event(2, play="hosted", preset="tournament", round_time=WEEK)
    match = sit(event, "P2")
    wait(days=7, seconds=-1)
    assert (reload(match).status, reload(match).live_state().reserve) == ("waiting", (14 * 60_000,) * 2)
    for _ in range(3):
        wait(seconds=1)
        assert (final(event).winner.name, final(event).walkover) == ("P2", True)
    assert (final(event).results.count(), event.tournament.notes.count()) == (1, 1)
    assert (event.status, event.ratings()) == ("finished", {})


def test_at_the_deadline_two_who_never_came_both_lose(wait):
    event = Event(2, play="hosted", round_time=WEEK)
    wait(days=7)
    assert (event.status, final(event).result.kind) == ("finished", "no_show")


def test_at_the_deadline_the_leader_wins_or_else_whoever_was_kept_waiting(wait):
    event = Event(4, play="hosted", round_time=WEEK)
    sit(event, "P1", "P4")
    clocks.penalise(event.owner, event.pairing("M1-1"), event["P1"].pk, 1)
    level = sit(event, "P2", "P3")
    wait(days=7)
    assert event.pairing("M1-1").winner.name == "P4"
    assert event.pairing("M1-2").winner.name == ("P3", "P2")[level.to_act]
    assert event.pairing("M2-1").deadline == timezone.now() + WEEK


def test_a_deadline_at_a_real_board_only_tells_the_director_once(wait):
    event = Event(2, round_time=timedelta(hours=1))
    wait(hours=1)
    wait(hours=1)
    assert (final(event).status, desk(event.tournament).overdue) == ("ready", [final(event)])
    assert "past its deadline" in event.tournament.notes.get().text


def test_a_paused_match_is_not_ruled_on_but_cannot_stall_once_resumed(wait):
    event = Event(2, play="hosted", round_time=WEEK)
    sit(event, "P1")
    clocks.pause(event.owner, final(event), "A dispute.")
    wait(days=8)
    assert final(event).status == "ready"
    clocks.resume(event.owner, final(event))
    wait(hours=23)
    assert final(event).status == "ready"
    wait(hours=1)
    assert final(event).winner.name == "P1"


def test_time_while_the_service_was_down_is_added_to_the_round(wait, time_machine):
    event = Event(2, play="hosted", round_time=timedelta(hours=1))
    deadline = final(event).deadline
    time_machine.shift(timedelta(minutes=50))
    uptime.beat()
    time_machine.shift(timedelta(minutes=30))
    uptime.beat()
    wait(seconds=0)
    assert (final(event).status, final(event).deadline) == ("ready", deadline + timedelta(minutes=30))
    time_machine.shift(timedelta(minutes=10))
    Uptime.objects.update(seen=timezone.now().timestamp() * 1000)
    wait(seconds=0)
    assert event.status == "finished"


def test_a_round_does_not_end_in_the_first_seconds_of_an_outage(wait, time_machine):
    event = Event(2, play="hosted", round_time=timedelta(hours=1))
    deadline = final(event).deadline
    time_machine.move_to(deadline - timedelta(seconds=1), tick=False)
    uptime.beat()
    for seconds in (2, 10, 288):
        wait(seconds=seconds)
        assert final(event).status == "ready"
    uptime.beat()
    wait(seconds=0)
    assert (final(event).status, final(event).deadline) == ("ready", deadline + timedelta(minutes=5))
    time_machine.shift(timedelta(seconds=2))
    uptime.beat()
    wait(seconds=2)
    assert event.status == "finished"


def test_a_deadline_that_is_set_later_replaces_the_default_patience(wait):
    event = Event(4, play="hosted")
    clocks.set_deadline(event.owner, event.pairing("M1-1"), timezone.now() + WEEK)
    wait(days=6)
    assert [pairing.deadline is not None for pairing in event.open()] == [True, True]
    clocks.set_deadline(event.owner, event.pairing("M1-1"), None, whole_round=False)
    wait(hours=23)
    assert len(event.open()) == 2
    wait(hours=1)
    assert event.status == "finished"
    with refused(Invalid, "in the future"):
        clocks.set_deadline(event.owner, event.pairing("M2-1"), timezone.now())


def test_a_league_with_every_match_open_staggers_its_deadlines():
    event = Event(4, {"format": "round_robin"}, round_time=WEEK)
    assert [(each.deadline - timezone.now()) // WEEK for each in event.open()] == [1, 1, 2, 2, 3, 3]


def test_by_default_no_absent_player_can_stall_a_hosted_event(wait):
    event = Event(4, play="hosted")
    sit(event, "P4")
    walked_away = sit(event, "P2", "P3").to_act
    wait(hours=24, seconds=-1)
    assert len(event.open()) == 2
    wait(seconds=1)
    assert [entry.name for entry in event.pairing("M2-1").entries] == ["P4", ("P3", "P2")[walked_away]]
    wait(hours=24)
    assert (event.status, event.ratings()) == ("finished", {})


def test_lateness_gives_a_point_every_five_minutes_and_the_match_past_half_its_length(wait, nobody_leaves):
    event = Event(2, play="hosted", preset="tournament", lateness=True)
    match = sit(event, "P1")
    for seconds, score in ((299, (0, 0)), (1, (1, 0)), (899, (3, 0))):
        wait(seconds=seconds)
        assert (reload(match).score, event.status) == (score, "running")
    wait(seconds=1)
    assert (final(event).winner.name, final(event).walkover, event.ratings()) == ("P1", True, {})


def test_added_time_delays_a_loss_on_time_which_is_rated(wait):
    event = Event(2, play="hosted", preset="tournament")
    slow = final(event).entries[sit(event, "P1", "P2").to_act]
    clocks.add_time(event.owner, final(event), slow.pk, 60, "A fire alarm.")
    wait(minutes=15, seconds=11)
    assert event.status == "running"
    wait(seconds=1)
    assert (event.status, sorted(final(event).score), len(event.ratings())) == ("finished", [0, 7], 2)
    assert final(event).winner != slow


def test_penalty_points_go_to_the_opponent_and_can_win_the_match(worker):
    event = Event(2, play="hosted")
    match = act(sit(event, "P1", "P2"))
    clocks.penalise(event.owner, final(event), event["P1"].pk, 2, "Left the room.")
    assert reload(match).score == (0, 2)
    clocks.penalise(event.owner, final(event), event["P1"].pk, 1)
    worker.drain()
    assert final(event).winner.name == "P2"
    at_board = Event(2)
    with refused(Conflict, "no match on this site"):
        clocks.pause(at_board.owner, final(at_board))


def test_a_bot_that_keeps_failing_shows_at_the_desk_until_it_moves(wait, worker, monkeypatch):
    event = Event(0, play="hosted", preset="hypergammon", length=1, start=False)
    joining.enter_many(event.owner, event.tournament, [Entrant(bot="easy")] * 2)
    with monkeypatch.context() as broken:
        broken.setattr(bot_seats, "choose_action", lambda *_: 1 / 0)
        event.start()
        for _ in range(3):
            wait(minutes=1)
    assert desk(event.tournament).failed_bots == [final(event)]
    clocks.retry_bot(event.owner, final(event))
    worker.drain()
    assert (desk(event.tournament).failed_bots, event.status) == ([], "finished")


def test_a_break_for_everyone_stops_clocks_lateness_and_deadlines(wait):
    event = Event(4, play="hosted", preset="tournament", lateness=True, round_time=timedelta(hours=1))
    playing_match, absent_match = sit(event, "P1", "P4"), sit(event, "P2")
    deadline = event.pairing("M1-1").deadline
    clocks.pause_all(event.owner, event.tournament)
    with refused(Conflict, "already paused"):
        clocks.pause_all(event.owner, event.tournament)
    wait(hours=2)
    event.advance()
    assert (desk(event.tournament).overdue, event.tournament.notes.count()) == ([], 0)
    clocks.resume_all(event.owner, event.tournament)
    wait(seconds=1)
    assert [each.deadline for each in event.open()] == [deadline + timedelta(hours=2)] * 2
    assert (reload(playing_match).paused, reload(playing_match).status) == (False, "playing")
    assert list(reload(absent_match).score) == [0, 0]
    with refused(Conflict, "Nothing is paused"):
        clocks.resume_all(event.owner, event.tournament)


def test_a_match_that_opens_during_a_break_waits_for_its_end(wait):
    event = Event(3, play="hosted", round_time=timedelta(hours=1))
    clocks.pause_all(event.owner, event.tournament)
    wait(minutes=10)
    event.win("P2")
    assert event.pairing("M2-1").match.paused
    wait(minutes=10)
    clocks.resume_all(event.owner, event.tournament)
    opened = event.pairing("M2-1")
    assert (opened.match.paused, opened.deadline) == (False, timezone.now() + timedelta(hours=1))


def test_bots_play_on_after_a_break_that_began_before_their_match(worker):
    event = Event(0, play="hosted", length=1, start=False)
    joining.enter_many(event.owner, event.tournament, [Entrant(bot="easy")] * 2)
    running.start(event.owner, event.tournament)
    clocks.pause_all(event.owner, event.tournament)
    worker.drain()
    assert (event.status, final(event).match.paused) == ("running", True)
    clocks.resume_all(event.owner, event.tournament)
    worker.drain()
    assert event.status == "finished"


def test_many_deadlines_are_ruled_on_a_few_under_each_hold_of_the_lock(time_machine, wait):
    event = Event(4 * RESULTS_AT_ONCE, {"format": "swiss", "rounds": 1}, play="hosted", round_time=WEEK)
    time_machine.shift(WEEK)
    event.advance()
    assert len(event.open()) == RESULTS_AT_ONCE
    wait(seconds=1)
    assert event.status == "finished"
