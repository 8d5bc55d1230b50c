"""What people write to each other."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.brackets.models import Note, Pairing, Tournament
from tournaments.clubs.models import Club
from tournaments.festivals.models import Festival

#: Whose people an announcement goes to.
Audience = Tournament | Festival | Club


class Message(models.Model):
    class Kind(models.TextChoices):
        MESSAGE = "message"
        CALL = "call"  # for the directors alone

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.MESSAGE)
    text = models.TextField(blank=True)
    #: Ids of the accounts that may read it besides the directors. Whoever takes a seat later is not one.
    readers = models.JSONField(default=list)
    from_director = models.BooleanField(default=False)
    #: What the desk was shown of a call, or of the message being reported.
    note = models.ForeignKey(Note, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    PRIVATE_FIELDS = ("readers", "note")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text

    @property
    def is_reported(self) -> bool:
        return self.kind == self.Kind.MESSAGE and self.note_id is not None


class Mute(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="mutes")
    #: A bare id, so that the muted person's export of their data does not tell them.
    muted = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "muted"], name="mute_once")]

    def __str__(self) -> str:
        return f"{self.user_id}: {self.muted}"


class Announcement(models.Model):
    """To one event, festival or club."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")
    festival = models.ForeignKey(Festival, models.CASCADE, null=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+")
    #: The events whose pages and walls show it: its own, or those that were unfinished when it was made.
    shown_at = models.ManyToManyField(Tournament, related_name="announcements")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("announcement")
        verbose_name_plural = _("announcements")
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text

    @property
    def audience(self) -> Audience:
        audience = self.tournament or self.festival or self.club
        assert audience is not None
        return audience


def column_of(audience: Audience) -> dict[str, Audience]:
    """For making or finding the announcements to it."""
    return {str(audience._meta.model_name): audience}
