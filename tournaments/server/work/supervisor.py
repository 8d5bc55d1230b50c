"""`crawford worker`: a Celery worker for each queue, and the sweeper, each in a process of its own.

The parent only starts them, and starts again any that dies. It has no thread and no connection, so it
can fork safely.
"""

import logging
import multiprocessing
import signal
import time
from multiprocessing.process import BaseProcess

import billiard
from celery import current_app as app

from tournaments.server.work import child
from tournaments.server.work.queues import WorkQueue

log = logging.getLogger(__name__)

SECONDS_TO_FINISH = 8  # less than the 10 that Docker allows before it kills

#: The name of a function of `jobs`, and its arguments.
Job = tuple[object, ...]


def supervise(concurrency: int, analysts: int) -> None:
    """Returns after SIGTERM or Ctrl-C."""
    jobs: dict[str, Job] = {
        **_play(concurrency),
        "chores": ("work", WorkQueue.CHORES),
        "sweeper": ("sweep",),
        **{f"analysis {number + 1}": ("analyse",) for number in range(analysts)},
    }
    app.loader.import_default_modules()  # before any forks, which then share the memory
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    children: dict[str, BaseProcess] = {}
    try:
        while True:
            _start_missing(jobs, children)
            time.sleep(1)
    except KeyboardInterrupt:
        _stop(list(children.values()))


def _forks() -> bool:
    """Celery's own choice for this system: Windows cannot fork, and macOS cannot do so safely."""
    return bool(billiard.get_start_method() == "fork")


def _play(concurrency: int) -> dict[str, Job]:
    """Celery's pool, which can end a task that hangs, needs forks. Without them each process is a worker."""
    if _forks():
        return {"play": ("work", WorkQueue.PLAY, "prefork", concurrency)}
    return {f"play {number + 1}": ("work", WorkQueue.PLAY) for number in range(concurrency)}


def _start_missing(jobs: dict[str, Job], children: dict[str, BaseProcess]) -> None:
    context = multiprocessing.get_context("fork") if _forks() else multiprocessing.get_context("spawn")
    for name, job in jobs.items():
        if name in children:
            if children[name].is_alive():
                continue
            log.warning("The %s process ended with %s; starting it again", name, children[name].exitcode)
        children[name] = context.Process(target=child.run, args=job)
        children[name].start()


def _stop(children: list[BaseProcess]) -> None:
    """A task that is cut short is not lost: it stays overdue, and the next sweeper sends it again."""
    for process in children:
        process.terminate()
    deadline = time.monotonic() + SECONDS_TO_FINISH
    for process in children:
        process.join(max(0, deadline - time.monotonic()))
        process.kill()
