"""Whether play is too good, or too bad, to be the player's own. This module needs no Django."""

import math
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from tournaments.analysis.care import Care

#: How many of the latest matches are looked at together.
WINDOW = 5
#: A weighted PR that the best people seldom keep up over several matches.
BEST_OF_PEOPLE = 2.0
#: Getting better is no cause for a flag until it reaches this.
STRONG = 6.0
#: How many times fewer, or more, errors than usual it takes.
FACTOR = 2
FEWEST_DECISIONS = 150
#: Good and bad days, as a standard deviation of the weighted PR's logarithm.
_FORM = 0.15
#: Standard errors that chance exceeds once in a hundred times.
_SURE = 2.33


class Sign(StrEnum):
    BEYOND_PEOPLE = "beyond_people"
    BEYOND_RECORD = "beyond_record"


class Finding(NamedTuple):
    recent: Care
    record: Care
    signs: tuple[Sign, ...]


def interval(care: Care) -> tuple[float, float]:
    """Holds the true weighted PR 98 times in 100."""
    factor = math.exp(_SURE * math.hypot(care.log_error, _FORM))
    return care.weighted_pr / factor, care.weighted_pr * factor


def far_better(better: Care, worse: Care) -> bool:
    if min(better.decisions, worse.decisions) < FEWEST_DECISIONS:
        return False
    doubt = math.hypot(better.log_error, worse.log_error, _FORM)
    return math.log(worse.weighted_pr / better.weighted_pr / FACTOR) > _SURE * doubt


def compare(recent: Care, record: Care) -> Finding:
    signs = []
    if recent.decisions >= FEWEST_DECISIONS and interval(recent)[1] < BEST_OF_PEOPLE:
        signs.append(Sign.BEYOND_PEOPLE)
    if recent.weighted_pr < STRONG and far_better(recent, record):
        signs.append(Sign.BEYOND_RECORD)
    return Finding(recent, record, tuple(signs))


def review(matches: Sequence[Care], marked: Sequence[int] = ()) -> tuple[Sequence[int], Finding]:
    """The most telling run of a player's matches, which come oldest first, and what it shows.

    The runs are the `marked` matches, such as an event's, and the latest few. The record is all before them.
    """
    latest = range(max(0, len(matches) - WINDOW), len(matches))
    found = [
        (run, compare(Care.total(matches[n] for n in run), Care.total(matches[: min(run, default=0)])))
        for run in ([marked] if marked else []) + [latest]
    ]
    return max(found, key=lambda each: len(each[1].signs))
