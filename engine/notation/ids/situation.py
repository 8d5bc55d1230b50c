"""What an ID describes: a board, with the cube, the dice and the score around it."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.rules.errors import Unreadable
from engine.rules.position import Position, Side, seen_by
from engine.rules.words import gettext as _

POINTS = 24
MOST_CHECKERS = 15


@dataclass(frozen=True)
class Setting:
    """Everything about a moment of play but the checkers.

    Seat 0 is GNU Backgammon's player 0 and eXtreme Gammon's top player. While a double or a
    resignation waits for its answer, `turn` stays with the side whose roll it is.
    """

    turn: int = 1
    dice: tuple[int, int] | None = None
    cube: int = 1
    owner: int | None = None
    doubled: bool = False
    resigned: int = 0
    deciding: int = 1
    stage: int = 1  # GNU Backgammon's game state: 0 not begun, 1 playing, 2 over, 3 resigned, 4 dropped
    score: tuple[int, int] = (0, 0)
    length: int = 0  # 0 is a session
    crawford: bool = False
    jacoby: bool = False
    beavers: bool = False
    cube_limit: int = 1024


@dataclass(frozen=True)
class Situation:
    position: Position  # by seat
    setting: Setting

    @property
    def facing(self) -> Position:
        """The position with the side on roll first."""
        return seen_by(self.setting.turn, self.position)


def board_of(first: Sequence[int], second: Sequence[int], checkers: int) -> Position:
    """Build a position from each side's 24 points and bar. No ID counts the checkers that are off."""
    for point in range(POINTS):
        if first[point] and second[POINTS - 1 - point]:
            raise Unreadable(
                _("That position has both sides' checkers on the %(point)s-point.") % {"point": point + 1}
            )
    return _side_of(first, checkers), _side_of(second, checkers)


def _side_of(counts: Sequence[int], checkers: int) -> Side:
    if sum(counts) > checkers:
        raise Unreadable(
            _("That position gives a side %(count)s checkers, and the game has %(checkers)s.")
            % {"count": sum(counts), "checkers": checkers}
        )
    off = checkers - sum(counts)
    return Side(points=tuple(counts[:POINTS]), bar=counts[POINTS], off=off)
