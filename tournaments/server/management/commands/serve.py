import os
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from tournaments.server import starting
from tournaments.server.operations import demo
from tournaments.server.web import listening, server, several
from tournaments.server.work.connections import fresh_connection


class Command(BaseCommand):
    help = "Migrate, then serve the site. With no REDIS_URL, also run the workers and the sweeper."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the local network too")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 picks a free one")
        parser.add_argument("--workers", type=int, default=1, help="web processes; more need REDIS_URL")
        parser.add_argument("--demo", action="store_true", help="add an organiser, and a tournament of bots")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError("--workers above 1 needs REDIS_URL, which carries news between them.")
        listener = listening.bind(host, port)
        starting.open_database()
        if workers == 1:
            front = server.load()
            starting.start_heartbeat()
        addresses = listening.addresses(listener)
        lines = [f"Crawford is at {address}" for address in addresses]
        if options["demo"]:
            with fresh_connection():
                lines += demo.set_up(addresses[0])
        lines += [f"Data:      {settings.DATA_DIR}", "Stop with Ctrl-C."]
        if workers == 1:
            starting.start_workers()
            server.run(front, listener, on_ready=lambda: self._say(lines))
        else:
            several.run(listener, workers, on_ready=lambda: self._say(lines))
        # Worker threads may be deep in native code, which an orderly exit would crash or wait for.
        # They hold nothing that matters: unfinished work stays overdue in the database.
        os._exit(0)

    def _say(self, lines: list[str]) -> None:
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
