"""`crawford worker`: a Celery worker for each queue, and the sweeper, each in a process of its own.

The parent only starts them, and starts again any that dies. It has no thread and no connection, so it
can fork safely.
"""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.process import BaseProcess

from celery import current_app as app

from tournaments.server.work.connections import refresh_around_tasks
from tournaments.server.work.queues import WorkQueue
from tournaments.server.work.repeat import repeat
from tournaments.server.work.sweeper import SECONDS_BETWEEN_SWEEPS, Sweeper

log = logging.getLogger(__name__)

SECONDS_TO_FINISH = 8  # less than the 10 that Docker allows before it kills
LOWEST_PRIORITY = 19

Job = Callable[[], object]


def supervise(concurrency: int, analysts: int) -> None:
    """Returns after SIGTERM or Ctrl-C."""
    jobs: dict[str, Job] = {
        "play": partial(_work, WorkQueue.PLAY, "prefork", concurrency),
        "chores": partial(_work, WorkQueue.CHORES, "solo", 1),
        "sweeper": partial(repeat, Sweeper().sweep, SECONDS_BETWEEN_SWEEPS),
        **{f"analysis {number + 1}": _analyse for number in range(analysts)},
    }
    app.loader.import_default_modules()  # before the forks, which then share the memory
    refresh_around_tasks()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    children: dict[str, BaseProcess] = {}
    try:
        while True:
            _start_missing(jobs, children)
            time.sleep(1)
    except KeyboardInterrupt:
        _stop(list(children.values()))


def _start_missing(jobs: dict[str, Job], children: dict[str, BaseProcess]) -> None:
    for name, job in jobs.items():
        if name in children:
            if children[name].is_alive():
                continue
            log.warning("The %s process ended with %s; starting it again", name, children[name].exitcode)
        children[name] = multiprocessing.get_context("fork").Process(target=_run, args=(job, os.getpid()))
        children[name].start()


def _stop(children: list[BaseProcess]) -> None:
    """A task that is cut short is not lost: it stays overdue, and the next sweeper sends it again."""
    for child in children:
        child.terminate()
    deadline = time.monotonic() + SECONDS_TO_FINISH
    for child in children:
        child.join(max(0, deadline - time.monotonic()))
        child.kill()


def _run(job: Job, parent: int) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_follow_parent, args=(parent,), daemon=True).start()
    job()


def _follow_parent(parent: int) -> None:
    """A parent that is killed outright cannot stop its children, so they watch for that."""
    while os.getppid() == parent:
        time.sleep(1)
    os.kill(os.getpid(), signal.SIGTERM)


def _analyse() -> None:
    os.nice(LOWEST_PRIORITY)  # analysis gets only the processor time that play leaves over
    if sys.platform == "linux":  # where even that priority can keep a waking process from its core
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    _work(WorkQueue.ANALYSIS, "solo", 1)


def _work(queue: WorkQueue, pool: str, concurrency: int) -> None:
    app.Worker(
        hostname=f"{queue}{os.getpid()}@{socket.gethostname()}",
        queues=[queue.value],
        pool=pool,
        concurrency=concurrency,
        quiet=True,
        redirect_stdouts=False,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    ).start()
