"""Tells the clocks that players can reach the service. They are credited for every gap in it."""

from datetime import datetime

from django.db import connection

from tournaments.matches.services import uptime
from tournaments.server.work.connections import fresh_connection
from tournaments.server.work.repeat import repeat_in_thread

SECONDS_A_BEAT = 2


class Heart:
    """A restart can be quicker than the silence that counts as an outage, so it is reported as one."""

    def __init__(self) -> None:
        self._has_beaten = False
        self._database_started: datetime | None = None

    def beat(self) -> None:
        # After PostgreSQL restarts, the pool would find its dead connections one by one, pausing after each.
        if pool := getattr(connection, "pool", None):
            pool.check()
        started = _database_started()  # any wait for a connection is over before the beat reads the time
        uptime.beat(after_outage=not self._has_beaten or started != self._database_started)
        self._has_beaten, self._database_started = True, started


def start() -> None:
    """The first beat comes before any request or task, so that none sees an outage as time spent."""
    heart = Heart()
    with fresh_connection():
        heart.beat()
    repeat_in_thread("heartbeat", heart.beat, SECONDS_A_BEAT)


def _database_started() -> datetime | None:
    if connection.vendor != "postgresql":
        return None
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_postmaster_start_time()")
        started: datetime = cursor.fetchone()[0]
    return started
