"""What a web process does before its first request, whichever server runs it."""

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
    with troubles.explained():
        heartbeat.start()


def start_workers() -> None:
    """With a broker, the work is `crawford worker`'s."""
    if not settings.REDIS_URL:
        embedded.start()
