"""Pairs and teams. Each is a player row that stands for its members, in one event."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db.models import Count
from django.utils.translation import gettext as _

from players.models import PAIR, TEAM, Player, SideMember
from players.names import NAME_LENGTH, new_handle, tidy_name, validate_name
from players.services.naming import rename
from tournaments.brackets.models import Entry, Sides, Tournament
from tournaments.core.refusals import Conflict, invalid
from tournaments.formats.line_ups import MAX_SQUAD, players_needed


def check_settings(old: Tournament, new: Tournament) -> None:
    """Those who have entered must still be able to play."""
    if old.sides != new.sides and old.entries.exists():
        raise invalid("sides", _("The event has entries, so what an entry is can no longer change."))
    if new.sides == Sides.TEAM and old.boards != new.boards:
        teams = Player.objects.filter(pk__in=old.entries.exclude(status__in=Entry.OUT).values("player"))
        small = teams.annotate(size=Count("members")).filter(size__lt=players_needed(new.boards, 0)).first()
        if small is not None:
            raise invalid("boards", _("%(team)s has too few members for that many boards.") % {"team": small})


def check_kind(tournament: Tournament, has_members: bool) -> None:
    if has_members and tournament.sides == Sides.SINGLE:
        raise invalid("members", _("This event is for single players, so an entry has no members."))
    if not has_members and tournament.sides == Sides.PAIR:
        raise invalid("members", _("This event is for pairs, so an entry needs its two members."))
    if not has_members and tournament.sides == Sides.TEAM:
        raise invalid("members", _("This event is for teams, so an entry needs a name and its members."))


def create(tournament: Tournament, name: str, people: Sequence[Player]) -> Player:
    """The first of a team is its captain. A pair with no name is called after its two."""
    check_members(tournament, people)
    handle = new_handle(PAIR if tournament.sides == Sides.PAIR else TEAM)
    side = Player.objects.create(username=handle, name=_name(tournament, name, people))
    _store(side, people, people[0], is_named=bool(name.strip()))
    return side


def change(
    tournament: Tournament, side: Player, name: str, people: Sequence[Player], captain: Player
) -> None:
    check_members(tournament, people, side)
    if captain not in people:
        raise invalid("captain", _("The captain must be one of the squad."))
    new_name = _name(tournament, name, people)
    side.members.all().delete()
    _store(side, people, captain, is_named=bool(name.strip()))
    rename(side, new_name)


def given_name(side: Player) -> str:
    """Empty if it is called after its members."""
    return "" if side.members.filter(names_side=True).exists() else side.name


def check_members(tournament: Tournament, people: Sequence[Player], side: Player | None = None) -> None:
    """Nobody is in two of an event's sides, except one that has withdrawn."""
    _check_size(tournament, len(people))
    if any(person.is_bot or person.is_side for person in people):
        raise invalid("members", _("Only people can be members of a pair or a team."))
    if len(set(people)) < len(people):
        raise invalid("members", _("Somebody is named twice."))
    others = tournament.entries.exclude(status=Entry.Status.WITHDRAWN).exclude(player=side)
    taken = SideMember.objects.filter(person__in=people, side__in=others.values("player"))
    if member := taken.select_related("person", "side").first():
        detail = _("%(player)s has already entered this event, in %(side)s.")
        raise Conflict(detail % {"player": member.person, "side": member.side}, "already_entered")


def member_renamed(person: Player) -> None:
    """A pair that is called after its members follows their names."""
    for side in Player.objects.filter(members__person=person, members__names_side=True).order_by("pk"):
        rename(side, _called_after(side.people))


def squad_sizes(tournament: Tournament) -> str:
    sizes = {"least": players_needed(tournament.boards, 0), "most": MAX_SQUAD}
    return _("A team in this event has from %(least)s to %(most)s members.") % sizes


def _check_size(tournament: Tournament, size: int) -> None:
    if tournament.sides == Sides.PAIR and size != 2:
        raise invalid("members", _("A pair has two members."))
    least = players_needed(tournament.boards, 0)
    if tournament.sides == Sides.TEAM and not least <= size <= MAX_SQUAD:
        raise invalid("members", squad_sizes(tournament))


def _name(tournament: Tournament, name: str, people: Sequence[Player]) -> str:
    if not (name := tidy_name(name)):
        if tournament.sides == Sides.TEAM:
            raise invalid("name", _("A team needs a name."))
        return _called_after(people)
    try:
        validate_name(name)
    except ValidationError as error:
        raise invalid("name", error.messages[0]) from None
    return name


def _called_after(people: Sequence[Player]) -> str:
    return " & ".join(str(person)[: NAME_LENGTH // 2 - 2] for person in people)


def _store(side: Player, people: Sequence[Player], captain: Player, is_named: bool) -> None:
    SideMember.objects.bulk_create(
        SideMember(
            side=side,
            person=person,
            order=order,
            is_captain=side.is_team and person == captain,
            names_side=not is_named,
        )
        for order, person in enumerate(people)
    )
