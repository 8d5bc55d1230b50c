"""A league's next season, made from this one's tables."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from players.models import Player, User
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors.overview import free_slug
from tournaments.brackets.selectors.people import people_of
from tournaments.brackets.services.entries import admission, joining, leaving, sides, squads
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import copying, setup
from tournaments.core.refusals import Conflict, Forbidden, invalid
from tournaments.formats.line_ups import players_needed
from tournaments.seasons.models import Season
from tournaments.seasons.selectors.divisions import Division, divisions
from tournaments.seasons.services import keeping

_LADDER = ("up", "up_wins", "down_wins")
_OF_ONE_SEASON = ("starts_at", "deadline", "seed", "festival", "auto_start")
_NAME_STEM = 80


class Next(NamedTuple):
    season: Season
    events: Sequence[Tournament]  # from the top
    left_out: Sequence[Entry]  # those who withdrew, were disqualified, or may no longer play


@transaction.atomic
def next_season(actor: User, season: Season, name: str, slug: str, **ladder: int | None) -> Next:
    """Its divisions have the old ones' settings and are not started, so anything in them can be changed."""
    season = keeping.locked(actor, season)
    if following := Season.objects.filter(previous=season).first():
        raise Conflict(_("%(season)s already follows this season.") % {"season": following}, "already_made")
    if ladder:
        season = keeping.update(actor, season, {"up_wins": None, "down_wins": None} | ladder)
    old = divisions(season)
    _check_over(old)
    kept = {name: getattr(season, name) for name in ("club", "points", *_LADDER)}
    new = keeping.create(actor, kept | {"name": name, "slug": slug, "previous": season})
    fields: list[list[Entry]] = [[] for _division in old]
    left_out: list[Entry] = []
    placed: set[Player] = set()  # whoever played in two divisions goes on from the higher
    for index, division in enumerate(old):
        for line, move in division.lines:
            people = _going_on(line.entry, division.event)
            if people and placed.isdisjoint(people):
                fields[index + move].append(line.entry)
                placed.update(each for each in people if not each.is_bot)
            elif line.entry.player not in placed:
                left_out.append(line.entry)
    events = [_open(actor, new, each.event, field) for each, field in zip(old, fields, strict=True)]
    return Next(new, events, left_out)


@transaction.atomic
def move(actor: User, season: Season, entry: Entry, to: Tournament) -> Entry:
    """To another division, before either has started."""
    keeping.locked(actor, season)
    events = season.events.filter(pk__in=(entry.tournament_id, to.pk))
    if len(events) != 2:
        raise invalid("to", _("Choose another division of this season."))
    if any(event.status != Tournament.Status.OPEN for event in events):
        raise Conflict(_("A player can change division only before both have started."), "started")
    leaving.withdraw(actor, entry)
    return _enter(actor, to, [entry], _people)[0]


def _check_over(old: Sequence[Division]) -> None:
    if not old:
        raise Conflict(
            _("This season is not a league. Give each of its events a division of its own."), "no_league"
        )
    for event, _lines in old:
        if event.status != Tournament.Status.FINISHED:
            detail = _("%(event)s is not over. Enter its last results, or close it.")
            raise Conflict(detail % {"event": event}, "not_over")


def _going_on(entry: Entry, event: Tournament) -> list[Player]:
    """Those of its people who may still play, or nobody if they are too few."""
    everyone = _people(entry)
    people = [each for each in everyone if _may_play(each, event)]
    least = players_needed(event.boards, 0) if entry.player.is_team else len(everyone)
    return [] if entry.is_out or len(people) < least else people


def _may_play(person: Player, event: Tournament) -> bool:
    try:
        admission.check_allowed(event, [person])
    except Forbidden:
        return False
    return not person.is_closed


def _open(actor: User, season: Season, old: Tournament, field: Sequence[Entry]) -> Tournament:
    name = _("%(season)s, division %(number)s") % {"season": season.name[:_NAME_STEM], "number": old.division}
    own: Mapping[str, Any] = {
        "name": name,
        "slug": free_slug(f"{season.slug[:45]}-{old.division}"),
        "season": season,
        "capacity": old.capacity and max(old.capacity, len(field)),
    }
    kept = {name: getattr(old, name) for name in setup.SETTINGS if name not in _OF_ONE_SEASON}
    event = copying.create_like(actor, old, {**kept, **own})
    _enter(actor, event, field, lambda entry: _going_on(entry, entry.tournament))
    return event


def _enter(
    actor: User, event: Tournament, field: Sequence[Entry], people: Callable[[Entry], Sequence[Player]]
) -> list[Entry]:
    """A team keeps its order and its captain. A pair that is called after its members still is."""
    entrants = [
        Entrant(name=sides.given_name(entry.player), members=[Entrant(player=each) for each in people(entry)])
        if entry.player.is_side
        else Entrant(player=entry.player)
        for entry in field
    ]
    entries = joining.enter_many(actor, event, entrants)
    for old, new, entrant in zip(field, entries, entrants, strict=True):
        others = [each.player for each in entrant.members[1:]]
        if others and (captain := old.player.members.filter(is_captain=True, person__in=others).first()):
            squads.set_members(actor, new, entrant.members, captain=captain.person)
    return entries


def _people(entry: Entry) -> list[Player]:
    return people_of([entry])[entry.pk]
