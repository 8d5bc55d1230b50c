"""One game's state machine: the state, and what each event does to it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from engine.rules import events as ev
from engine.rules.mover import after_steps
from engine.rules.position import Position, Roll, dice_to_play, seen_by
from engine.rules.variant import Variant


class Phase(StrEnum):
    OPENING = "opening"  #: before the game's first dice to play
    ROLL = "roll"  #: `turn` rolls, or doubles
    MOVE = "move"
    NAME_DOUBLE = "name_double"
    CUBE = "cube"  #: `turn` has doubled, and the other side takes or drops
    RESIGNATION = "resignation"  #: `turn` has resigned, and the other side accepts or rejects
    OVER = "over"


class Cube(NamedTuple):
    """While a double is on offer, `value` is still the value before it."""

    value: int = 1
    owner: int | None = None


class Offer(NamedTuple):
    """A resignation, and the phase that play returns to if it is rejected."""

    value: int
    resume: Phase


@dataclass(frozen=True, slots=True)
class Game:
    number: int
    variant: Variant
    #: By seat.
    position: Position
    crawford: bool = False
    phase: Phase = Phase.OPENING
    turn: int | None = None
    dice: Roll | None = None
    cube: Cube = Cube()  # noqa: RUF009
    #: The dice are a double that was named after the bonus roll.
    named: bool = False
    offer: Offer | None = None
    #: How many resignations each seat has had rejected in this game.
    rejected: tuple[int, int] = (0, 0)

    @property
    def to_act(self) -> int | None:
        if self.turn is None or self.phase in (Phase.OPENING, Phase.OVER):
            return None
        return 1 - self.turn if self.phase in (Phase.CUBE, Phase.RESIGNATION) else self.turn


def apply_to_game(game: Game, event: ev.Event) -> Game:
    match event:
        case ev.Moved(seat, steps):
            moved = after_steps(game.variant, seen_by(seat, game.position), steps)
            return _end_turn(game, seat, seen_by(seat, moved), len(steps))
        case ev.Rolled(seat, dice):
            return replace(game, phase=Phase.MOVE, turn=seat, dice=dice)
        case ev.OpeningRolled(dice):
            return _open(game, dice)
        case ev.Passed(seat):
            return _end_turn(game, seat, game.position, 0)
        case ev.PositionSet(seat, position):
            return _end_turn(game, seat, position, 0)
        case ev.DoubleNamed(_, die):
            return replace(game, phase=Phase.MOVE, dice=(die, die), named=True)
        case ev.Doubled(seat):
            return replace(game, phase=Phase.CUBE, turn=seat, dice=None)
        case ev.Took(seat):
            return replace(game, phase=Phase.ROLL, turn=1 - seat, cube=Cube(game.cube.value * 2, seat))
        case ev.Resigned(seat, value):
            return replace(game, phase=Phase.RESIGNATION, turn=seat, offer=Offer(value, game.phase))
        case ev.Rejected(seat) if game.offer:
            rejected = (game.rejected[0] + seat, game.rejected[1] + 1 - seat)
            return replace(game, phase=game.offer.resume, offer=None, rejected=rejected)
        case ev.GameOver() | ev.MatchOver():
            return replace(game, phase=Phase.OVER, dice=None, named=False, offer=None)
    return game


def _open(game: Game, dice: Roll) -> Game:
    if dice[0] == dice[1]:
        return game
    starter = int(dice[1] > dice[0])
    if game.variant.rolls_afresh:
        return replace(game, turn=starter)
    return replace(game, phase=Phase.MOVE, turn=starter, dice=dice)


def _end_turn(game: Game, seat: int, position: Position, played: int) -> Game:
    """The named double, and then the extra roll, is earned by playing the part before it in full."""
    dice = dice_to_play(game.dice) if game.dice else None
    in_full = dice is not None and played == len(dice)
    if in_full and dice == game.variant.bonus_roll:
        return replace(game, position=position, phase=Phase.NAME_DOUBLE, dice=None)
    turn = seat if in_full and game.named else 1 - seat
    return replace(game, position=position, phase=Phase.ROLL, turn=turn, dice=None, named=False)
