from django.db.models import QuerySet

from players.models import User
from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors.roles import Role, role
from tournaments.notifications.models import Announcement
from tournaments.notifications.models.messages import Audience, column_of


def shown_to(audience: Audience) -> QuerySet[Announcement]:
    """The latest first. An event shows its festival's and its club's too."""
    if isinstance(audience, Tournament):
        found = audience.announcements.all()
    else:
        found = Announcement.objects.filter(**column_of(audience))
    return found.select_related("tournament", "festival", "club")


def may_announce(user: User, audience: Audience) -> bool:
    return (
        role(user, audience) is Role.OWNER
        if isinstance(audience, Tournament)
        else audience.is_directed_by(user)
    )
