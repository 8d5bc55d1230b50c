"""Tells the clocks that players can reach the service. They are credited for every gap in it."""

from django.db import connection

from config.work.connections import fresh_connection
from config.work.repeat import repeat_in_thread
from tournaments.matches.services import uptime

SECONDS_A_BEAT = 2


def start() -> None:
    """The first beat comes before any request or task, so that none sees an outage as time spent."""
    with fresh_connection():
        uptime.beat()
    repeat_in_thread("heartbeat", _beat, SECONDS_A_BEAT)


def _beat() -> None:
    # After PostgreSQL restarts, the pool would find its dead connections one by one, pausing after each.
    if pool := getattr(connection, "pool", None):
        pool.check()
    uptime.beat()
