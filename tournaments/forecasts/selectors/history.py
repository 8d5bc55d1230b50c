"""How the chances of the title have moved."""

from typing import NamedTuple

from tournaments.brackets.models import Tournament
from tournaments.forecasts.models import VERSION, Moment
from tournaments.matches.terms import check_version

MOST_POINTS = 100


class Point(NamedTuple):
    results: int
    titles: dict[int, float]


def history(tournament: Tournament) -> list[Point]:
    """Oldest first. A long one is thinned evenly, and keeps its ends."""
    moments = Moment.objects.filter(tournament=tournament)
    counts = list(moments.values_list("results", flat=True))
    if len(counts) > MOST_POINTS:
        kept = [counts[n * (len(counts) - 1) // (MOST_POINTS - 1)] for n in range(MOST_POINTS)]
        moments = moments.filter(results__in=kept)
    found = []
    for results, figures in moments.values_list("results", "figures"):
        check_version(figures["version"], VERSION)
        found.append(Point(results, dict(figures["titles"])))
    return found
