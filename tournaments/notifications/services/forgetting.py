"""What is deleted with age, with a reset password, and with a closed account."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from players.models import Player, User
from tournaments.brackets.audit.reading import players_named
from tournaments.brackets.models import Note, Proposal
from tournaments.notifications.models import (
    Announcement,
    Delivery,
    Message,
    Mute,
    Notice,
    Preferences,
    Webhook,
)
from tournaments.notifications.services.choosing import renew_feed

NOTICES_KEPT = timedelta(days=90)
DELIVERIES_KEPT = timedelta(days=30)
ROWS = 1000


def expired(now: datetime) -> tuple[QuerySet[Notice], QuerySet[Delivery]]:
    return (
        Notice.objects.filter(created_at__lt=now - NOTICES_KEPT),
        Delivery.objects.filter(created_at__lt=now - DELIVERIES_KEPT),
    )


def tidy(now: datetime) -> None:
    for rows in expired(now):
        rows.filter(pk__in=list(rows.values_list("pk", flat=True)[:ROWS])).delete()


def shut_others_out(user: User) -> None:
    """A browser that takes pushes, and the calendar's address, both work without the password."""
    user.devices.all().delete()
    renew_feed(user)


def forget(player: Player) -> None:
    """An announcement is its event's, and stays without its author. All else of theirs goes."""
    user = player.user
    assert user is not None
    written = Message.objects.filter(author=user)
    for note in Note.objects.filter(pk__in=written.filter(kind=Message.Kind.CALL).values("note")):
        note.what, note.params = "call.made", note.params | {"text": ""}
        note.players_named = {
            pk: other for pk, other in players_named([note.params]).items() if pk != player.pk
        }
        note.save(update_fields=["what", "params", "text"])
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # holds back any new notice
    written.delete()
    for rows in (user.notices, user.devices, user.mutes):
        rows.all().delete()
    Mute.objects.filter(muted=user.pk).delete()
    Preferences.objects.filter(user=user).delete()
    Webhook.objects.filter(created_by=user).delete()
    Announcement.objects.filter(author=user).update(author=None)
    Proposal.objects.filter(by=user).delete()
