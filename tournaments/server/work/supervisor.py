"""`crawford worker`: a Celery worker for each queue, and the sweeper, each in a process of its own.

The parent has no thread and no connection, so it can fork safely.
"""

import billiard
from celery import current_app as app

from tournaments.server.processes.parent import Job, keep_running
from tournaments.server.work.queues import OUTBOUND_THREADS, WorkQueue

_JOBS = "tournaments.server.work.jobs"


def supervise(concurrency: int, analysts: int) -> None:
    """Returns after SIGTERM or Ctrl-C."""
    jobs: dict[str, Job] = {
        **_play(concurrency),
        "chores": (f"{_JOBS}.work", WorkQueue.CHORES),
        "notices": (f"{_JOBS}.tell", WorkQueue.NOTICES),
        "outbound": (f"{_JOBS}.tell", WorkQueue.OUTBOUND, "threads", OUTBOUND_THREADS),
        "sweeper": (f"{_JOBS}.sweep",),
        **{f"analysis {number + 1}": (f"{_JOBS}.analyse",) for number in range(analysts)},
    }
    app.loader.import_default_modules()  # before any forks, which then share the memory
    keep_running(jobs, fork=_forks())


def _forks() -> bool:
    """Celery's own choice for this system: Windows cannot fork, and macOS cannot do so safely."""
    return bool(billiard.get_start_method() == "fork")


def _play(concurrency: int) -> dict[str, Job]:
    """Celery's pool, which can end a task that hangs, needs forks. Without them each process is a worker."""
    if _forks():
        return {"play": (f"{_JOBS}.work", WorkQueue.PLAY, "prefork", concurrency)}
    return {f"play {number + 1}": (f"{_JOBS}.work", WorkQueue.PLAY) for number in range(concurrency)}
