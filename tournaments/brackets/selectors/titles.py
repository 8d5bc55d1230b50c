"""Who won what. An event is ranked once for each revision, and only its winners are kept."""

from collections.abc import Iterable
from typing import NamedTuple

from players.models import Player
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors.people import entries_of
from tournaments.brackets.selectors.standings import standings
from tournaments.core.shelf import Edition, Shelf

MOST_EVENTS = 50_000
#: A player's latest, among which their titles are sought.
EVENTS_A_PLAYER = 1000

_winners: Shelf[list[int]] = Shelf(MOST_EVENTS, lambda ids: 1)


class Title(NamedTuple):
    event: Tournament
    winners: list[Entry]  # several if they share first place; none if it was closed with no leader


def titles_in(events: Iterable[Tournament]) -> list[Title]:
    """Of finished events."""
    ids = {event: _winner_ids(event) for event in events}
    entries = Entry.objects.select_related("player").in_bulk([pk for some in ids.values() for pk in some])
    return [Title(event, [entries[pk] for pk in some]) for event, some in ids.items()]


def titles_of(player: Player) -> list[Tournament]:
    """Newest first, those won in a pair or a team included."""
    if player.is_bot:
        return []
    finished = entries_of(player).filter(tournament__status=Tournament.Status.FINISHED)
    entries = finished.select_related("tournament").order_by("-tournament__finished_at")[:EVENTS_A_PLAYER]
    return list(dict.fromkeys(each.tournament for each in entries if each.pk in _winner_ids(each.tournament)))


def _winner_ids(event: Tournament) -> list[int]:
    return _winners.get(
        event.pk, Edition.read(lambda: (event.created_at, event.revision)), lambda: _read(event)
    )


def _read(event: Tournament) -> list[int]:
    first = [line.standing for line in standings(event) if line.standing.rank == 1]
    is_open = event.closed_early and any(each.shared or not each.wins for each in first)
    return [] if is_open else [each.entry for each in first if not each.disqualified]
