from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import sendtestemail


class Command(sendtestemail.Command):
    """Django's own, but it says what became of the message."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.EMAIL_ENABLED:
            raise CommandError("This site sends no e-mail. Set EMAIL_URL.")
        try:
            super().handle(*args, **options)
        except (OSError, UnicodeError) as error:  # smtplib's errors are among these
            raise CommandError(f"The message was not sent: {error}") from None
        self.stdout.write("The mail server took the message.")
