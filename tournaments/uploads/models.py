from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.brackets.models import Pairing, Tournament

KEPT_FOR = timedelta(days=7)


class Upload(models.Model):
    """One of many match files that a director has sent for an event, on its way to a pairing."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting to be read")
        ATTACHED = "attached", _("Attached")
        UNPLACED = "unplaced", _("Needs you")
        REFUSED = "refused", _("Not read")

    class Doubt(models.TextChoices):
        NAMES = "names", _("No pairing that could take a file has these two names.")
        SEVERAL = "several", _("The names fit more than one pairing, or fit either way round.")
        UNFINISHED = "unfinished", _("The file ends before the match does, so say who won.")
        LENGTH = "length", _("The file’s match is not of its pairing’s length.")
        CONFLICT = "conflict", _("The pairing with these names could not take it.")

    PRIVATE_FIELDS = ("content",)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="uploads")
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=200)
    digest = models.CharField(max_length=64)
    #: Emptied once nothing more can be done with it.
    content = models.BinaryField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    #: The file's two names, left first.
    players = models.JSONField(default=list)
    doubt = models.CharField(max_length=10, choices=Doubt, blank=True)
    #: What the reader, or the pairing, said against it.
    detail = models.TextField(blank=True)
    warnings = models.PositiveSmallIntegerField(default=0)
    pairing = models.ForeignKey(Pairing, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["tournament", "digest"], name="upload_once")]
        indexes = [models.Index(fields=["tournament"], condition=Q(status="waiting"), name="upload_waiting")]

    def __str__(self) -> str:
        return self.name

    @property
    def problem(self) -> str:
        return self.detail or (str(self.Doubt(self.doubt).label) if self.doubt else "")
