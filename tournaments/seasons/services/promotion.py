"""A league's next season, made from this one's tables."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from players.models import Player, User
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors.overview import free_slug
from tournaments.brackets.selectors.people import people_of
from tournaments.brackets.selectors.stages import spec_of
from tournaments.brackets.services.entries import admission, joining, leaving
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import setup
from tournaments.core.refusals import Conflict, Forbidden, invalid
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
    for index, division in enumerate(old):
        for line, move in division.lines:
            (fields[index + move] if _plays_on(line.entry, division.event) else left_out).append(line.entry)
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
    return joining.enter(actor, to, _as_entrant(entry))


def _check_over(old: Sequence[Division]) -> None:
    if not old:
        raise Conflict(
            _("This season is not a league. Give each of its events a division of its own."), "no_league"
        )
    for event, _lines in old:
        if event.status != Tournament.Status.FINISHED:
            detail = _("%(event)s is not over. Enter its last results, or close it.")
            raise Conflict(detail % {"event": event}, "not_over")


def _plays_on(entry: Entry, event: Tournament) -> bool:
    try:
        admission.check_allowed(event, _people(entry))
    except Forbidden:
        return False
    return not (entry.is_out or any(each.is_closed for each in _people(entry)))


def _open(actor: User, season: Season, old: Tournament, field: Sequence[Entry]) -> Tournament:
    name = _("%(season)s, division %(number)s") % {"season": season.name[:_NAME_STEM], "number": old.division}
    own: Mapping[str, Any] = {
        "name": name,
        "slug": free_slug(f"{season.slug[:45]}-{old.division}"),
        "season": season,
        "capacity": old.capacity and max(old.capacity, len(field)),
    }
    kept = {name: getattr(old, name) for name in setup.SETTINGS if name not in _OF_ONE_SEASON}
    event = setup.create(actor, {**kept, **own}, [spec_of(stage) for stage in old.stages.all()])
    joining.enter_many(actor, event, [_as_entrant(entry) for entry in field])
    return event


def _as_entrant(entry: Entry) -> Entrant:
    if not entry.player.is_side:
        return Entrant(player=entry.player)
    return Entrant(name=entry.player.name, members=[Entrant(player=each) for each in _people(entry)])


def _people(entry: Entry) -> list[Player]:
    return people_of([entry])[entry.pk]
