"""A task's last argument may be the oldest row that is due. It tells the sweeper new work from a repeat."""

import time
from collections.abc import Callable

from celery import shared_task
from django.utils import timezone

from tournaments.core import queue
from tournaments.notifications.services import (
    broadcasting,
    forgetting,
    mailing,
    nudging,
    pushing,
    reminders,
    telling,
    webhook_calls,
)

#: Seconds between turns. On SQLite a move that waits for the write lock gets it only in such a gap.
BREATH = 0.04


@shared_task(name="notices.tell")
def tell(*_oldest: int) -> None:
    _in_turns("notices.tell", telling.tell)


@shared_task(name="notices.broadcast")
def broadcast(*_oldest: int) -> None:
    _in_turns("notices.broadcast", broadcasting.go_on)


@shared_task(name="notices.remind")
def remind(*_oldest: int) -> None:
    _in_turns("notices.remind", reminders.send_due)


@shared_task(name="notices.mail")
def mail(*_oldest: int) -> None:
    _in_turns("notices.mail", mailing.mail_due)


@shared_task(name="notices.nudge")
def nudge(match_id: int) -> None:
    nudging.nudge(match_id)


@shared_task(name="notices.tidy")
def tidy() -> None:
    forgetting.tidy(timezone.now())


@shared_task(name="outbound.webhook")
def webhook(webhook_id: int, *_oldest: int) -> None:
    if webhook_calls.send_due(webhook_id):
        queue.enqueue("outbound.webhook", webhook_id)


@shared_task(name="outbound.push")
def push(device_id: int, *_oldest: int) -> None:
    pushing.send_due(device_id)


def _in_turns(task: str, turn: Callable[[], bool]) -> None:
    """What is left goes to the back of the queue, so that a long job holds up no short one."""
    if turn():
        time.sleep(BREATH)
        queue.enqueue(task)
