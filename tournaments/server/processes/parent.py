"""Starts a process for each job, and starts again any that dies."""

import logging
import multiprocessing
import signal
import time
from collections.abc import Callable, Mapping
from multiprocessing.process import BaseProcess

from tournaments.server.processes import child

log = logging.getLogger(__name__)

SECONDS_TO_FINISH = 8  # less than the 10 that Docker allows before it kills

#: A function's dotted path, and its arguments.
Job = tuple[object, ...]


def keep_running(
    jobs: Mapping[str, Job], *, fork: bool, on_death: Callable[[int | None], None] = lambda pid: None
) -> None:
    """Returns after SIGTERM or Ctrl-C."""
    context = multiprocessing.get_context("fork") if fork else multiprocessing.get_context("spawn")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    children: dict[str, BaseProcess] = {}
    try:
        while True:
            for name, job in jobs.items():
                if last := children.get(name):
                    if last.is_alive():
                        continue
                    log.warning("The %s process ended with %s; starting it again", name, last.exitcode)
                    on_death(last.pid)
                process = context.Process(target=child.run, args=job)
                process.start()
                children[name] = process
            time.sleep(1)
    except KeyboardInterrupt:
        _stop(list(children.values()))


def _stop(children: list[BaseProcess]) -> None:
    """A task that is cut short is not lost: it stays overdue, and the next sweeper sends it again."""
    for process in children:
        process.terminate()
    deadline = time.monotonic() + SECONDS_TO_FINISH
    for process in children:
        process.join(max(0, deadline - time.monotonic()))
        process.kill()
