"""The shapes of requests and answers. The services judge whether what is asked for can be done."""

from datetime import datetime
from typing import Any

from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext as _
from rest_framework import serializers

from players.models import User
from tournaments.brackets.api.answers import PairingSerializer
from tournaments.brackets.models import Pairing
from tournaments.brackets.services.scheduling.appointments import MOST_TIMES
from tournaments.core.api.bodies import Body
from tournaments.core.api.fields import one_of
from tournaments.notifications.kinds import Topic
from tournaments.notifications.models import Announcement, Delivery, Message, Webhook
from tournaments.notifications.models.receivers import URL_LENGTH
from tournaments.notifications.selectors.agenda import Step
from tournaments.notifications.services.texts import LONGEST

Answer = serializers.Serializer[Any]


class Instant(serializers.DateTimeField):
    """Two players may be in different zones, so none is assumed."""

    def to_internal_value(self, value: Any) -> datetime:
        time = super().to_internal_value(value)
        if (given := parse_datetime(value)) is None or given.tzinfo is None:
            raise serializers.ValidationError(
                _("Give the time with its offset, as in 2030-03-31T19:00+02:00.")
            )
        return time


def _topics(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=one_of(Topic.values), max_length=len(Topic), **options)


class TextSerializer(Body):
    text = serializers.CharField(max_length=LONGEST)


class CallSerializer(Body):
    text = serializers.CharField(max_length=LONGEST, allow_blank=True, default="")


class TimesSerializer(Body):
    times = serializers.ListField(child=Instant(), min_length=1, max_length=MOST_TIMES)


class TimeSerializer(Body):
    time = Instant()


class NoticeFilterSerializer(Body):
    unread = serializers.BooleanField(default=False)


class NoticesReadSerializer(Body):
    up_to = serializers.IntegerField(
        min_value=0, max_value=2**63 - 1, required=False, help_text="A notice's id."
    )


class PreferenceChangeSerializer(Body):
    mail = _topics(required=False)
    push = _topics(required=False)
    time_zone = serializers.CharField(max_length=64, required=False, allow_blank=True)


class PushKeysSerializer(Body):
    p256dh = serializers.CharField(max_length=100)
    auth = serializers.CharField(max_length=40)


class SubscriptionSerializer(Body):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint = serializers.CharField(max_length=URL_LENGTH)
    keys = PushKeysSerializer()


class NewWebhookSerializer(Body):
    url = serializers.CharField(max_length=URL_LENGTH)
    style = one_of(Webhook.Style.values, "Left out, the host decides.", default="", max_length=20)  # type: ignore[assignment]


class NoticeSerializer(Answer):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    text = serializers.CharField()
    url = serializers.CharField()
    read = serializers.BooleanField()
    created_at = serializers.DateTimeField()


class PreferencesSerializer(Answer):
    mail = _topics()
    push = _topics()
    time_zone = serializers.CharField(allow_blank=True)
    email_status = one_of(User.EmailStatus.values)
    push_key = serializers.CharField(help_text="The `applicationServerKey` to subscribe with.")
    calendar = serializers.CharField(help_text="The address of the caller's own feed. It needs no token.")
    muted = serializers.ListField(child=serializers.CharField())


class DeviceSerializer(Answer):
    id = serializers.IntegerField()
    service = serializers.CharField(source="*")
    created_at = serializers.DateTimeField()


class OwnPairingSerializer(PairingSerializer):
    tournament = serializers.CharField(source="tournament.slug")
    next = serializers.SerializerMethodField(help_text=f"One of {', '.join(f'`{step}`' for step in Step)}.")

    class Meta(PairingSerializer.Meta):
        fields = [*PairingSerializer.Meta.fields, "tournament", "next"]

    def get_next(self, pairing: Pairing) -> str:
        return str(self.context["steps"][pairing.pk])


class ProposalSerializer(Answer):
    entry = serializers.IntegerField(source="entry_id")
    times = serializers.ListField(child=serializers.DateTimeField(), source="times_to_come")
    created_at = serializers.DateTimeField()


class EffortSerializer(Answer):
    entry = serializers.IntegerField(source="entry.pk")
    name = serializers.CharField(source="entry.name")
    tried = serializers.BooleanField()
    times_offered = serializers.IntegerField()
    accepted_a_time = serializers.BooleanField()
    messages = serializers.IntegerField()
    came_at = serializers.ListField(child=serializers.DateTimeField())


class MessageSerializer(serializers.ModelSerializer[Message]):
    kind = one_of(Message.Kind.values)
    author = serializers.CharField(source="author.username")
    name = serializers.CharField(source="author.player.name")

    class Meta:
        model = Message
        fields = ["id", "kind", "author", "name", "from_director", "text", "created_at"]


class AnnouncementSerializer(serializers.ModelSerializer[Announcement]):
    to = serializers.CharField(source="audience.name")

    class Meta:
        model = Announcement
        fields = ["id", "to", "text", "created_at"]


class WebhookSerializer(serializers.ModelSerializer[Webhook]):
    style = one_of(Webhook.Style.values)  # type: ignore[assignment]

    class Meta:
        model = Webhook
        fields = ["id", "url", "style", "active", "failures", "created_at"]


class CreatedWebhookSerializer(WebhookSerializer):
    class Meta(WebhookSerializer.Meta):
        fields = [*WebhookSerializer.Meta.fields, "secret"]


class DeliverySerializer(serializers.ModelSerializer[Delivery]):
    message_id = serializers.CharField(help_text="Its `webhook-id`.")
    status = one_of(Delivery.Status.values)
    fault = one_of(Delivery.Fault.values, "Empty if there was none.", allow_blank=True)

    class Meta:
        model = Delivery
        fields = [
            *("id", "message_id", "type", "status", "attempts", "http_status", "fault"),
            *("created_at", "attempted_at", "due_at"),
        ]
