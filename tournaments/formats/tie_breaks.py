"""Separating entries that are level, by an ordered list of tie-breaks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from tournaments.formats.records import Record
from tournaments.formats.settings import TieBreak
from tournaments.formats.stage import Entry


class Margin(NamedTuple):
    """Why a place is above the next: the tie-break that parted them, and the two figures."""

    tie_break: TieBreak
    own: float
    next: float
    over: Entry  # one of the next place


@dataclass(frozen=True, slots=True)
class Place:
    """Entries that nothing separates, and the last tie-break that parted them from others."""

    entries: list[Entry]
    decided_by: TieBreak | None = None
    margin: Margin | None = None


def levels(entries: Iterable[Entry], key: Callable[[Entry], Any]) -> list[list[Entry]]:
    """Equals together, the highest first, and otherwise in the order given."""
    return [list(level) for _, level in groupby(sorted(entries, key=key, reverse=True), key)]


class TieBreaker:
    """`figures` holds what each tie-break made of each entry; head-to-head only where it was applied."""

    def __init__(
        self, order: Sequence[TieBreak], records: Mapping[Entry, Record], mean_pr: Mapping[Entry, float]
    ) -> None:
        self.order = order
        self.records = records
        self.figures: dict[Entry, dict[TieBreak, float]] = {}
        for entry, record in records.items():
            known = self._figures(record) if order else {}
            if entry in mean_pr:
                known[TieBreak.MEAN_PR] = round(mean_pr[entry], 2)  # as it is shown
            self.figures[entry] = {tie_break: known[tie_break] for tie_break in order if tie_break in known}

    def separate(self, tied: list[Entry]) -> list[Place]:
        places = [Place(tied)]
        for tie_break in self.order:
            places = [part for place in places for part in self._split(place, tie_break)]
        # A later tie-break may have reordered those below, so name whoever now comes next.
        return [
            replace(place, margin=place.margin and place.margin._replace(over=lower.entries[0]))
            for place, lower in pairwise(places)
        ] + places[-1:]

    def _figures(self, record: Record) -> dict[TieBreak, float]:
        """A bye is an opponent with no wins, so it is the one that the cut leaves out."""
        faced = [self.records[opponent].score for opponent in record.opponents] + [0] * record.byes
        return {
            TieBreak.BUCHHOLZ: sum(faced),
            TieBreak.BUCHHOLZ_CUT: sum(faced) - min(faced, default=0),
            TieBreak.SONNEBORN_BERGER: sum(self.records[opponent].score for opponent in record.defeated)
            + sum(self.records[opponent].score / 2 for opponent in record.drawn),
            TieBreak.POINT_DIFFERENCE: record.point_difference,
            TieBreak.BOARDS_WON: record.scored,
        }

    def _split(self, place: Place, tie_break: TieBreak) -> list[Place]:
        if len(place.entries) == 1:
            return [place]
        if tie_break is TieBreak.HEAD_TO_HEAD:
            return self._head_to_head(place)
        if any(tie_break not in self.figures[entry] for entry in place.entries):
            return [place]
        sign = -1 if tie_break is TieBreak.MEAN_PR else 1
        return _parted(place, tie_break, {e: self.figures[e][tie_break] for e in place.entries}, sign)

    def _head_to_head(self, place: Place) -> list[Place]:
        """Wins among all those tied, if they have all met; then again among any who are still level."""
        tied = set(place.entries)
        if len(tied) == 1 or any(
            len(tied.intersection(self.records[e].opponents)) < len(tied) - 1 for e in tied
        ):
            return [place]
        wins = {entry: self.records[entry].score_against(tied) for entry in tied}
        for entry in tied:
            self.figures[entry].setdefault(TieBreak.HEAD_TO_HEAD, wins[entry])
        parts = _parted(place, TieBreak.HEAD_TO_HEAD, wins)
        return parts if len(parts) == 1 else [last for part in parts for last in self._head_to_head(part)]


def _parted(place: Place, tie_break: TieBreak, figures: Mapping[Entry, float], sign: int = 1) -> list[Place]:
    parts = levels(place.entries, lambda entry: sign * figures[entry])
    if len(parts) == 1:
        return [place]
    margins = [
        Margin(tie_break, figures[upper[0]], figures[lower[0]], lower[0]) for upper, lower in pairwise(parts)
    ]
    return [Place(part, tie_break, by) for part, by in zip(parts, (*margins, place.margin), strict=True)]
