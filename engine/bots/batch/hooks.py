"""A variant's own rules, over arrays.

A hook with an array twin here runs at full speed. Any other is left to the engine, one position at a time,
so a new variant needs nothing from this file.
"""

from collections.abc import Callable

import numpy as np

from engine.bots.batch.boards import POINTS, Boards, Flags, Indices, holding, pins, to_position
from engine.bots.batch.track import track_of
from engine.rules.variant import Variant
from engine.rules.variants import fevga, plakoto

_PAST_THE_CORNER = np.uint32((1 << 12) - 1)
_FIRST_QUARTER = np.uint32(sum(1 << point for point in fevga.FIRST_QUARTER))


def _fevga_steps(after: Boards, source: Indices, target: Indices) -> Flags:
    held = holding(after, 1)[:, 0]
    # A checker from the start cannot pass the corner in one step, so the board after the step tells.
    none_past = (held & _PAST_THE_CORNER == 0) & (after[:, 0, 0] == 0)
    too_soon = (source == fevga.START) & (after[:, 0, fevga.START] < fevga.CHECKERS - 1) & none_past
    whole_quarter = (target >= fevga.FIRST_QUARTER.start) & (held & _FIRST_QUARTER == _FIRST_QUARTER)
    allowed: Flags = ~(too_soon | whole_quarter)
    return allowed


def _fevga_results(variant: Variant, boards: Boards) -> Flags:
    stack = holding(boards, fevga.CHECKERS)[:, 1]
    six_ahead = stack - (stack >> np.uint32(6))
    held = track_of(variant).across(holding(boards, 1)[:, 0]) & POINTS
    allowed: Flags = (stack < 1 << 7) | (held & six_ahead != six_ahead)
    return allowed


def _plakoto_suspects(boards: Boards) -> Flags:
    trapped = pins(boards) >> np.uint32(plakoto.START) != 0
    safe = boards[:, :, plakoto.START] == 0
    suspects: Flags = (trapped[:, 0] & (trapped[:, 1] | safe[:, 1])) | (trapped[:, 1] & safe[:, 0])
    return suspects


_STEP_TWINS: dict[object, Callable[[Boards, Indices, Indices], Flags]] = {fevga.step_rule: _fevga_steps}
_RESULT_TWINS: dict[object, Callable[[Variant, Boards], Flags]] = {fevga.wall_rule: _fevga_results}
#: For an early ending, the boards that are worth asking it about.
_ENDING_SUSPECTS: dict[object, Callable[[Boards], Flags]] = {plakoto.mother_rule: _plakoto_suspects}


def plays_run_on_arrays(variant: Variant) -> bool:
    return variant.step_rule in (None, *_STEP_TWINS) and variant.result_rule in (None, *_RESULT_TWINS)


def steps_allowed(variant: Variant, after: Boards, source: Indices, target: Indices) -> Flags:
    return _STEP_TWINS[variant.step_rule](after, source, target)


def without_forbidden_plays(
    variant: Variant, boards: Boards, roll: Indices, dice_used: Indices
) -> tuple[Boards, Indices, Indices]:
    """Drop the results that the variant forbids, except for a roll that has no others."""
    if variant.result_rule is None:
        return boards, roll, dice_used
    allowed = _RESULT_TWINS[variant.result_rule](variant, boards)
    kept = np.flatnonzero(allowed | (np.bincount(roll, allowed) == 0)[roll])
    return boards.take(kept, axis=0), roll[kept], dice_used[kept]


def early_ends(variant: Variant, boards: Boards) -> tuple[Indices, Indices]:
    """The boards on which the game has ended early, and the first side's points there."""
    ended = []
    if ending := variant.early_ending:
        suspects = _ENDING_SUSPECTS.get(ending)
        for row in np.flatnonzero(suspects(boards)) if suspects else range(len(boards)):
            if verdict := ending(to_position(boards[row])):
                ended.append((row, -verdict.value if verdict.winner else verdict.value))
    rows, points = np.array(ended, np.intp).reshape(-1, 2).T
    return rows, points


def earns_double(variant: Variant, dice: Indices) -> Flags:
    """Which rolls, played in full, let the mover name a double."""
    high, low = variant.bonus_roll or (0, 0)
    earns: Flags = (dice.max(axis=1) == high) & (dice.min(axis=1) == low)
    return earns
