"""Time that a request spends waiting in the server is not taken from a clock."""

from contextlib import contextmanager
from datetime import UTC, datetime
from unittest import mock

import pytest
import time_machine
from django.utils import timezone
from rest_framework.test import APIClient

from tests.matches.factories import act, assert_replays, make_match, reload, terms_of
from tournaments.core.arrival import ARRIVAL
from tournaments.core.refusals import Conflict
from tournaments.matches import selectors
from tournaments.matches.overdue import overdue
from tournaments.matches.services import uptime, waits

pytestmark = pytest.mark.django_db
DELAY, RESERVE = 12, 7 * 120


@pytest.fixture
def wait():
    with time_machine.travel(datetime(2027, 3, 6, 19, tzinfo=UTC), tick=False) as clock:
        yield clock.shift


@pytest.fixture
def match(wait):
    return make_match(terms_of("tournament"))


@contextmanager
def having_waited(seconds):
    token = ARRIVAL.set(mock.Mock(waited=int(1000 * seconds)))
    try:
        yield
    finally:
        ARRIVAL.reset(token)


def fetch(match, seat, path="matches/{}/"):
    client = APIClient()
    client.force_authenticate(match.players[seat].user)
    return client.get("/api/v1/" + path.format(match.pk)).json()


def clock(match):
    return selectors.describe(reload(match))["clock"]


@pytest.mark.parametrize(("waited", "cost"), [(0.1, 48), (0.5, 47.5), (44, 4), (300, 0)])
def test_a_move_is_timed_by_its_arrival_and_the_opponent_starts_afresh(match, wait, waited, cost):
    wait(60)
    with having_waited(waited):
        act(match)
    assert (clock(match)["reserve"], clock(match)["delay_left"]) == ([RESERVE - cost, RESERVE], DELAY)
    assert_replays(match)


@pytest.mark.parametrize("waited", [0.05, 30])
def test_a_move_that_arrived_before_the_flag_stands_and_one_after_it_does_not(match, wait, waited):
    wait(DELAY + RESERVE + waited - 0.01)
    with having_waited(waited - 0.02), pytest.raises(Conflict, match="clock ran out"):
        act(match)
    with having_waited(waited):
        assert act(match).status == "playing"


@pytest.mark.parametrize("path", ["matches/{}/", "matches/{}/steps/", "me/matches/"])
def test_the_longest_fetch_is_given_back_once_and_changes_no_seq(match, wait, path):
    wait(60)
    for seconds in (10, 30, 30, 20):
        with having_waited(seconds):
            fetch(match, 0, path)
    assert (reload(match).seq, clock(match)["reserve"][0]) == (match.seq, RESERVE - 18)
    with having_waited(5):
        act(match)
    wait(20)
    assert clock(match)["reserve"] == [RESERVE - 13, RESERVE - 8]
    assert_replays(match)


def test_the_other_seats_wait_gives_nothing(match, wait):
    wait(60)
    with having_waited(30):
        assert fetch(match, 1)["clock"]["reserve"][0] == RESERVE - 48


def test_a_match_with_no_clock_logs_no_wait(wait):
    match = make_match()
    wait(60)
    with having_waited(30):
        act(match)
    assert not selectors.log(match.pk).filter(data__type="outage")


def test_the_sweeper_leaves_a_flag_alone_only_while_an_action_waits(match, wait):
    other = make_match(terms_of("tournament"))
    wait(DELAY + RESERVE + 1)
    uptime.beat()
    waits.hold_flags({match.pk})
    assert [due.args for due in overdue(timezone.now())] == [(other.pk,)]
    wait(2)
    assert (match.pk,) in [due.args for due in overdue(timezone.now())]
