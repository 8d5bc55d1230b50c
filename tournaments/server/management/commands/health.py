import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from tournaments.server.operations import health


class Command(BaseCommand):
    help = "Print what /healthz would answer, and fail unless all is well."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        report = health.check()
        self.stdout.write(json.dumps(report))
        if report["status"] != "ok":
            raise CommandError(f"Crawford is {report['status']}.")
