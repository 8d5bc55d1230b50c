"""One reading of an event serves all its pages until something in it changes."""

from django.shortcuts import get_object_or_404
from django.utils.translation import get_language

from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors import editions
from tournaments.brackets.selectors.standings import mean_pr
from tournaments.core.shelf import Edition, Shelf
from tournaments.public.display.event import Event

MOST_ROWS = 20_000  # of pairings and entries, over all the events that a process remembers

events: Shelf[Event] = Shelf(MOST_ROWS, lambda event: 1 + len(event.cards) + len(event.entries))


def read_event(slug: str, edition: Edition | None = None) -> Event:
    return events.get((slug, get_language()), edition or editions.of_event(slug), lambda: _read(slug))


def _read(slug: str) -> Event:
    tournament = get_object_or_404(Tournament.objects.prefetch_related("stages"), slug=slug)
    return Event(tournament, mean_pr(tournament))
