"""What a person is told, how they want to hear it, and what is still to be told."""

from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from tournaments.brackets.models import Note, Pairing, Tournament
from tournaments.notifications.models.messages import Announcement, Message


class Content(models.Model):
    """What a notice says. `wording` puts it into words."""

    #: A key of `kinds.KINDS`.
    kind = models.CharField(max_length=40)
    params = models.JSONField(default=dict)
    #: Names what happened. Nobody gets two notices with one key.
    key = models.CharField(max_length=120)
    #: The page to go to.
    path = models.CharField(max_length=200)
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")
    announcement = models.ForeignKey(Announcement, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.key


class Notice(Content):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices", db_index=False)
    message = models.ForeignKey(Message, models.CASCADE, null=True, related_name="+")
    note = models.ForeignKey(Note, models.CASCADE, null=True, related_name="+")
    unread = models.BooleanField(default=True)
    #: From when it is to be mailed, with whatever else is waiting then.
    mail_due = models.DateTimeField(null=True)
    push = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="notice_once")]
        indexes = [
            models.Index(fields=["user", "-id"], name="notice_by_user"),
            models.Index(fields=["user"], condition=Q(unread=True), name="notice_unread"),
            models.Index(fields=["mail_due"], condition=Q(mail_due__isnull=False), name="notice_mail_due"),
        ]


class Broadcast(Content):
    """A notice on its way to everyone that its announcement, or else its event, concerns."""

    #: The id of the last account that has it.
    reached = models.BigIntegerField(default=0)


class Reminder(models.Model):
    class Of(models.TextChoices):
        TIME = "time"
        DEADLINE = "deadline"
        START = "start"

    of = models.CharField(max_length=10, choices=Of)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    pairing = models.ForeignKey(Pairing, models.CASCADE, null=True, related_name="+")
    #: The time that it reminds of. If that has changed since, the reminder is not sent.
    about = models.DateTimeField()
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.of} {self.about}"


class Preferences(models.Model):
    """An account without a row has these defaults."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    #: Topics that are turned off, so that a new one starts on.
    no_mail = models.JSONField(default=list)
    no_push = models.JSONField(default=list)
    time_zone = models.CharField(max_length=64, blank=True)
    #: Raised to end the old address of the calendar feed.
    feed_number = models.PositiveIntegerField(default=0)
    mailed_at = models.DateTimeField(null=True)
    #: On the day of `mailed_at`.
    mails_that_day = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.user)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.TIME_ZONE)
