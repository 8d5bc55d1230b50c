"""Hands work to Celery. The queue only lowers latency: the sweeper finds whatever it loses."""

from datetime import datetime
from typing import Any, NamedTuple

from celery import current_app
from django.db import transaction

from tournaments.core.breaker import Breaker

Argument = str | int | None

_broker = Breaker("The task broker")


class Due(NamedTuple):
    """Work that the database shows to be due and not done: a task, its arguments, and since when."""

    task: str
    args: tuple[Argument, ...]
    since: datetime


def enqueue(task_name: str, *args: Argument) -> None:
    """Send a task once the current transaction commits. Never raises, and never blocks for long."""
    transaction.on_commit(lambda: send(task_name, args), robust=True)


def send(task_name: str, args: tuple[Argument, ...]) -> bool:
    """Send a task now, and say whether the broker took it."""
    return _broker.attempt(lambda: current_app.send_task(task_name, args, ignore_result=True))


def backlog(queue_name: str) -> int:
    """How many tasks wait in a queue; 0 when the broker cannot say."""
    counts = []

    def ask() -> None:
        with current_app.connection_for_write() as connection:
            channel: Any = connection.default_channel
            counts.append(channel.queue_declare(queue_name).message_count)

    return counts[0] if _broker.attempt(ask) else 0
