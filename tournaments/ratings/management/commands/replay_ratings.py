from typing import Any

from django.core.management.base import BaseCommand

from tournaments.ratings.selectors import standing_results
from tournaments.ratings.services import replay_all


class Command(BaseCommand):
    help = "Work every rating out again from the ledger of results."

    def handle(self, *args: Any, **options: Any) -> None:
        differed = replay_all()
        self.stdout.write(f"Results replayed: {standing_results().count()}. Ratings corrected: {differed}.")
