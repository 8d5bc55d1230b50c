"""An event's webhooks, and which of its news is queued for them."""

import base64
import secrets
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.audit.reading import people_in
from tournaments.brackets.models import AuditRecord, Pairing, Tournament
from tournaments.brackets.selectors.roles import Role, role
from tournaments.brackets.services.locking import lock_event, require
from tournaments.brackets.services.phrases import parameter
from tournaments.core.refusals import Conflict, invalid
from tournaments.notifications.models import Announcement, Delivery, Webhook
from tournaments.notifications.services import receivers
from tournaments.notifications.services.delivering import without_names

MOST_WEBHOOKS = 5
SECRET_BYTES = 32
#: By kind of audit record.
TYPES = {
    "result": "pairing.finished",
    "correct": "pairing.corrected",
    "correct.annulled": "pairing.corrected",
    "void.result": "pairing.corrected",
    "time.agreed": "pairing.scheduled",
    "start": "tournament.started",
    "finish": "tournament.finished",
    "close": "tournament.finished",
    "enter": "entry.created",
    "late_entry": "entry.created",
    "withdraw": "entry.withdrawn",
    "disqualify": "entry.withdrawn",
}
READY, ANNOUNCED, TEST = "pairing.ready", "announcement.created", "webhook.test"
_STYLES = {
    "discord.com": Webhook.Style.DISCORD,
    "discordapp.com": Webhook.Style.DISCORD,
    "hooks.slack.com": Webhook.Style.SLACK,
}


def create(actor: User, tournament: Tournament, url: str, style: str = "") -> Webhook:
    """With no style, the host decides."""
    require(role(actor, tournament), Role.OWNER)
    if style and style not in Webhook.Style.values:
        raise invalid("style", _("Choose one of: %(styles)s.") % {"styles": ", ".join(Webhook.Style.values)})
    _check_room(tournament)
    receivers.checked_url(url, "url")  # a look-up can be slow, so it is not made under the lock
    with lock_event(tournament.pk, actor, Role.OWNER):
        _check_room(tournament)
        return tournament.webhooks.create(
            url=url,
            created_by=actor,
            style=style or _STYLES.get(urlsplit(url).hostname or "", Webhook.Style.STANDARD),
            secret="whsec_" + base64.b64encode(secrets.token_bytes(SECRET_BYTES)).decode(),
        )


def delete(actor: User, webhook: Webhook) -> None:
    require(role(actor, webhook.tournament), Role.OWNER)
    Webhook.objects.filter(pk=webhook.pk).delete()


def test(actor: User, webhook: Webhook) -> Delivery:
    _wake(actor, webhook)
    return webhook.deliveries.create(type=TEST)


def send_again(actor: User, delivery: Delivery) -> None:
    """With the id that it had."""
    _wake(actor, delivery.webhook)
    Delivery.objects.filter(pk=delivery.pk).update(status=Delivery.Status.PENDING, due_at=timezone.now())


def queue(records: Sequence[AuditRecord], called: Sequence[Pairing]) -> None:
    """Deliveries for these records, and for pairings that have just been given a match or a table."""
    records = [record for record in records if record.what in TYPES]
    hooks = _hooks_of({each.tournament_id for each in records} | {each.tournament_id for each in called})
    made = []
    for record in records:
        if own := [hook for hook in hooks[record.tournament_id] if hook.created_at <= record.created_at]:
            told = {
                "what": record.what,
                "params": without_names(record.params),
                "created_at": record.created_at,
            }
            made += [
                Delivery(webhook=hook, type=TYPES[record.what], data=_about(record), **told) for hook in own
            ]
    for pairing in (each for each in called if each.is_called and hooks[each.tournament_id]):
        told = {"what": "match", "params": without_names(parameter(pairing)["params"])}
        data = {"pairing": _described(pairing)}
        made += [
            Delivery(webhook=hook, type=READY, data=data, **told) for hook in hooks[pairing.tournament_id]
        ]
    Delivery.objects.bulk_create(made)


def queue_announcement(announcement: Announcement, events: Iterable[int]) -> None:
    """An address that several of the events share hears it once."""
    hooks = {hook.url: hook for own in _hooks_of(events).values() for hook in own}
    Delivery.objects.bulk_create(
        Delivery(webhook=hook, type=ANNOUNCED, announcement=announcement) for hook in hooks.values()
    )


def _check_room(tournament: Tournament) -> None:
    if tournament.webhooks.count() >= MOST_WEBHOOKS:
        raise Conflict(_("An event has at most %(most)s webhooks.") % {"most": MOST_WEBHOOKS}, "too_many")


def _wake(actor: User, webhook: Webhook) -> None:
    require(role(actor, webhook.tournament), Role.OWNER)
    own = Webhook.objects.filter(pk=webhook.pk)
    own.update(active=True)
    own.filter(rests_until__gt=timezone.now() + receivers.CLAIM).update(rests_until=timezone.now())


def _hooks_of(events: Iterable[int]) -> dict[int, list[Webhook]]:
    found = defaultdict(list)
    for hook in Webhook.objects.filter(tournament__in=events, active=True):
        found[hook.tournament_id].append(hook)
    return found


def _about(record: AuditRecord) -> dict[str, Any]:
    if record.pairing:
        return {"pairing": _described(record.pairing)}
    entries = [person["entry"] for person in people_in(list(record.params.values())) if "entry" in person]
    return {"entries": entries} if entries else {}


def _described(pairing: Pairing) -> dict[str, Any]:
    plain = ("id", "title", "round", "status", "score", "walkover", "play", "table")
    return {name: getattr(pairing, name) for name in plain} | {
        "entries": pairing.entry_ids,
        "winner": pairing.winner_id,
        "match": pairing.match_id,
        "deadline": _iso(pairing.deadline),
        "scheduled_at": _iso(pairing.scheduled_at),
    }


def _iso(time: datetime | None) -> str | None:
    return time.isoformat() if time else None
