"""Real Celery workers as threads of the web process, on an in-memory broker."""

import threading

from tournaments.server.work.celery_app import make_app
from tournaments.server.work.connections import refresh_around_tasks
from tournaments.server.work.queues import OUTBOUND_THREADS, WorkQueue
from tournaments.server.work.repeat import repeat_in_thread
from tournaments.server.work.sweeper import SECONDS_BETWEEN_SWEEPS, Sweeper

#: Two for play, so that one long think by Expert holds up no other table.
THREADS = (WorkQueue.PLAY, *WorkQueue)
#: How often an idle worker looks at its queue, in seconds. Only play is in a hurry.
POLL = dict.fromkeys(WorkQueue, 0.25) | {WorkQueue.PLAY: 0.01}


def start() -> None:
    refresh_around_tasks()
    for number, queue in enumerate(THREADS):
        app = make_app()
        app.conf.update(CELERY_BROKER_TRANSPORT_OPTIONS={"polling_interval": POLL[queue]})
        worker = app.WorkController(
            hostname=f"{queue}{number}@embedded",
            queues=[queue.value],
            pool="threads" if queue is WorkQueue.OUTBOUND else "solo",
            concurrency=OUTBOUND_THREADS if queue is WorkQueue.OUTBOUND else 1,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        threading.Thread(target=worker.start, name=f"{queue} worker", daemon=True).start()
    repeat_in_thread("sweeper", Sweeper().sweep, SECONDS_BETWEEN_SWEEPS)
