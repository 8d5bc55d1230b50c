"""Real Celery workers as threads of the web process, on an in-memory broker."""

import sys
import threading

from config.celery import make_app
from config.work.connections import refresh_around_tasks
from config.work.lanes import Lane
from config.work.repeat import repeat_in_thread
from config.work.sweeper import SECONDS_BETWEEN_SWEEPS, Sweeper

#: Two for play, so that one long think by Expert holds up no other table.
THREADS = (Lane.PLAY, Lane.PLAY, Lane.ANALYSIS, Lane.CHORES)
#: How often an idle worker looks at its queue, in seconds. Only play is in a hurry.
POLL = {Lane.PLAY: 0.01, Lane.ANALYSIS: 0.25, Lane.CHORES: 0.25}


def start() -> None:
    # A request gives up the interpreter at every query, and by default waits 5 ms to get it back.
    sys.setswitchinterval(0.001)
    refresh_around_tasks()
    for number, lane in enumerate(THREADS):
        app = make_app()
        app.conf.update(CELERY_BROKER_TRANSPORT_OPTIONS={"polling_interval": POLL[lane]})
        worker = app.WorkController(
            hostname=f"{lane}{number}@embedded",
            queues=[lane.value],
            pool="solo",
            concurrency=1,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        threading.Thread(target=worker.start, name=f"{lane} worker", daemon=True).start()
    repeat_in_thread("sweeper", Sweeper().sweep, SECONDS_BETWEEN_SWEEPS)
