"""A director adds members and keeps their details. A member with an account may leave."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from players.models import Player, User
from players.names import tidy_name
from players.services import rename_unregistered
from tournaments.clubs.models import Claim, Club, Member, OrganiserRequest
from tournaments.clubs.selectors.custody import keeps
from tournaments.clubs.services import enrolling
from tournaments.clubs.services.checks import check_fields, require_director, require_keeper
from tournaments.core.refusals import Invalid, Missing, invalid


@transaction.atomic
def add(actor: User, club: Club, player: Player | None = None, name: str = "", **details: Any) -> Member:
    """A name is always someone new, which is how a club gets a namesake."""
    require_director(actor, club)
    if (player is None) == (not name):
        raise Invalid(_("Give exactly one of 'player' and 'name'."))
    if player is None:
        [player] = enrolling.create_records([name], club.pk, actor.pk)
    elif not ((player.user_id and not player.is_guest) or (player.is_unregistered and keeps(actor, player))):
        raise invalid("player", _("A member is an account, or a record that you keep."))
    enrolling.enrol(club.pk, [player], actor.pk)
    return _with_details(member_of(club, player), details)


@transaction.atomic
def update(actor: User, member: Member, name: str | None = None, **details: Any) -> Member:
    require_director(actor, member.club)
    if name is not None and tidy_name(name) != member.player.name:
        if not member.player.is_unregistered:
            raise invalid("name", _("Someone with an account chooses their own name."))
        require_keeper(actor, member.player)
        rename_unregistered(member.player, name)
    return _with_details(member, details)


def remove(actor: User, member: Member) -> None:
    """Their results stay, and their contact details go."""
    if member.player.user_id != actor.pk:
        require_director(actor, member.club)
    Member.objects.filter(pk=member.pk).update(active=False, email="", phone="")


def member_of(club: Club, player: Player) -> Member:
    member = club.members.filter(player=player).select_related("player").first()
    if member is None:
        raise Missing(_("That player is not a member of this club."))
    return member


def leave_clubs(player: Player) -> None:
    """As an account closes. A starting rating stays, since other members' ratings rest on it."""
    assert player.user is not None
    player.memberships.update(active=False, **dict.fromkeys(Member.PRIVATE_DETAILS, ""))
    player.spellings.all().delete()
    player.user.directed_clubs.clear()
    for model in (Claim, OrganiserRequest):
        model.objects.filter(user=player.user).delete()


def _with_details(member: Member, details: Mapping[str, Any]) -> Member:
    start = member.starting_rating
    for name, value in details.items():
        setattr(member, name, value)
    check_fields(member)
    member.save(update_fields=list(details))
    for step in settings.STARTING_RATING_STEPS if member.starting_rating != start else ():
        import_string(step)(member.club_id)
    return member
