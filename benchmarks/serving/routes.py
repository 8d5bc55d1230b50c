"""What each row of the route table costs on a small database and on a large one."""

import time
from collections.abc import Iterator
from copy import deepcopy
from statistics import median
from typing import Any, NamedTuple

import psycopg
from django.core.management import call_command
from django.db import connection, connections, transaction

from benchmarks.history import MATCHES_A_NIGHT
from benchmarks.serving import archive
from benchmarks.serving.stack import cpu_seconds
from tests.routes.test_roles import ROLES, TABLE, Caller
from tests.routes.world import World

#: Whoever has the longest past, among those whom a route allows.
_ASKERS = ("player", "organiser", "superuser", "stranger", "anonymous")
#: Exporting an account reads its whole past, and closing one takes its name out of all of it.
WHOLE_PASTS = (
    "GET /account/export/",
    "GET /api/v1/me/export/",
    "POST /account/data/",
    "POST /api/v1/me/close/",
)


class Cost(NamedTuple):
    route: str
    small: float
    large: float

    @property
    def ratio(self) -> float:
        return self.large / self.small


class Database:
    """A connection that stays open, with its caches warm, while the other takes its turn."""

    def __init__(self, name: str) -> None:
        self.wrapper: Any = type(connections["default"])(deepcopy(connection.settings_dict) | {"NAME": name})
        with self.wrapper.cursor() as cursor:
            cursor.execute("SET max_parallel_workers_per_gather = 0")  # or its CPU would go uncounted
        self.pid = self.wrapper.connection.info.backend_pid

    def matches(self) -> int:
        with self.wrapper.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM matches_match")
            return int(cursor.fetchone()[0])

    def milliseconds(self, caller: Any, row: Any) -> float:
        """The CPU time of a request here and in PostgreSQL. What it writes is rolled back."""
        connections["default"] = self.wrapper
        path = caller.world.fill(row.path)
        with transaction.atomic():
            before = time.thread_time() + cpu_seconds(self.pid)
            response = caller._send(row, path)
            response.getvalue()
            after = time.thread_time() + cpu_seconds(self.pid)
            transaction.set_rollback(True)
        is_stalled = path == "/healthz" and response.json()["status"] == "stalled"  # no worker runs
        assert response.status_code < 400 or is_stalled, f"{row.method} {path}: {response.status_code}"
        return 1000 * (after - before)


def costs(server_url: str, nights: int, repeats: int, only: str) -> Iterator[Cost]:
    call_command("migrate", verbosity=0)
    world = World()
    callers = {role: Caller(world, role) for role in _ASKERS}
    before = archive.last_ids()
    archive.play_a_night(world.organiser, world.player.player)
    archive.copy_night(before, range(1, nights))
    name = connection.settings_dict["NAME"]
    connection.close()
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE large TEMPLATE {name}")
    small, large = Database(name), Database("large")
    connections["default"] = large.wrapper
    archive.copy_night(before, range(nights, 10 * nights))
    assert large.matches() - small.matches() >= 9 * nights * MATCHES_A_NIGHT, "The copies are missing."
    for row in TABLE:
        statuses = dict(zip(ROLES, row.statuses, strict=True))
        allowed = [callers[role] for role in _ASKERS if statuses[role].startswith(("2", "3"))]
        if allowed and only in row.path and not row.path.endswith("/stream/"):
            route = f"{row.method} {row.path}"
            if route in WHOLE_PASTS:
                yield Cost(route, *(each.milliseconds(allowed[0], row) for each in (small, large)))
                route, allowed = f"{route}, for a newcomer", [callers["stranger"]]
            pairs = [
                [each.milliseconds(allowed[0], row) for each in (small, large)] for _ in range(1 + repeats)
            ]
            yield Cost(route, *map(median, zip(*pairs[1:], strict=True)))  # the first warms up
