"""Bots take their turns as tasks, on the write path that players use."""

import pytest
import time_machine
from django.utils import timezone

from tests.matches.factories import assert_replays, make_match, reload, terms_of
from tests.players.factories import bot, make_player
from tournaments.matches.services import bot_seats, directing

pytestmark = pytest.mark.django_db


@pytest.fixture
def match():
    """The bot is to play, and then its opponent may double."""
    return make_match(players=(bot(), make_player()))


def test_two_bots_finish_a_match_and_the_layers_above_hear_once(worker, settings):
    match = make_match(terms_of("hypergammon"), (bot(), bot()))
    ran = worker.drain()
    assert reload(match).score[reload(match).winner] == 3
    assert ran.count(settings.MATCH_FINISHED_TASKS[0]) == 1
    assert_replays(match)


def test_a_task_that_is_delivered_twice_moves_once(match):
    for _ in range(2):
        bot_seats.take_turn(match.pk, match.seq)
    assert (reload(match).seq, reload(match).to_act) == (match.seq + 1, 1)


def test_a_bot_that_is_overtaken_while_it_thinks_changes_nothing(match, monkeypatch):
    think = bot_seats.choose_action
    monkeypatch.setattr(bot_seats, "choose_action", lambda *args: directing.pause(match.pk) and think(*args))
    bot_seats.take_turn(match.pk, match.seq)
    assert (reload(match).to_act, reload(match).bot_failures) == (0, 0)


def test_the_sweeper_finds_a_turn_that_the_broker_lost(match, worker):
    worker.lose_all()
    worker.sweep()
    assert reload(match).to_act == 1


def test_a_paced_bot_waits(worker):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        match = make_match(players=(bot(), make_player()), pace=2)
        worker.sweep()
        assert reload(match).to_act == 0
        clock.shift(2)
        worker.sweep()
        assert reload(match).to_act == 1


def test_a_bot_that_fails_is_retried_then_reported_and_never_guesses(match, worker, monkeypatch):
    with time_machine.travel(timezone.now(), tick=False) as clock, monkeypatch.context() as patch:
        patch.setattr(bot_seats, "choose_action", lambda *args: 1 / 0)
        reports = []
        for _ in range(3):
            clock.shift(10)
            worker.sweep()
            reports.append(bool(reload(match).bot_error))
    assert (reports, reload(match).seq) == ([False, False, True], match.seq)
    directing.retry_bot(match.pk)
    worker.drain()
    assert (reload(match).to_act, reload(match).bot_error) == (1, "")
