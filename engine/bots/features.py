"""A network's inputs: the checkers on each point, and a few things that a small network is slow to learn.

Arrays here have one column a board. Changing any input means training every network again.
"""

import numpy as np

from engine.bots.batch.boards import (
    BAR,
    ENTRY,
    HOME,
    OFF,
    ONE,
    POINTS,
    WAITING,
    Boards,
    Floats,
    Masks,
    highest,
    holding,
    pins,
)
from engine.bots.batch.track import track_of
from engine.rules.variant import Contact, Variant

_SUMMARIES = 22
_POINT_NUMBERS = np.arange(1, 25, dtype=np.uint32)[:, None]
_DICE = np.arange(1, 7, dtype=np.uint32)[:, None]
_HIGH, _LOW = np.tril_indices(6, -1)
_DISTANCE = np.array([*range(26), 25])
# What each checker adds to the pips, the pips to come home, the quarters to cross, and those far back.
_TALLIES = np.array(
    [_DISTANCE, np.maximum(_DISTANCE - 6, 0), (_DISTANCE + 5) // 6, _DISTANCE > 18], np.float32
)


def input_count(variant: Variant) -> int:
    return 2 * (24 * (5 if variant.contact is Contact.PIN else 4) + _SUMMARIES)


def encode(variant: Variant, boards: Boards) -> Floats:
    """The inputs for boards whose first side is about to roll."""
    counts = np.ascontiguousarray(boards[:, :, : WAITING + 1].transpose(1, 2, 0))
    inputs = np.empty((2, input_count(variant) // 2, len(boards)), np.float32)
    points = counts[:, 1:25]
    inputs[:, 0:24] = points == 1
    inputs[:, 24:48] = points >= 2
    inputs[:, 48:72] = points >= 3
    np.multiply(np.maximum(points, 3) - 3, np.float32(0.35), out=inputs[:, 72:96])
    if variant.contact is Contact.PIN:
        inputs[:, 96:120] = pins(boards).T[:, None] >> _POINT_NUMBERS & ONE
    for row, summary in enumerate([*_race(variant, counts), *_contact(variant, boards, counts)]):
        inputs[:, row - _SUMMARIES] = summary
    return inputs.reshape(-1, len(boards))


def _race(variant: Variant, counts: Boards) -> list[Floats]:
    """How far each side has to go, to win and to save the gammon."""
    amounts = counts.astype(np.float32)
    pips, to_home, quarters, far_back = (_TALLIES @ amounts).transpose(1, 0, 2)
    bar, off, left = amounts[:, BAR], amounts[:, OFF], variant.checkers - amounts[:, OFF]
    # A race is decided by the lead over the root of its length; a checker wastes a pip or so.
    work = pips + 0.6 * left
    lead = (work[::-1] - work) / np.sqrt(work[::-1] + work + 8)
    to_first_off = 0.5 * to_home + 2 * (quarters - left) + 4
    gammon_lead = (work[::-1] - to_first_off) / np.sqrt(work[::-1] + to_first_off + 8)
    return [
        np.minimum(bar, 1),
        np.maximum(bar - 1, 0) * 0.5,
        amounts[:, WAITING] * 0.2,
        off * (2 / variant.checkers),
        np.minimum(off, 1),
        pips * 0.01,
        np.tanh(lead * 0.5) * 2,
        np.tanh(lead * 0.12) * 2,
        np.tanh(gammon_lead * 0.4) * (off == 0),
        np.minimum(far_back, 6) * 0.3,
    ]


def _contact(variant: Variant, boards: Boards, counts: Boards) -> list[Floats]:
    """What each side can hit, and what stands in its way."""
    track = track_of(variant)
    open_points, blots = (np.ascontiguousarray(masks.T) for masks in track.obstacles(boards))
    placed = np.ascontiguousarray(holding(boards, 1).T)
    bar = counts[:, BAR]
    checkers = placed | ((bar > 0) | (counts[:, WAITING] > 0)) * ENTRY
    free = checkers & ~pins(boards).T
    rear = ONE << highest(checkers)
    behind_rear = rear - ONE
    ahead = (track.across(placed)[::-1] & behind_rear) != 0
    in_contact = ahead | ((checkers[::-1] >= ENTRY) & (checkers != 0))
    landings = _landings(free, bar, open_points)
    escapes = _full_moves(rear, open_points | ~POINTS)
    walls = POINTS & ~open_points & behind_rear
    entries = _count(~open_points & (HOME << np.uint32(18))) / 6
    return [
        in_contact.astype(np.float32),
        highest(checkers).astype(np.float32) / 24,
        _share(landings & blots[:, None]) * 2,
        _share(landings & (blots & ~HOME)[:, None]) * 2,
        _share(landings & (blots & ~np.uint32((1 << 16) - 1))[:, None]) * 2,
        _count(blots & behind_rear) * 0.4,
        (1 - _share(escapes)) * 2,
        _longest_run(walls) * 0.3,
        entries * entries * 2,
        entries * entries * (bar > 0) * 2,
        _count(free[:, None] >> _DICE & open_points[:, None]).mean(axis=1) * 0.3,
        _share(landings),
    ]


def _landings(free: Masks, bar: Boards, open_points: Masks) -> Masks:
    """For each side and roll (15 mixed, then 6 doubles), the points it can land on, near enough."""
    free, bar, open_points = free[:, None], bar[:, None], open_points[:, None]
    first = np.where(bar > 0, ENTRY, free) >> _DICE & open_points
    movable = (first | free) * ((first != 0) & (bar < 2))
    onward = movable[:, _HIGH] >> _DICE[_LOW] | movable[:, _LOW] >> _DICE[_HIGH]
    mixed = first[:, _HIGH] | first[:, _LOW] | onward & open_points
    doubles = first
    for used in range(1, 4):
        doubles = doubles | ((doubles | free) * ((first != 0) & (bar <= used))) >> _DICE & open_points
    return np.concatenate([mixed, doubles], axis=1)


def _full_moves(checker: Masks, open_points: Masks) -> Masks:
    """For each side and roll, where one checker lands by taking two dice."""
    open_points = open_points[:, None]
    first = checker[:, None] >> _DICE & open_points
    mixed = first[:, _HIGH] >> _DICE[_LOW] | first[:, _LOW] >> _DICE[_HIGH]
    targets: Masks = np.concatenate([mixed, first >> _DICE], axis=1)
    return targets & open_points


def _share(by_roll: Masks) -> Floats:
    """The share of the 36 rolls whose mask is not empty."""
    found = (by_roll != 0).view(np.uint8)
    ways: Boards = found.sum(axis=1, dtype=np.uint8) + found[:, :15].sum(axis=1, dtype=np.uint8)
    return ways.astype(np.float32) / 36


def _count(masks: Masks) -> Floats:
    return np.bitwise_count(masks).astype(np.float32)


def _longest_run(masks: Masks) -> Floats:
    """The most points in a row, up to a full prime."""
    length = np.zeros(masks.shape, np.float32)
    for _ in range(6):
        length += masks != 0
        masks = masks & masks >> ONE
    return length
