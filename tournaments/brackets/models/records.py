from collections.abc import Iterable
from typing import Any, TypeVar

from django.conf import settings
from django.db import models
from django.db.models.query_utils import DeferredAttribute
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.brackets.audit import reading, reasons
from tournaments.brackets.models.pairings import Pairing
from tournaments.brackets.models.tournaments import Tournament


class _Words(DeferredAttribute):
    def __get__(self, record: Any, cls: Any = None) -> Any:
        if record is not None and record.what:
            return record.in_words(record.players_named)
        return super().__get__(record, cls)

    def __set__(self, record: "Record", sentence: str) -> None:
        if "text" in vars(record) and sentence != record.text:
            record.what = ""  # someone has given it words of their own
        vars(record)["text"] = sentence


class SentenceField(models.TextField[str, str]):
    """Reads as the record put into words now. The column, for queries, has the words at its last saving."""

    descriptor_class = _Words

    def deconstruct(self) -> Any:
        name, _path, args, options = super().deconstruct()
        return name, "django.db.models.TextField", args, options


class Record(models.Model):
    """Something that happened. Only a closed account's name ever leaves it."""

    #: A key of `audit.sentences.SENTENCES`. Empty in a record of 1.0.0, which has only its `text`.
    what = models.CharField(max_length=40, blank=True)
    params = models.JSONField(default=dict, blank=True)
    #: Reading it costs a query for the names. Read many records through `with_text`.
    text = SentenceField()
    #: Finds the records that name a player. See `audit.mentions`.
    mentions = models.TextField(blank=True)
    pairing = models.ForeignKey(Pairing, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    #: Its notices and webhooks have yet to be made. Set with the change itself, so none is lost or early.
    untold = models.BooleanField(default=True, db_default=False)

    #: Not stored: `with_text` finds them for many records at once.
    players_named: reading.Players | None = None

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.text

    def in_words(self, players: reading.Players | None = None) -> str:
        return reading.in_words(self.what, self.params, players) if self.what else self.text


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
    PRIVATE_FIELDS = ("params", "text", "mentions", "reason")

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["id"], condition=models.Q(untold=True), name="record_untold")]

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
        CALL = "call", _("Call")  # a player asks for the director

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="notes")
    kind = models.CharField(max_length=10, choices=Kind)
    dismissed = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["id"], condition=models.Q(untold=True), name="note_untold")]
