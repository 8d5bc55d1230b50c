"""What may differ between games. Everything else reads these fields and never a game's name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from engine.rules.position import POINTS, Position, Side


class Contact(Enum):
    """What happens to a lone checker when the other side lands on it."""

    HIT = "hit"
    PIN = "pin"
    BLOCK = "block"


class Verdict(NamedTuple):
    """How a game ended on the board. `winner` indexes the position, and is None for a draw."""

    winner: int | None
    value: int
    how: str


MIRRORED = tuple(25 - point for point in POINTS)


@dataclass(frozen=True, eq=False, repr=False)
class Variant:
    slug: str
    name: str
    start: Side
    contact: Contact = Contact.HIT
    #: The other side's number for each of my points, from my 1-point up.
    opposite: tuple[int, ...] = MIRRORED
    cube: bool = True
    #: The most that a game is worth before the cube: 1 without gammons, 2 without backgammons.
    best_win: int = 3
    #: Whether results count towards ratings, which are kept for one game only.
    rated: bool = False
    #: Whether a preset may score a point for each checker that the loser has left.
    scores_checkers: bool = False
    #: The winner of the opening roll rolls again, instead of playing those two dice.
    rolls_afresh: bool = False
    #: The previous game's winner starts, without an opening roll.
    winner_starts: bool = False
    #: A roll (high die first) that earns a named double and then another roll.
    bonus_roll: tuple[int, int] | None = None
    #: Why a step is forbidden, given the mover's checkers by point (0 is off), the source and the target.
    step_rule: Callable[[Sequence[int], int, int], str | None] | None = None
    #: Why a play may not leave this position, mover first. Waived when it would forbid every play.
    result_rule: Callable[[Position], str | None] | None = None
    #: An ending other than bearing off, judged after each whole move.
    early_ending: Callable[[Position], Verdict | None] | None = None

    def __repr__(self) -> str:
        return f"<Variant {self.slug}>"

    @property
    def checkers(self) -> int:
        return self.start.left

    @property
    def position(self) -> Position:
        """The usual starting position."""
        return (self.start, self.start)

    def facing(self, point: int) -> int:
        """The other side's number for my `point`, and equally mine for theirs."""
        return self.opposite[point - 1]
