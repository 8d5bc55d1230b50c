"""Positions for tests, drawn as boards.

The first side is X and the second O. Each cell is a point as X numbers it, so X moves right to left
along the top and then left to right along the bottom. `X3` is three checkers, and `X2/O1` is two of
X's on top of one of O's. Checkers that are not shown or listed have been borne off.
"""

from engine.rules.position import Side
from engine.rules.position_check import check_position
from engine.rules.variants import VARIANTS

CELLS = [*range(13, 25), *range(12, 0, -1)]


def board(slug, drawing, x=None, o=None):
    variant = VARIANTS[slug]
    cells = [cell for cell in drawing.split() if cell != "|"]
    points, pinned = {"X": {}, "O": {}}, {"X": [], "O": []}
    for number, cell in zip(CELLS, cells, strict=True):
        for depth, stack in enumerate(cell.split("/") if cell != "." else ()):
            own = number if stack[0] == "X" else variant.facing(number)
            points[stack[0]][own] = int(stack[1:])
            if depth:
                pinned[stack[0]].append(own)
    sides = [
        Side.of(points[name], pinned=tuple(sorted(pinned[name])), **(elsewhere or {}))
        for name, elsewhere in (("X", x), ("O", o))
    ]
    position = tuple(side._replace(off=variant.checkers - side.left) for side in sides)
    check_position(variant, position)
    return position
