"""Changes to how a person hears of things."""

from collections.abc import Collection

from django.db.models import F
from django.utils.translation import gettext as _

from players.models import User
from tournaments.core.refusals import invalid
from tournaments.notifications.kinds import Topic
from tournaments.notifications.models import Preferences
from tournaments.notifications.selectors.preferences import time_zones


def choose(
    user: User,
    mail: Collection[str] | None = None,
    push: Collection[str] | None = None,
    time_zone: str | None = None,
) -> None:
    """Change what is given. `mail` and `push` are the topics wanted that way."""
    changes: dict[str, object] = {}
    for way, wanted in (("mail", mail), ("push", push)):
        if wanted is not None:
            if not set(wanted) <= set(Topic.values):
                raise invalid(way, _("The topics are: %(topics)s.") % {"topics": ", ".join(Topic.values)})
            changes[f"no_{way}"] = [topic for topic in Topic.values if topic not in wanted]
    if time_zone is not None:
        if time_zone and time_zone not in time_zones():
            raise invalid("time_zone", _("Name a time zone, such as Europe/Athens."))
        changes["time_zone"] = time_zone
    Preferences.objects.update_or_create(changes, user=user)


def renew_feed(user: User) -> None:
    """The calendar feed gets a new address, and the old one stops."""
    Preferences.objects.get_or_create(user=user)
    Preferences.objects.filter(user=user).update(feed_number=F("feed_number") + 1)
