from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from players.models import SIDES, Player, Tally, User, named
from tournaments.core.refusals import Missing

#: Expired rows do no harm, so they wait a little.
GRACE = timedelta(hours=1)


def find_player(username: str) -> Player | None:
    """In any letter case. Text that is no username finds nobody. A merged record leads to its new one."""
    found = Player.objects.filter(named(username)).exclude(SIDES).first()
    return found and (found.merged_into or found)


def player_named(username: str) -> Player:
    player = find_player(username)
    if player is None:
        raise Missing(_("There is no player with that username."))
    return player


def expired_tallies(now: datetime) -> QuerySet[Tally]:
    return Tally.objects.filter(expires__lt=int((now - GRACE).timestamp()))


def expired_sessions(now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(expire_date__lt=now - GRACE)


def lapsed_guests(now: datetime) -> QuerySet[User]:
    """A guest is only their session, so once that has run out nobody can be them again."""
    lifetime = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    return User.objects.filter(is_guest=True, date_joined__lt=now - lifetime - GRACE)
