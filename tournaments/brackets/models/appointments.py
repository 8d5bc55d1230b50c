from datetime import datetime

from django.conf import settings
from django.db import models
from django.utils import timezone

from tournaments.brackets.models.entries import Entry
from tournaments.brackets.models.pairings import Pairing


class Proposal(models.Model):
    """Times at which one side offers to play. It is kept afterwards, to show who tried."""

    class Status(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        SUPERSEDED = "superseded"

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="proposals")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    #: In ISO 8601, earliest first.
    times = models.JSONField()
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.entry}: {', '.join(self.times)}"

    @property
    def times_to_come(self) -> list[datetime]:
        return [time for time in map(datetime.fromisoformat, self.times) if time > timezone.now()]
