from collections.abc import Collection

from django.db.models import OuterRef, QuerySet, Subquery

from players.models import User
from tournaments.notifications.models import Notice

IDS_A_QUERY = 900
_SOURCES = ("announcement__tournament", "announcement__festival", "announcement__club")


def of(user: User) -> QuerySet[Notice]:
    """The latest first, with all that their words take."""
    related = ("tournament", "note", "message__author__player", *_SOURCES)
    return Notice.objects.filter(user=user).select_related(*related).order_by("-pk")


def unread(user: User) -> QuerySet[Notice]:
    return Notice.objects.filter(user=user, unread=True)


def latest_ids(user_ids: Collection[int]) -> dict[int, int]:
    """By account, for those that have a notice."""
    latest = Subquery(Notice.objects.filter(user=OuterRef("pk")).order_by("-pk").values("pk")[:1])
    ids = list(user_ids)
    found: dict[int, int] = {}
    for start in range(0, len(ids), IDS_A_QUERY):
        rows = User.objects.filter(pk__in=ids[start : start + IDS_A_QUERY]).values_list("pk", latest)
        found |= {user: notice for user, notice in rows if notice}
    return found
