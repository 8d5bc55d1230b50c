"""The faults. Each returns when its cause is over. Here a sleep is the fault's length, not a wait."""

import contextlib
import json
import time
import uuid

import psutil

from tests.journeys.faults.people import DELAY, RESERVE
from tests.support.processes import wait_for
from tournaments.server.work.queues import WorkQueue

_COPY = "copy-"


def kill_worker(cluster, rng):
    """SIGKILL a worker with all its processes."""
    _kill(_one_that_is_up(cluster, cluster.site.workers, rng)).launch()


def kill_worker_child(cluster, rng):
    """SIGKILL one process inside a worker, as the kernel does when memory runs out."""
    worker = _one_that_is_up(cluster, cluster.site.workers, rng)
    with contextlib.suppress(psutil.NoSuchProcess):
        rng.choice(wait_for(lambda: worker.family()[1:], "the worker's processes")).kill()


def kill_web(cluster, rng):
    """SIGKILL one web process, which its parent replaces."""
    web = _one_that_is_up(cluster, cluster.site.webs, rng)
    with contextlib.suppress(psutil.NoSuchProcess):
        rng.choice(wait_for(web.servers, "the web processes")).kill()


def kill_every_web(cluster, rng):
    """SIGKILL both web processes and their parent, for longer than a full clock lasts. Workers go on."""
    for web in cluster.site.webs:
        web.kill()
    time.sleep(DELAY + RESERVE + rng.uniform(0.5, 1.5))
    for web in cluster.site.webs:
        web.launch()
    _one_that_is_up(cluster, cluster.site.webs, rng)


def restart_redis(cluster, rng):
    """SIGKILL Redis, which comes back empty."""
    cluster.redis.kill()
    time.sleep(rng.uniform(0, 2))
    cluster.redis.start()


def flush_redis(cluster, rng):
    """FLUSHALL again and again for a second, since the queue is empty at most instants."""
    until = time.monotonic() + 1
    while time.monotonic() < until:
        cluster.redis.flush()
        time.sleep(0.005)


def freeze_redis(cluster, rng):
    """SIGSTOP Redis for longer than its clients wait, so that it accepts connections and never answers."""
    cluster.redis.freeze()
    time.sleep(rng.uniform(1.5, 4))
    cluster.redis.thaw()


def restart_postgres(cluster, rng):
    """A fast shutdown, which cuts off every transaction under way."""
    cluster.postgres.stop()
    time.sleep(rng.uniform(0, 2))
    cluster.postgres.start()


def kill_postgres(cluster, rng):
    """SIGKILL PostgreSQL, which then recovers from its log."""
    cluster.postgres.kill()
    time.sleep(rng.uniform(0, 2))
    cluster.postgres.start()


def deliver_twice(cluster, rng):
    """Copy each task as it is sent, until a match's end has been among them. Then send them all again."""
    client, sent = cluster.redis.client, []
    with client.monitor() as monitor:

        def copy_next():
            command, *rest = monitor.next_command()["command"].split(" ", 2)
            if command != "LPUSH" or rest[0] not in set(WorkQueue) or _COPY in rest[1]:
                return False
            sent.append((rest[0], json.loads(rest[1])))
            _send_copy(client, *sent[-1])
            return sent[-1][1]["headers"]["task"] == "brackets.match_finished"

        wait_for(copy_next, "a match to end", interval=0)
    for queue, message in rng.sample(sent, len(sent)):
        _send_copy(client, queue, message)


#: How many of each there are in 100. The slow ones are few, so that the run stays short.
SHARES = {
    kill_worker: 14,
    kill_worker_child: 10,
    kill_web: 14,
    kill_every_web: 3,
    restart_redis: 12,
    flush_redis: 14,
    freeze_redis: 10,
    restart_postgres: 8,
    kill_postgres: 7,
    deliver_twice: 8,
}


def schedule(count, rng):
    """Every kind once, then more by their shares, in a seeded order."""
    further = [kind for kind, share in SHARES.items() for _ in range(share - 1)]
    rng.shuffle(further)
    chosen = [*SHARES, *further * (count // len(further) + 1)][:count]
    return rng.sample(chosen, len(chosen))


def _one_that_is_up(cluster, processes, rng):
    first = rng.randrange(len(processes))

    def find():
        cluster.revive()
        return next((each for each in processes[first:] + processes[:first] if each.is_ready()), None)

    return wait_for(find, "a process to start", timeout=180)


def _kill(process):
    process.kill()
    return process


def _send_copy(client, queue, message):
    properties = message["properties"] | {"delivery_tag": f"{_COPY}{uuid.uuid4()}"}
    client.lpush(queue, json.dumps(message | {"properties": properties}))
