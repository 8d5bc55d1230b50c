"""Who may do what in an event."""

from enum import StrEnum

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from players.models import User
from tournaments.brackets.models import Tournament
from tournaments.clubs.models import Club


class Role(StrEnum):
    OWNER = "owner"  # a club's directors have this role in its events, and a superuser in all
    ASSISTANT = "assistant"  # only enters results


def role(user: User | AnonymousUser, tournament: Tournament) -> Role | None:
    if not isinstance(user, User) or not user.is_active:
        return None
    if user.is_superuser or (user.may_organise and tournament.owner_id == user.pk):
        return Role.OWNER
    if tournament.club_id and Club.objects.directed_by(user).filter(pk=tournament.club_id).exists():
        return Role.OWNER
    return Role.ASSISTANT if tournament.assistants.filter(pk=user.pk).exists() else None


def events_owned(user: User | AnonymousUser) -> QuerySet[Tournament]:
    if not isinstance(user, User) or not user.may_organise:
        return Tournament.objects.none()
    if user.is_superuser:
        return Tournament.objects.all()
    return Tournament.objects.filter(Q(owner=user) | Q(club__in=Club.objects.directed_by(user)))


def events_for(user: User | AnonymousUser) -> QuerySet[Tournament]:
    """The events in which this user has any role."""
    if not isinstance(user, User) or not user.is_active:
        return Tournament.objects.none()
    return Tournament.objects.filter(Q(pk__in=events_owned(user)) | Q(pk__in=user.assisted_tournaments.all()))
