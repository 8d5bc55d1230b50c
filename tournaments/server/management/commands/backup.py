from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tournaments.server.operations import backup, schema


class Command(BaseCommand):
    help = "Write the whole database to one file, while Crawford runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="such as crawford.jsonl.gz")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with schema.reaching_database():
                rows = backup.write(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {rows:,} rows to {file}.")
