import os
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from tournaments.server import starting
from tournaments.server.operations import demo
from tournaments.server.web import listening, server
from tournaments.server.work.connections import fresh_connection


class Command(BaseCommand):
    help = "Migrate, then serve the site. With no REDIS_URL, also run the workers and the sweeper."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the local network too")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 picks a free one")
        parser.add_argument("--demo", action="store_true", help="add an organiser, and a tournament of bots")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        listener = listening.bind(host, port)
        starting.open_database()
        addresses = listening.addresses(listener)
        lines = [f"Crawford is at {address}" for address in addresses]
        if options["demo"]:
            with fresh_connection():
                lines += demo.set_up(addresses[0])
        starting.start_workers()
        server.run(
            listener,
            on_ready=lambda: self._say([*lines, f"Data:      {settings.DATA_DIR}", "Stop with Ctrl-C."]),
        )
        # Worker threads may be deep in native code, which an orderly exit would crash or wait for.
        # They hold nothing that matters: unfinished work stays overdue in the database.
        os._exit(0)

    def _say(self, lines: list[str]) -> None:
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
