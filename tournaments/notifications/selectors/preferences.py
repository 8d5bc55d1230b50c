"""How a person wants to hear, and what can reach them."""

from functools import cache
from zoneinfo import available_timezones

from django.conf import settings

from players.models import User
from tournaments.notifications.kinds import Kind, Mail
from tournaments.notifications.models import Preferences


def preferences_of(user: User) -> Preferences:
    return Preferences.objects.filter(user=user).first() or Preferences(user=user)


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def is_mailed(kind: Kind, user: User, preferences: Preferences) -> bool:
    if not (settings.EMAIL_ENABLED and user.takes_mail) or kind.topic in preferences.no_mail:
        return False
    is_confirmed = user.email_status == User.EmailStatus.CONFIRMED
    return kind.mail is Mail.RELEASED or (is_confirmed and kind.mail is not Mail.NEVER)
