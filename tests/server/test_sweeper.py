from datetime import timedelta

import pytest
from django.utils import timezone

from tests.players.factories import api_as, make_user
from tournaments.core import queue
from tournaments.core.queue import Due
from tournaments.server.work import sweeper
from tournaments.server.work.queues import WorkQueue, queue_of
from tournaments.server.work.sweeper import Sweeper


@pytest.fixture
def sweeps(monkeypatch, time_machine, worker):
    """Sweeps once a second over the given work, and returns the seconds at which anything was sent."""

    def run(task, seconds, done_at=()):
        time_machine.move_to(timezone.now(), tick=False)
        due, sent, machine = Due(task, (1,), timezone.now()), [], Sweeper()
        for second in range(seconds):
            monkeypatch.setattr(sweeper, "all_overdue", lambda now, s=second: [] if s in done_at else [due])
            machine.sweep()
            sent += [second] * len(worker.queued)
            worker.lose_all()
            time_machine.shift(timedelta(seconds=1))
        return sent

    return run


def test_work_that_stays_undone_is_sent_ever_less_often(sweeps):
    assert sweeps("matches.bot_turn", 95) == [1, 3, 7, 15, 31, 61, 91]


def test_work_that_comes_due_again_starts_afresh(sweeps):
    assert sweeps("brackets.advance", 12, done_at=[8]) == [1, 3, 7, 9, 11]


def test_analysis_is_sent_again_only_when_its_queue_is_empty(sweeps, monkeypatch):
    monkeypatch.setattr(queue, "backlog", lambda name: 3)
    assert sweeps("analysis.analyse_match", 20) == []
    monkeypatch.setattr(queue, "backlog", lambda name: 0)
    assert sweeps("analysis.analyse_match", 17) == [15]


def test_with_no_broker_the_sweeper_plays_the_bot_itself(db, monkeypatch, time_machine, worker):
    anna = api_as(make_user("anna"))
    match = anna.post("/api/v1/matches/", {"preset": "no-cube", "opponent": "bot-easy"}).json()
    address = f"/api/v1/matches/{match['id']}/"
    match = anna.post(f"{address}actions/", {"seq": match["seq"], "action": "ready"}).json()
    while match["to_act"] == 0:
        move = {"seq": match["seq"], "action": "move", "play": match["legal_plays"][0]["play"]}
        match = anna.post(f"{address}actions/", move).json()
    monkeypatch.setattr(queue, "send", lambda task, args: False)
    time_machine.move_to(timezone.now() + timedelta(seconds=2))
    Sweeper().sweep()
    assert anna.get(address).json()["seq"] > match["seq"]


def test_slow_work_has_lanes_of_its_own():
    assert queue_of("analysis.analyse_match") is WorkQueue.ANALYSIS
    assert queue_of("players.send_letter") is WorkQueue.CHORES
    assert queue_of("matches.bot_turn") is queue_of("brackets.advance") is WorkQueue.PLAY
