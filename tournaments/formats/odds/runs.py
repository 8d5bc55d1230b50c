"""Many playings of one event at once, as arrays with a row for each run and a column for each player."""

import math
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tournaments.formats.odds import goals
from tournaments.formats.odds.goals import Form, Goal
from tournaments.formats.stage import Entry

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]

#: In place of a player. An array by player has one more column, which this reads and writes harmlessly.
NOBODY = -1
UNPLACED = -np.inf


def win_chances(leads: Floats, lengths: Floats | int) -> Floats:
    """`ratings.win_chance`, for many leads in rating at once."""
    chances: Floats = 1 / (1 + np.exp(leads * (np.sqrt(lengths) * (-math.log(10) / 2000))))
    return chances


def level_starts(ordered: Floats) -> Ints:
    """For each value of a sorted row, where its equals begin."""
    is_new = np.ones(ordered.shape, np.bool_)
    is_new[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
    starts: Ints = np.maximum.accumulate(is_new * np.arange(ordered.shape[1]), axis=1)
    return starts


class Runs:
    def __init__(self, entries: Sequence[Entry], form: Form, count: int, seed: int) -> None:
        self.entries, self.count = entries, count
        self.rng = np.random.default_rng(seed)
        self.ratings = np.array([*(form.ratings[entry] for entry in entries), 0.0])
        self.rows = np.arange(count)[:, None]
        self.chances = goals.no_chances()
        self._columns: dict[Entry | None, int] = {entry: column for column, entry in enumerate(entries)}

    def columns(self, entries: Iterable[Entry | None]) -> Ints:
        return np.array([self._columns.get(entry, NOBODY) for entry in entries], np.intp)

    def among(self, entries: Iterable[Entry]) -> Flags:
        found = np.zeros(len(self.ratings), np.bool_)
        found[self.columns(entries)] = True
        found[NOBODY] = False
        return found

    def by_player(self, value: float) -> Floats:
        return np.full((self.count, len(self.ratings)), value, np.float64)

    def first_wins(
        self, first: Ints, second: Ints, lengths: Floats | int, known: Floats | None = None
    ) -> Flags:
        """`known` has a chance that replaces the ratings' one, or NaN."""
        chances = win_chances(self.ratings[first] - self.ratings[second], lengths)
        if known is not None:
            chances = np.where(np.isnan(known), chances, known)
        return self.rng.random(first.shape) < chances

    def tally(self, goal: Goal, players: Ints) -> None:
        """These players get there, each in their own run."""
        counts = np.bincount(players[players != NOBODY])
        for column in np.flatnonzero(counts).tolist():
            self.chances[goal][self.entries[column]] += int(counts[column]) / self.count
