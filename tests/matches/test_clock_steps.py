"""The system clock steps back an hour: nobody gains or loses time, and the heartbeat goes on."""

from datetime import UTC, datetime

import pytest
import time_machine
from django.utils import timezone

from tests.matches.factories import act, assert_replays, make_match, reload, terms_of
from tests.matches.test_clocks import RESERVE, clock, outcome, stay_up
from tests.players.factories import bot, make_player
from tournaments.matches.hosting.instants import to_ms
from tournaments.matches.models import Uptime
from tournaments.matches.overdue import overdue
from tournaments.matches.services import playing, presence, uptime
from tournaments.server.work.sweeper import Sweeper

pytestmark = pytest.mark.django_db
HOUR = 3600


@pytest.fixture
def wait():
    with time_machine.travel(datetime(2027, 3, 6, 19, tzinfo=UTC), tick=False) as system_clock:
        uptime.beat()
        yield system_clock.shift


@pytest.fixture
def match(wait):
    """Seat 0 has spent 20 seconds of its reserve when the clock steps."""
    match = make_match(terms_of("tournament"))
    stay_up(wait, 32)
    wait(-HOUR)
    return match


@pytest.mark.parametrize("first", ["beat", "sweep", "move"])
def test_case_35_nobody_gains_or_loses_time_whoever_notices_first(match, wait, worker, first):
    assert clock(match)["reserve"] == [RESERVE - 20, RESERVE]
    if first != "move":
        uptime.beat()
    if first == "sweep":
        worker.sweep()
    act(match)
    uptime.beat()
    stay_up(wait, 20)
    assert clock(match)["reserve"] == [RESERVE - 20, RESERVE - 8]
    assert_replays(reload(match))


def test_the_heartbeat_goes_on_and_a_later_outage_is_given_back(match, wait):
    uptime.beat()
    stay_up(wait, 8)
    assert Uptime.objects.get().seen == to_ms(timezone.now())
    wait(600)
    uptime.beat()
    assert uptime.total_downtime(to_ms(timezone.now())) == 600_000
    assert clock(act(match))["reserve"] == [RESERVE - 28, RESERVE]


def test_a_flag_falls_when_it_would_have(match, wait, worker):
    uptime.beat()
    worker.sweep()
    assert list(overdue(timezone.now())) == []
    stay_up(wait, RESERVE - 24)
    worker.sweep()
    assert outcome(match) == ("playing", None, "")
    stay_up(wait, 4)
    worker.sweep()
    assert outcome(match) == ("finished", 1, "time")


def test_a_match_made_after_the_step_owes_it_nothing(match, wait):
    uptime.beat()
    later = make_match(terms_of("tournament"))
    stay_up(wait, 20)
    assert clock(later)["reserve"] == [RESERVE - 8, RESERVE]


def test_a_bot_whose_turn_came_before_the_step_does_not_wait_an_hour(wait, worker):
    match = act(make_match(players=(make_player(), bot())))
    assert match.bot_due
    wait(-HOUR)
    uptime.beat()
    worker.sweep()
    assert reload(match).to_act == 0


def test_ready_does_not_hold_an_hour_longer(wait, worker):
    match = make_match(ready=False)
    playing.ready(match.pk, match.player0)
    wait(-HOUR)
    uptime.beat()
    worker.sweep()
    assert reload(match).ready_until <= timezone.now() + presence.HOLDS_FOR


def test_the_sweeper_sends_lost_work_again(match, wait, worker):
    uptime.beat()
    sweeper = Sweeper()
    for _ in range(2):
        worker.lose_all()
        sweeper.sweep()
        assert ("matches.enforce_deadline", (match.pk,)) in worker.queued
        wait(-HOUR)


def test_a_machine_a_little_behind_the_others_is_no_step(wait):
    wait(-2)
    uptime.beat()
    assert Uptime.objects.values_list("down", "set_back").get() == (0, 0)
