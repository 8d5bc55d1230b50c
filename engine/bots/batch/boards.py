"""Many positions in one array, and sets of points as bit masks.

A board is two rows of 32 bytes, one a side. Byte 0 counts the checkers off, 1 to 24 those on the side's own
points, then come the bar and the waiting checkers. The last four bytes are the mask of its pinned points.
In a mask, bit n stands for point n.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from engine.rules.position import Position, Side

Boards = NDArray[np.uint8]
Masks = NDArray[np.uint32]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
Floats = NDArray[np.floating]

OFF, BAR, WAITING = 0, 25, 26
WIDTH = 32
ONE = np.uint32(1)
POINTS = np.uint32((1 << 25) - 2)
HOME = np.uint32((1 << 7) - 2)
ENTRY = np.uint32(1 << BAR)


def to_boards(positions: Iterable[Position]) -> Boards:
    data = bytearray().join(_row(side) for position in positions for side in position)
    return np.frombuffer(data, np.uint8).reshape(-1, 2, WIDTH)


def to_position(board: Boards) -> Position:
    return _side(board[0].tobytes()), _side(board[1].tobytes())


def _row(side: Side) -> bytes:
    pinned = sum(1 << point for point in side.pinned)
    return bytes((side.off, *side.points, side.bar, side.waiting, 0)) + pinned.to_bytes(4, "little")


def _side(row: bytes) -> Side:
    mask = int.from_bytes(row[28:], "little")
    pinned = tuple(point for point in range(1, 25) if mask >> point & 1) if mask else ()
    return Side(points=tuple(row[1:25]), bar=row[BAR], off=row[OFF], waiting=row[WAITING], pinned=pinned)


def turned(boards: Boards) -> Boards:
    """The same boards with the other side first."""
    return boards.take((1, 0), axis=1)


def holding(boards: Boards, at_least: int) -> Masks:
    """For each board and side, the points with so many checkers."""
    places: Masks = np.packbits(boards >= at_least, bitorder="little").view("<u4").reshape(-1, 2)
    return places & POINTS


def pins(boards: Boards) -> Masks:
    """For each board and side, its pinned points. Writing to the result changes the boards."""
    return boards.view("<u4")[:, :, 7]


def highest(masks: Masks) -> Masks:
    """The highest point of each mask, or 0 for an empty one."""
    return (np.frexp((masks | ONE).astype(np.float64))[1] - 1).astype(np.uint32)


def members(masks: Masks) -> tuple[Indices, Indices]:
    """Every point of every mask: the mask's index and the point, in order."""
    bits = np.unpackbits(masks.astype("<u4", copy=False).view(np.uint8), bitorder="little")
    found = np.flatnonzero(bits.view(np.bool_))
    return found >> 5, found & 31


def run_starts(groups: Indices) -> Indices:
    """Where each run of equal values begins."""
    return np.flatnonzero(np.diff(groups, prepend=-1))


def best_in_runs(groups: Indices, scores: Floats) -> Indices:
    """The index of the highest score in each group. Groups run from 0 upwards, with none left out."""
    top = np.flatnonzero(scores == np.maximum.reduceat(scores, run_starts(groups))[groups])
    return top[run_starts(groups[top])]
