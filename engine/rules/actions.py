"""What a player can ask for, and which of those are open to them."""

from dataclasses import dataclass
from enum import StrEnum

from engine.rules.cube import can_double
from engine.rules.game import Phase
from engine.rules.match import MatchState
from engine.rules.position import Play
from engine.rules.spans import Span

#: Rejected resignations that a seat may make in one game, so that offers cannot stall it.
MAX_REJECTED = 5


class Kind(StrEnum):
    ROLL = "roll"
    MOVE = "move"
    DOUBLE = "double"
    TAKE = "take"
    DROP = "drop"
    RESIGN = "resign"
    ACCEPT = "accept"
    REJECT = "reject"
    NAME_DOUBLE = "name_double"
    FORFEIT = "forfeit"


@dataclass(frozen=True, slots=True)
class Action:
    """`spans` belongs to a move, `value` to a resignation and `die` to a named double."""

    kind: Kind
    spans: tuple[Span, ...] = ()
    value: int = 0
    die: int = 0

    @classmethod
    def move(cls, play: Play) -> "Action":
        return cls(Kind.MOVE, tuple(Span(step.source, step.target, step.hit) for step in play.steps))


_CHOICES = {
    Phase.ROLL: (Kind.ROLL,),
    Phase.MOVE: (Kind.MOVE,),
    Phase.NAME_DOUBLE: (Kind.NAME_DOUBLE,),
    Phase.CUBE: (Kind.TAKE, Kind.DROP),
    Phase.RESIGNATION: (Kind.ACCEPT, Kind.REJECT),
}


def legal_actions(state: MatchState, seat: int) -> list[Kind]:
    """A seat may forfeit at any time, and resign on its own turn."""
    if state.over:
        return []
    game = state.game
    if game.to_act != seat:
        return [Kind.FORFEIT]
    kinds = list(_CHOICES[game.phase])
    if can_double(state, seat):
        kinds.append(Kind.DOUBLE)
    if game.turn == seat and game.rejected[seat] < MAX_REJECTED:
        kinds.append(Kind.RESIGN)
    return [*kinds, Kind.FORFEIT]
