"""Finds work that is due and not done, and sees that it gets done, whatever became of its message."""

import logging
from datetime import datetime, timedelta
from typing import NamedTuple

from celery import current_app as app
from django.utils import timezone

from tournaments.core import queue
from tournaments.core.queue import Argument, Due
from tournaments.server.work.overdue import all_overdue
from tournaments.server.work.queues import WorkQueue, queue_of

log = logging.getLogger(__name__)

SECONDS_BETWEEN_SWEEPS = 1.0
#: Younger work is most likely in a worker's hands, and a second copy would only repeat the thinking.
GRACE = {
    WorkQueue.PLAY: timedelta(seconds=1),
    WorkQueue.ANALYSIS: timedelta(seconds=15),
    WorkQueue.CHORES: timedelta(0),
    WorkQueue.NOTICES: timedelta(0),
    WorkQueue.OUTBOUND: timedelta(0),
}
FIRST_PAUSE = timedelta(seconds=2)
LONGEST_PAUSE = timedelta(seconds=30)
#: With no broker the sweeper does the work itself, for this long before it looks again.
TURN_AT_WORK = timedelta(seconds=5)


Work = tuple[str, tuple[Argument, ...]]


class Sent(NamedTuple):
    at: datetime
    pause: timedelta


class Sweeper:
    """Waits twice as long before each further copy, so that it cannot swamp workers that are behind."""

    def __init__(self) -> None:
        self._sent: dict[Work, Sent] = {}

    def sweep(self) -> None:
        now = timezone.now()
        overdue = all_overdue(now)
        self._sent = {work: self._sent[work] for work in map(_work, overdue) if work in self._sent}
        ripe = [due for due in overdue if self._is_ripe(due, now)]
        # Analysis may be hours behind and still be well. What it has lost can wait until it runs dry.
        if any(queue_of(due.task) is WorkQueue.ANALYSIS for due in ripe) and queue.backlog(
            WorkQueue.ANALYSIS
        ):
            ripe = [due for due in ripe if queue_of(due.task) is not WorkQueue.ANALYSIS]
        for due in ripe:
            if queue.send(due.task, due.args):
                self._note(due, now)
            elif queue_of(due.task) is WorkQueue.PLAY and timezone.now() - now < TURN_AT_WORK:
                self._note(due, now)
                _run_here(due)

    def _is_ripe(self, due: Due, now: datetime) -> bool:
        """A time that lies ahead was read before the system clock was set back."""
        if sent := self._sent.get(_work(due)):
            return abs(now - sent.at) >= sent.pause
        return abs(now - due.since) >= GRACE[queue_of(due.task)]

    def _note(self, due: Due, now: datetime) -> None:
        last = self._sent.get(_work(due))
        self._sent[_work(due)] = Sent(now, min(last.pause * 2, LONGEST_PAUSE) if last else FIRST_PAUSE)


def _work(due: Due) -> Work:
    return due.task, due.args


def _run_here(due: Due) -> None:
    app.loader.import_default_modules()
    try:
        app.tasks[due.task](*due.args)
    except Exception:
        log.exception("%s%r failed", due.task, due.args)
