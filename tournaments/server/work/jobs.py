"""What each of a worker's processes does, until it is stopped."""

import os
import socket
import sys
from contextlib import suppress

from celery import current_app as app
from django.conf import settings

from tournaments.server.work.connections import refresh_around_tasks
from tournaments.server.work.queues import WorkQueue
from tournaments.server.work.repeat import repeat
from tournaments.server.work.sweeper import SECONDS_BETWEEN_SWEEPS, Sweeper

LOW_PRIORITY, LOWEST_PRIORITY = 10, 19


def sweep() -> None:
    repeat(Sweeper().sweep, SECONDS_BETWEEN_SWEEPS)


def analyse() -> None:
    if sys.platform != "win32":
        os.nice(LOWEST_PRIORITY)  # analysis gets only the processor time that play leaves over
    if sys.platform == "linux":  # where even that priority can keep a waking process from its core
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    work(WorkQueue.ANALYSIS)


def tell(queue: WorkQueue, pool: str = "solo", concurrency: int = 1) -> None:
    """Moves come before notices. These workers hold locks briefly, so they are not starved outright."""
    if sys.platform != "win32":
        os.nice(LOW_PRIORITY)
    work(queue, pool, concurrency)


def work(queue: WorkQueue, pool: str = "solo", concurrency: int = 1) -> None:
    refresh_around_tasks()
    app.Worker(
        hostname=f"{queue}{os.getpid()}@{socket.gethostname()}",
        queues=[queue.value],
        pool=pool,
        concurrency=concurrency,
        loglevel=settings.LOG_LEVEL,
        quiet=True,
        redirect_stdouts=False,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    ).start()
