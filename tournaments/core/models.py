from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """The form that a browser sent last, and where that led. See `tournaments.core.submissions`."""

    digest = models.CharField(max_length=64, primary_key=True)
    browser = models.CharField(max_length=64, db_index=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    #: Empty while the form is being dealt with.
    location = models.TextField(blank=True)
    #: What the answer set, as its `Set-Cookie` headers: the message to show, and any new session.
    cookies = models.JSONField(default=list)
    #: Said to a repeat, where the first answer cannot be given again.
    notice = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.digest
