"""A season's table. Nothing of it is stored, so it follows every correction and merge."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from players.models import Player
from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors.people import entries_of
from tournaments.core.shelf import Edition, Shelf
from tournaments.formats.points import Earning
from tournaments.seasons.models import Season
from tournaments.seasons.selectors.divisions import division_events, divisions
from tournaments.seasons.selectors.showings import Showing, showings

MOST_KEPT = 20_000  # rows and their parts, over all the tables that a process keeps


class Part(NamedTuple):
    """Where some of a player's points came from."""

    event: Tournament
    showing: Showing
    earning: Earning
    counts: bool


@dataclass(frozen=True, slots=True)
class Row:
    rank: int
    shared: bool
    player: Player
    points: float
    parts: Sequence[Part] = ()
    division: int | None = None

    @property
    def name(self) -> str:
        return self.player.name


_kept: Shelf[list[Row]] = Shelf(MOST_KEPT, lambda rows: 1 + sum(1 + len(row.parts) for row in rows))


def edition_of(slug: str) -> Edition:
    """Differs whenever the season, its neighbours or any of its events does."""
    own = ("created_at", "name", "points", "up", "up_wins", "down_wins", "club__name", "club__slug")
    neighbours = ("previous__name", "previous__slug", "following__name", "following__slug")
    season = Season.objects.filter(slug=slug).values_list(*own, *neighbours)
    events = Tournament.objects.filter(season__slug=slug).order_by("pk").values_list("pk", "revision")
    return Edition.read(lambda: (repr(season.first()), tuple(events)))


def table(season: Season) -> Sequence[Row]:
    """A race's players by their points, or a league's division by division."""
    return _kept.get(season.pk, edition_of(season.slug), lambda: _read(Season.objects.get(pk=season.pk)))


def is_race(season: Season) -> bool:
    return season.points is not None or not division_events(season)


def finished_events(season: Season) -> list[Tournament]:
    return list(season.events.filter(status=Tournament.Status.FINISHED).order_by("started_at", "pk"))


def _read(season: Season) -> list[Row]:
    return _race(season) if is_race(season) else _league(season)


def _race(season: Season) -> list[Row]:
    scheme, earned = season.scheme, defaultdict(list)
    for event in finished_events(season):
        for each in showings(event):
            earning = scheme.earning(each.lengths_won, each.place, each.sharers, each.field, event.weight)
            earned[each.player].append((event, each, earning))
    scored = []
    for player, found in earned.items():
        counted = scheme.counted([earning.total for *_, earning in found])
        parts = [Part(*part, counts) for part, counts in zip(found, counted, strict=True)]
        scored.append((round(sum(part.earning.total for part in parts if part.counts), 6), player, parts))
    scored.sort(key=lambda each: (-each[0], each[1].folded, each[1].pk))
    rows: list[Row] = []
    for points, tied in groupby(scored, lambda each: each[0]):
        level, rank = list(tied), len(rows) + 1
        rows += [Row(rank, len(level) > 1, player, points, parts) for _, player, parts in level]
    return rows


def _league(season: Season) -> list[Row]:
    rows: list[Row] = []
    for event, lines in divisions(season):
        above = len(rows)
        for line, _ in lines:
            row = line.standing
            points = row.wins if row.points is None else row.points
            rows.append(Row(above + row.rank, row.shared, line.entry.player, points, division=event.division))
    return rows


def places_of(player: Player, most: int) -> list[tuple[Season, Row]]:
    """In their latest seasons."""
    seasons = Season.objects.filter(pk__in=entries_of(player).values("tournament__season")).order_by("-pk")
    own = {player.pk, *player.side_ids()}
    return [
        (season, row)
        for season in seasons.select_related("club")[:most]
        for row in table(season)
        if row.player.pk in own
    ]
