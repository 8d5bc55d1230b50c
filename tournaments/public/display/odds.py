"""Odds as a table, a short list and a chart."""

from collections.abc import Sequence
from typing import NamedTuple

from tournaments.brackets.models import Entry, Tournament
from tournaments.core.charts import Chart, chart_of
from tournaments.forecasts.selectors.history import history
from tournaments.forecasts.services.odds import Odds, Row
from tournaments.forecasts.wording import name_of
from tournaments.formats.odds.goals import TITLE, Goal

MOST_LINES = 5


class Table(NamedTuple):
    headings: list[str]
    rows: list[tuple[Entry, list[float]]]


def table_of(odds: Odds, rows: Sequence[Row]) -> Table:
    """Without the rounds that are already settled."""
    goals = [goal for goal in odds.chances if goal == TITLE or not goal.stage or _is_open(odds, goal)]
    return Table(
        [name_of(goal) for goal in goals],
        [(row.entry, [row.chances[goal] for goal in goals]) for row in rows],
    )


def _is_open(odds: Odds, goal: Goal) -> bool:
    return any(share < 1 - 1e-9 for share in odds.chances[goal].values())


def movement(tournament: Tournament, entries: Sequence[Entry]) -> Chart | None:
    points = history(tournament)
    return chart_of(
        [
            (each.label, [100 * point.titles.get(each.pk, 0) for point in points])
            for each in entries[:MOST_LINES]
        ]
    )
