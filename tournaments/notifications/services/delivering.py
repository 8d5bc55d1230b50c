"""The one way in for notices: each is stored, and set on its way by stream, mail and push."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import Exists, OuterRef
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


class Draft(NamedTuple):
    """One notice, not yet stored, and the ids of the accounts that are each to get it."""

    users: Collection[int]
    notice: Notice


def addressed(
    users: Collection[int], kind: str, params: Mapping[str, Any] | None = None, **columns: Any
) -> list[Draft]:
    """Empty if it is for nobody."""
    return [Draft(users, Notice(kind=kind, params=without_names(params or {}), **columns))] if users else []


def without_names(params: Mapping[str, Any]) -> dict[str, Any]:
    """Names are looked up when read, so closing an account leaves nothing here to remove."""
    bare = deepcopy(dict(params))
    for person in people_in(list(bare.values())):
        person.pop("name", None)
    return bare


def deliver(drafts: Sequence[Draft]) -> None:
    """Call it once in a transaction, after any other lock is taken.

    It locks the recipients, so one account's notices commit in the order of their ids. Streams and devices
    resume from an id, and would otherwise skip one that committed late.
    """
    if not drafts:
        return
    with transaction.atomic():
        known, readers, chosen, with_devices = _lock({user for draft in drafts for user in draft.users})
        usual, now, pushed = Preferences(), timezone.now(), set[int]()
        for users, notice in drafts:
            kind, alike = KINDS[notice.kind], defaultdict(list)
            for user in known.intersection(users):
                preferences = chosen.get(user, usual)
                by_mail = user in readers and is_mailed(kind, readers[user], preferences)
                alike[by_mail, kind.topic not in preferences.no_push].append(user)
            for (by_mail, by_push), some in alike.items():
                notice.push = by_push
                notice.mail_due = now + GATHERING.get(kind.mail, PROMPT_GATHERING) if by_mail else None
                _store_for(some, notice)
                pushed.update(some if by_push else ())
        Device.objects.filter(user__in=pushed & with_devices).update(waiting=True)
        live.publish_all([(channels.of_account(user), {"type": "notice"}) for user in known])


class _Recipients(NamedTuple):
    ids: set[int]
    #: Those who want mail.
    readers: dict[int, User]
    chosen: dict[int, Preferences]
    with_devices: set[int]


def _lock(ids: set[int]) -> _Recipients:
    """Of thousands, most may have no mail, preferences or device, and so need not be read any further."""
    has = (Exists(model.objects.filter(user=OuterRef("pk"))) for model in (Preferences, Device))
    accounts = User.objects.filter(pk__in=ids, is_active=True, is_guest=False).select_for_update(no_key=True)
    rows = list(accounts.order_by("pk").values_list("pk", "wants_email", *has))
    readers, choosers, with_devices = ({row[0] for row in rows if row[column]} for column in (1, 2, 3))
    return _Recipients(
        {row[0] for row in rows},
        User.objects.only("email", "email_status", "wants_email").in_bulk(readers),
        {each.user_id: each for each in Preferences.objects.filter(user__in=choosers)},
        with_devices,
    )


def _store_for(users: list[int], notice: Notice) -> None:
    """The database makes the copies. `bulk_create` would spend several times as long preparing them."""
    fields = [field for field in Notice._meta.concrete_fields if field.name not in ("id", "user")]
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    values = [field.get_db_prep_save(getattr(notice, field.attname), connection) for field in fields]
    places, ids = (", ".join(["%s"] * len(each)) for each in (values, users))
    statement = f"""
        INSERT INTO notifications_notice (user_id, {columns})
        SELECT id, {places} FROM players_user WHERE id IN ({ids})
        ON CONFLICT DO NOTHING
    """
    with connection.cursor() as cursor:
        cursor.execute(statement, [*values, *users])


def mark_read(user: User, **which: object) -> None:
    """What has been read on the site is no longer mailed."""
    found = notices.unread(user).filter(**which)
    if found.exists():  # on SQLite, even an update that changes nothing waits for the write lock
        found.update(unread=False, mail_due=None)
