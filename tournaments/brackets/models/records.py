from collections.abc import Iterable
from typing import TypeVar

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.brackets.audit import reading, reasons
from tournaments.brackets.models.pairings import Pairing
from tournaments.brackets.models.tournaments import Tournament


class Record(models.Model):
    """Something that happened. Only a closed account's name ever leaves it."""

    #: A key of `audit.sentences.SENTENCES`. Empty in a record of 1.0.0, which has `written` instead.
    what = models.CharField(max_length=40, blank=True)
    params = models.JSONField(default=dict, blank=True)
    written = models.TextField(db_column="text", blank=True)
    #: Finds the records that name a player. See `audit.mentions`.
    mentions = models.TextField(blank=True)
    pairing = models.ForeignKey(Pairing, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    #: Not stored: `with_text` finds them for many records at once.
    players_named: reading.Players | None = None

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        """Costs a query for the names. Read many records through `with_text`."""
        return self.in_words(self.players_named)

    @text.setter
    def text(self, sentence: str) -> None:
        self.what, self.written = "", sentence

    def in_words(self, players: reading.Players | None = None) -> str:
        return reading.in_words(self.what, self.params, players) if self.what else self.written


R = TypeVar("R", bound=Record)


def with_text(records: Iterable[R]) -> list[R]:
    found = list(records)
    players = reading.players_named(record.params for record in found)
    for record in found:
        record.players_named = players
    return found


class AuditRecord(Record):
    """Who did what, when and why. Only the organiser reads it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="audit")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    #: The username at the time. Empty when the service itself acted.
    actor_name = models.CharField(max_length=40, blank=True)
    action = models.CharField(max_length=24)
    reason = models.TextField(blank=True)

    #: An account's export holds what it did, but not the director's words about others.
    PRIVATE_FIELDS = ("params", "written", "mentions", "reason")

    class Meta:
        ordering = ["-id"]

    @property
    def reason_text(self) -> str:
        return reasons.in_words(self.reason)


class Note(Record):
    """Something that the director should know."""

    class Kind(models.TextChoices):
        PAIRING = "pairing", _("Pairing")  # a pairing rule was relaxed
        DEADLINE = "deadline", _("Deadline")
        DISPUTE = "dispute", _("Dispute")
        EVENT = "event", _("Event")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="notes")
    kind = models.CharField(max_length=10, choices=Kind)
    dismissed = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
