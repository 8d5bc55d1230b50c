"""The one way in for notices: each is stored, and set on its way by stream, mail and push."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from players.models import User
from tournaments.brackets.audit.reading import people_in
from tournaments.core import channels, live
from tournaments.notifications.kinds import KINDS, Mail
from tournaments.notifications.models import Device, Notice, Preferences
from tournaments.notifications.selectors import notices
from tournaments.notifications.selectors.preferences import is_mailed

#: A mail waits this long for others to share it with, and for its reader to see the notice on the site.
GATHERING = {Mail.BATCHED: timedelta(seconds=30)}
PROMPT_GATHERING = timedelta(seconds=3)


def addressed(
    users: Iterable[int], kind: str, params: Mapping[str, Any] | None = None, **columns: Any
) -> list[Notice]:
    """One notice for each, not yet stored."""
    stored = without_names(params or {})
    return [Notice(user_id=user, kind=kind, params=stored, **columns) for user in users]


def without_names(params: Mapping[str, Any]) -> dict[str, Any]:
    """Names are looked up when read, so closing an account leaves nothing here to remove."""
    bare = deepcopy(dict(params))
    for person in people_in(list(bare.values())):
        person.pop("name", None)
    return bare


def deliver(drafts: Sequence[Notice]) -> None:
    """Call it once in a transaction, after any other lock is taken.

    It locks the recipients, so one account's notices commit in the order of their ids. Streams and devices
    resume from an id, and would otherwise skip one that committed late.
    """
    if not drafts:
        return
    with transaction.atomic():
        accounts = User.objects.filter(
            pk__in={each.user_id for each in drafts}, is_active=True, is_guest=False
        )
        locked = accounts.select_for_update(no_key=True).only("email", "email_status", "wants_email")
        users = {user.pk: user for user in locked.order_by("pk")}
        chosen = {each.user_id: each for each in Preferences.objects.filter(user__in=users)}
        kept, usual, now = [each for each in drafts if each.user_id in users], Preferences(), timezone.now()
        for notice in kept:
            kind, preferences = KINDS[notice.kind], chosen.get(notice.user_id, usual)
            notice.push = kind.topic not in preferences.no_push
            if is_mailed(kind, users[notice.user_id], preferences):
                notice.mail_due = now + GATHERING.get(kind.mail, PROMPT_GATHERING)
        Notice.objects.bulk_create(kept, batch_size=500, ignore_conflicts=True)
        Device.objects.filter(user__in={each.user_id for each in kept if each.push}).update(waiting=True)
        live.publish_all([(channels.of_account(user), {"type": "notice"}) for user in users])


def mark_read(user: User, **which: object) -> None:
    """What has been read on the site is no longer mailed."""
    found = notices.unread(user).filter(**which)
    if found.exists():  # on SQLite, even an update that changes nothing waits for the write lock
        found.update(unread=False, mail_due=None)
