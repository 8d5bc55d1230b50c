from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from tournaments.server.operations import schema


class Command(createsuperuser.Command):
    """Django's own, but it migrates first: this is often the first command of a new installation."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        schema.migrate()
        super().handle(*args, **options)
