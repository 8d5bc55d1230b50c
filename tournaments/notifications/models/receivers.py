"""Other people's servers that are told of things: webhooks, and the push services of browsers."""

from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.brackets.models import Tournament
from tournaments.notifications.models.messages import Announcement

URL_LENGTH = 1000


class Receiver(models.Model):
    url = models.CharField(max_length=URL_LENGTH)
    #: Nothing is sent before this: a worker has it in hand, or it has just failed.
    rests_until = models.DateTimeField(default=timezone.now)
    #: In a row.
    failures = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        """The rest of the address is often a password."""
        return self.url.split("/")[2]


class Device(Receiver):
    """A browser that takes pushes."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=40)
    #: The id of the last notice that it was sent.
    reached = models.BigIntegerField(default=0)
    waiting = models.BooleanField(default=False)

    PRIVATE_FIELDS = ("url", "p256dh", "auth")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["url"], name="device_once")]
        indexes = [models.Index(fields=["rests_until"], condition=Q(waiting=True), name="device_waiting")]


class Webhook(Receiver):
    class Style(models.TextChoices):
        STANDARD = "standard", _("Data, for a program")
        DISCORD = "discord", _("A Discord message")
        SLACK = "slack", _("A Slack message")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="webhooks")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    style = models.CharField(max_length=10, choices=Style, default=Style.STANDARD)
    secret = models.CharField(max_length=60)
    #: Until the receiver answers 410.
    active = models.BooleanField(default=True)

    PRIVATE_FIELDS = ("url", "secret")

    class Meta:
        ordering = ["id"]


class Delivery(models.Model):
    """One message to one webhook, and how it went."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Waiting")
        DELIVERED = "delivered", _("Delivered")
        FAILED = "failed", _("Failed")

    class Fault(models.TextChoices):
        STATUS = "status", _("The receiver did not answer with 2xx.")
        ADDRESS = "address", _("The address is not a public one, so it was not called.")
        UNKNOWN_HOST = "unknown_host", _("The host could not be found.")
        TIMEOUT = "timeout", _("The receiver took too long to answer.")
        CONNECTION = "connection", _("The connection failed.")

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    #: Its `webhook-id`, the same at every attempt.
    uid = models.UUIDField(default=uuid4)
    type = models.CharField(max_length=40)
    #: Without names, which are added as it is sent.
    data = models.JSONField(default=dict)
    #: For its sentence: a kind of audit record or phrase and its parameters, or else the announcement.
    what = models.CharField(max_length=40, blank=True)
    params = models.JSONField(default=dict)
    announcement = models.ForeignKey(Announcement, models.CASCADE, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    attempts = models.PositiveSmallIntegerField(default=0)
    #: Null unless it is pending.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    #: Of the latest attempt.
    attempted_at = models.DateTimeField(null=True)
    http_status = models.PositiveSmallIntegerField(null=True)
    fault = models.CharField(max_length=12, choices=Fault, blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="delivery_due")]

    def __str__(self) -> str:
        return f"{self.type} {self.message_id}"

    @property
    def message_id(self) -> str:
        return f"msg_{self.uid.hex}"
