"""What a web process does before its first request, whichever server runs it."""

import sys

from django.conf import settings

from tournaments.server.operations import schema, storage, troubles
from tournaments.server.web import heartbeat
from tournaments.server.work import embedded


def open_database() -> None:
    if not settings.REDIS_URL:
        storage.claim()
        storage.check_not_emptied()
    with schema.reaching_database():
        storage.check_whole()
    schema.migrate()


def start_heartbeat() -> None:
    with troubles.explained():
        heartbeat.start()


def share_the_interpreter() -> None:
    """A move gives up the interpreter at every query, and by default waits 5 ms to get it back."""
    sys.setswitchinterval(0.0002)


def start_workers() -> None:
    """With a broker, the work is `crawford worker`'s."""
    if not settings.REDIS_URL:
        embedded.start()
