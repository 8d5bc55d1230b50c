"""Every legal result of many rolls at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.bots.batch import hooks
from engine.bots.batch.boards import (
    BAR,
    ENTRY,
    HOME,
    ONE,
    WAITING,
    WIDTH,
    Boards,
    Indices,
    Masks,
    highest,
    holding,
    members,
    pins,
    to_boards,
    to_position,
)
from engine.bots.batch.track import track_of
from engine.rules.plays import legal_plays
from engine.rules.variant import Contact, Variant

Keys = NDArray[np.uint64]

# Zobrist keys: a result is known by the sum of its steps' keys, whatever order they came in.
_PLACE_KEYS, _HIT_KEYS = np.random.default_rng(0).integers(1 << 63, size=(2, WIDTH), dtype=np.uint64)
_ROLL_KEY = np.uint64(0x9E3779B97F4A7C15)


class Results(NamedTuple):
    """Distinct results, grouped by the roll they come from. A roll that cannot be played keeps its board."""

    boards: Boards
    roll: Indices
    dice_used: Indices


class _Partials(NamedTuple):
    """Plays in the making. A line is one roll with its dice in one order."""

    boards: Boards
    line: Indices
    key: Keys
    last_source: Indices

    def pick(self, rows: Indices) -> "_Partials":
        return _Partials(
            self.boards.take(rows, axis=0), self.line[rows], self.key[rows], self.last_source[rows]
        )


def results_of(variant: Variant, boards: Boards, dice: Indices) -> Results:
    """What the first side of each board can make of its pair of dice."""
    if not hooks.plays_run_on_arrays(variant):
        return _ask_the_engine(variant, boards, dice)
    results = _Search(variant, boards, dice).results()
    return Results(*hooks.without_forbidden_plays(variant, *results))


def _ask_the_engine(variant: Variant, boards: Boards, dice: Indices) -> Results:
    found = []
    for roll, (board, (first, second)) in enumerate(zip(boards, dice.tolist(), strict=True)):
        position = to_position(board)
        plays = legal_plays(variant, position, (first, second))
        found += [(play.position, roll, len(play.steps)) for play in plays] or [(position, roll, 0)]
    positions, rolls, dice_used = zip(*found, strict=True)
    return Results(to_boards(positions), np.array(rolls, np.intp), np.array(dice_used, np.intp))


class _Search:
    """Plays all the rolls one die at a time."""

    def __init__(self, variant: Variant, boards: Boards, dice: Indices) -> None:
        self.variant = variant
        self.track = track_of(variant)
        self.boards = boards
        high, low = dice.max(axis=1), dice.min(axis=1)
        mixed = np.flatnonzero(high != low)
        self.roll = np.concatenate([np.arange(len(boards)), mixed])
        self.dice = np.concatenate([high, low[mixed]]), np.concatenate([low, high[mixed]])
        self.open = self.track.obstacles(boards)[0][self.roll, 0]
        # Moving the rearmost checker first loses no result, unless a hook judges each step.
        self.rear_first = variant.step_rule is None

    def results(self) -> Results:
        lines = np.arange(len(self.roll))
        keys = self.roll.astype(np.uint64) * _ROLL_KEY
        stages = [_Partials(self.boards.take(self.roll, axis=0), lines, keys, np.full(len(lines), BAR))]
        for used in range(4):
            partials = stages[-1]
            if used >= 2:
                rows = np.flatnonzero((self.dice[0] == self.dice[1])[partials.line])
                partials = partials.pick(rows if self.rear_first else rows[_distinct(partials.key[rows])])
            stages.append(self._step(partials, self.dice[used % 2][partials.line]))
        return self._fullest(stages)

    def _fullest(self, stages: list[_Partials]) -> Results:
        """Keep the plays that use the most dice and, of those that use one, the higher die."""
        line = np.concatenate([stage.line for stage in stages])
        used = np.repeat(np.arange(len(stages)), [len(stage.line) for stage in stages])
        roll = self.roll[line]
        merit = 2 * used + ((used == 1) & (line < len(self.boards)))
        best = np.zeros(len(self.boards), np.intp)
        np.maximum.at(best, roll, merit)
        rows = np.flatnonzero(merit == best[roll])
        rows = rows[_distinct(np.concatenate([stage.key for stage in stages])[rows])]
        rows = rows[np.argsort(roll[rows], kind="stable")]
        boards = np.concatenate([stage.boards for stage in stages]).take(rows, axis=0)
        return Results(boards, roll[rows], used[rows])

    def _step(self, partials: _Partials, die: Indices) -> _Partials:
        sources = self._sources(partials, die.astype(np.uint32))
        if self.rear_first:
            sources &= ((2 << partials.last_source) - 1).astype(np.uint32)
        parent, source = members(sources)
        target = np.maximum(source - die[parent], 0)
        boards = partials.boards.take(parent, axis=0)
        key = partials.key[parent] + self._move(boards, source, target)
        stepped = _Partials(boards, partials.line[parent], key, source)
        if self.rear_first:
            return stepped
        return stepped.pick(np.flatnonzero(hooks.steps_allowed(self.variant, boards, source, target)))

    def _sources(self, partials: _Partials, die: Masks) -> Masks:
        """The points from which each partial play can move its next die."""
        boards = partials.boards
        on_bar = boards[:, 0, BAR] > 0
        checkers = holding(boards, 1)[:, 0] | (on_bar | (boards[:, 0, WAITING] > 0)) * ENTRY
        pinned = pins(boards)[:, 0]
        sources: Masks = np.where(on_bar, ENTRY, checkers & ~pinned) & (self.open[partials.line] << die)
        home = np.flatnonzero((checkers <= HOME) & (pinned == 0))
        if len(home):
            sources[home] |= checkers[home] & (ONE << np.minimum(die[home], highest(checkers[home])))
        return sources

    def _move(self, boards: Boards, source: Indices, target: Indices) -> Keys:
        """Move one checker on each board, in place, and return the keys of those steps."""
        cells = boards.reshape(-1)
        mine = np.arange(len(boards)) * (2 * WIDTH)
        source = np.where((source == BAR) & (boards[:, 0, BAR] == 0), WAITING, source)
        cells[mine + source] -= 1
        cells[mine + target] += 1
        key: Keys = _PLACE_KEYS[target] - _PLACE_KEYS[source]
        faced = self.track.facing[target]
        landed_on = (cells[mine + WIDTH + faced] == 1) & (target > 0)
        if self.track.contact is Contact.HIT:
            hit = np.flatnonzero(landed_on)
            cells[mine[hit] + WIDTH + faced[hit]] = 0
            cells[mine[hit] + WIDTH + BAR] += 1
            key[hit] += _HIT_KEYS[target[hit]]
        elif self.track.contact is Contact.PIN:
            freed = (cells[mine + source] == 0) << self.track.facing[np.minimum(source, BAR)]
            pins(boards)[:, 1] = (pins(boards)[:, 1] | (landed_on << faced)) & ~freed
        return key


def _distinct(keys: Keys) -> Indices:
    """One index for each distinct key."""
    order = np.argsort(keys)
    ordered = keys[order]
    first = np.ones(len(keys), np.bool_)
    first[1:] = ordered[1:] != ordered[:-1]
    return order[first]
