from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from tournaments.server.operations import catalogues


class Command(BaseCommand):
    help = (
        "Copy a language's texts into the data folder for editing or, once they are there, put them to use."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("code", help="Such as de, or pt-br.")

    def handle(self, *args: Any, code: str, **options: Any) -> None:
        files, is_new = catalogues.install(code)
        listed = " and ".join(map(str, files))
        if is_new:
            self.stdout.write(f"Edit {listed}, then run this command again.")
        else:
            self.stdout.write(f"Compiled {listed}. Restart Crawford to use them.")
