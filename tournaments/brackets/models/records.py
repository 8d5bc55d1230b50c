from django.conf import settings
from django.db import models
from django.utils import timezone

from tournaments.brackets.models.pairings import Pairing
from tournaments.brackets.models.tournaments import Tournament


class AuditRecord(models.Model):
    """Who did what, when and why. Only the organiser reads it, and only a closed account's name leaves it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="audit")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    #: The username at the time. Empty when the service itself acted.
    actor_name = models.CharField(max_length=40, blank=True)
    action = models.CharField(max_length=24)
    text = models.TextField()
    #: Who is named where in the text. See `brackets.mentions`.
    mentions = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    pairing = models.ForeignKey(Pairing, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    #: An account's export holds what it did, but not the director's words about others.
    PRIVATE_FIELDS = ("text", "mentions", "reason")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text


class Note(models.Model):
    """Something that the director should know."""

    class Kind(models.TextChoices):
        PAIRING = "pairing"  # a pairing rule was relaxed
        DEADLINE = "deadline"
        DISPUTE = "dispute"
        EVENT = "event"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="notes")
    pairing = models.ForeignKey(Pairing, models.SET_NULL, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField()
    #: Who is named where in the text. See `brackets.mentions`.
    mentions = models.TextField(blank=True)
    dismissed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text
