import pytest
from django.db import transaction

from tournaments.core import live, queue
from tournaments.core.breaker import Breaker


def test_only_committed_work_and_news_leave(transactional_db, worker):
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        queue.enqueue("matches.lost", 1)
        live.publish("match:1", {"type": "lost"})
        raise ZeroDivisionError
    with transaction.atomic():
        queue.enqueue("matches.kept", 2)
        live.publish("match:2", {"type": "changed"})
    assert worker.queued == [("matches.kept", (2,))]
    assert worker.published == [("match:2", {"type": "changed"})]


def test_a_dead_service_is_tried_once_and_then_rested():
    calls = []

    def fail():
        calls.append(1)
        raise ConnectionError

    breaker = Breaker("Redis", rest=3600)
    assert [breaker.attempt(fail) for _ in range(3)] == [False] * 3
    assert len(calls) == 1


def test_a_service_is_used_again_after_the_rest():
    breaker = Breaker("Redis", rest=0)
    assert not breaker.attempt(lambda: 1 / 0)
    assert breaker.attempt(lambda: None)
