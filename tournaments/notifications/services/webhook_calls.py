"""Sends a webhook's deliveries by Standard Webhooks, and keeps their log."""

from datetime import timedelta
from http import HTTPStatus
from typing import Any

import orjson
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from standardwebhooks import Webhook as Signer

from tournaments.brackets.audit import reading
from tournaments.brackets.models import Entry
from tournaments.notifications.models import Delivery, Webhook
from tournaments.notifications.outbound import chat
from tournaments.notifications.services import receivers, webhooks

#: The wait after each failure. With the last, a delivery has had over a day.
BACKOFF = tuple(timedelta(seconds=each) for each in (5, 15, 60, 300, 1800, 7200, 21600, 64800))
#: Behind a dead receiver a long queue gets few attempts each, so age ends a delivery too.
GIVE_UP_AFTER = timedelta(days=3)
_CHATS = {Webhook.Style.DISCORD.value: chat.for_discord, Webhook.Style.SLACK.value: chat.for_slack}


def send_due(webhook_id: int) -> bool:
    """In order, until one fails. Says whether there may be more."""
    own = Webhook.objects.filter(pk=webhook_id)
    if not receivers.claim(own) or (webhook := own.select_related("tournament").first()) is None:
        return False
    until, failures = timezone.now() + receivers.TURN, webhook.failures
    while timezone.now() < until:
        delivery = webhook.deliveries.filter(due_at__lte=timezone.now()).order_by("pk").first()
        if delivery is None:
            break
        failures = 0 if _attempt(webhook, delivery) else failures + 1
        if failures:
            break
    receivers.release(own, failures)
    return not failures and timezone.now() >= until


def _attempt(webhook: Webhook, delivery: Delivery) -> bool:
    body, now = orjson.dumps(_body(webhook, delivery)), timezone.now()
    headers = {
        "Content-Type": "application/json",
        "webhook-id": delivery.message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(webhook.secret).sign(delivery.message_id, now, body.decode()),
    }
    status, fault = receivers.call(webhook.url, body, headers)
    attempts = delivery.attempts + 1
    outcome: dict[str, Any] = {
        "status": Delivery.Status.FAILED if fault else Delivery.Status.DELIVERED,
        "due_at": None,
    }
    if fault and attempts <= len(BACKOFF):
        outcome = {"due_at": timezone.now() + BACKOFF[attempts - 1]}
    Delivery.objects.filter(pk=delivery.pk).update(
        attempts=attempts, attempted_at=now, http_status=status, fault=fault, **outcome
    )
    if fault:
        hopeless = webhook.deliveries.filter(due_at__isnull=False)
        if status == HTTPStatus.GONE:
            Webhook.objects.filter(pk=webhook.pk).update(active=False)
        else:
            hopeless = hopeless.filter(created_at__lt=now - GIVE_UP_AFTER)
        hopeless.update(status=Delivery.Status.FAILED, due_at=None)
    return not fault


def _body(webhook: Webhook, delivery: Delivery) -> dict[str, Any]:
    event, text = webhook.tournament, _text(delivery)
    link = settings.SITE_URL + event.get_absolute_url()
    if as_chat := _CHATS.get(webhook.style):
        told = _("%(event)s: %(text)s") % {"event": event.name, "text": text}
        return as_chat(told, link if settings.SITE_URL else "")
    data = {"tournament": event.slug, "url": link, "text": text, **delivery.data}
    for part in (data, data.get("pairing", {})):
        if "entries" in part:
            named = Entry.objects.select_related("player").in_bulk(filter(None, part["entries"]))
            part["names"] = [named[each].name if each in named else None for each in part["entries"]]
    return {"type": delivery.type, "timestamp": delivery.created_at, "data": data}


def _text(delivery: Delivery) -> str:
    if delivery.announcement:
        return delivery.announcement.text
    if delivery.type == webhooks.TEST:
        return _("This is a test of the webhook.")
    said = reading.in_words(delivery.what, delivery.params)
    return _("Ready to play. %(match)s.") % {"match": said} if delivery.type == webhooks.READY else said
