from collections.abc import Sequence
from typing import Protocol

from django import template

from tournaments.analysis.selectors import totals_by_seat
from tournaments.analysis.totals import Totals

register = template.Library()


class Seated(Protocol):
    """A seat in the match with this id."""

    id: int
    seat: int | None


@register.filter
def with_pr(rows: Sequence[Seated]) -> list[tuple[Seated, float | None]]:
    """Each row with its seat's PR, if the match has been analysed."""
    found = totals_by_seat([row.id for row in rows])
    return [(row, None if row.seat is None else found.get((row.id, row.seat), Totals()).pr) for row in rows]
