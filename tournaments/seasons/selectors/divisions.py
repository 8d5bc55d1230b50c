"""A league's divisions, and who would change division as things stand."""

from collections.abc import Sequence
from typing import NamedTuple

from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors.standings import Line, current_standings
from tournaments.formats.league import Finisher
from tournaments.formats.standings import RE_ENTERED
from tournaments.seasons.models import Season


class Division(NamedTuple):
    event: Tournament
    lines: Sequence[tuple[Line, int]]  # each with -1 for going up, 1 for going down, or 0


def division_events(season: Season) -> list[Tournament]:
    """From the top. Empty unless the season is a league: one event in each of its divisions."""
    events = list(season.events.exclude(division=None).order_by("division"))
    return events if len({event.division for event in events}) == len(events) else []


def next_division(season: Season) -> int | None:
    """For another event of a league."""
    return max(((event.division or 0) + 1 for event in division_events(season)), default=None)


def divisions(season: Season) -> list[Division]:
    events = division_events(season)
    tables = [[line for line in current_standings(event) if _holds_place(line)] for event in events]
    moves = season.ladder.moves(
        [[Finisher(line.entry.pk, line.standing.wins) for line in lines] for lines in tables]
    )
    return [
        Division(event, [(line, moves[line.entry.pk]) for line in lines])
        for event, lines in zip(events, tables, strict=True)
    ]


def _holds_place(line: Line) -> bool:
    return line.standing.note != RE_ENTERED
