"""One reading of an event serves every visitor until something in it changes.

Each change makes all of an event's spectators fetch its page at once. Asking the database whether
anything differs costs a fraction of resolving and ranking the draw again, and can never be stale.
"""

from threading import Lock

from django.db.models import Model
from django.shortcuts import get_object_or_404

from tournaments.brackets.models import Pairing, Tournament
from tournaments.brackets.selectors.standings import mean_pr
from tournaments.public.display.cards import Stored
from tournaments.public.display.event import Event

MOST_ROWS = 20_000  # of pairings and entries, over all the events that a process remembers

_PAIRING = (
    *Stored._fields,
    "entry0_id",
    "entry1_id",
    "winner_id",
    "score0",
    "score1",
    "walkover",
    "result_id",
)
_ENTRY = ("id", "number", "namesake", "status", "checked_in", "last_chance", "entered_at")
_PLAYER = ("player_id", "player__name", "player__username", "player__user_id")

_lock = Lock()
_recent: dict[str, tuple[list[object], Event]] = {}  # by slug, the least recently used first


def read_event(slug: str) -> Event:
    tournament = get_object_or_404(Tournament.objects.prefetch_related("stages"), slug=slug)
    figures = mean_pr(tournament)
    facts: list[object] = [
        figures,
        *(_columns(row) for row in (tournament, *tournament.stages.all())),
        *Pairing.objects.filter(tournament=tournament).published().values_list(*_PAIRING),
        *tournament.entries.values_list(*_ENTRY, *_PLAYER),
    ]
    known = _recent.get(slug)
    event = known[1] if known and known[0] == facts else Event(tournament, figures)
    with _lock:
        _recent.pop(slug, None)
        _recent[slug] = (facts, event)
        while len(_recent) > 1 and sum(len(rows) for rows, _ in _recent.values()) > MOST_ROWS:
            del _recent[next(iter(_recent))]
    return event


def _columns(row: Model) -> list[object]:
    return [field.value_from_object(row) for field in row._meta.concrete_fields]
