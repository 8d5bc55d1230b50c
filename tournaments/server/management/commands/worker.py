import os
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from tournaments.server.operations import schema
from tournaments.server.work.supervisor import supervise


class Command(BaseCommand):
    help = "Run Celery workers and the sweeper for REDIS_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--concurrency",
            type=int,
            default=min(os.cpu_count() or 1, 8),
            help="processes for bot turns, pairings and deadlines (default: one a core, at most 8)",
        )
        parser.add_argument("--analysts", type=int, default=1, help="processes for analysis (default: 1)")

    def handle(self, *args: Any, concurrency: int, analysts: int, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A worker needs REDIS_URL. Without it, `crawford serve` does the work itself.")
        if concurrency < 1 or analysts < 0:
            raise CommandError("--concurrency must be at least 1, and --analysts at least 0.")
        self._say("Waiting for the database to be migrated.")
        schema.wait_until_current()
        self._say(f"Working, with {concurrency} for play and {analysts} for analysis. Stop with Ctrl-C.")
        supervise(concurrency, analysts)

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
