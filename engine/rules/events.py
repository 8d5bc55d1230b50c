"""What can happen in a match. Each event carries its facts, so a log replays without judging them again."""

from dataclasses import dataclass
from typing import ClassVar

from engine.rules.position import Position, Roll, Step

Score = tuple[int, int]


@dataclass(frozen=True, slots=True)
class GameStarted:
    type: ClassVar[str] = "game_started"
    number: int
    variant: str
    position: Position
    score: Score
    crawford: bool = False
    #: The seat that starts without an opening roll.
    starter: int | None = None


@dataclass(frozen=True, slots=True)
class OpeningRolled:
    """Seat 0's die, then seat 1's."""

    type: ClassVar[str] = "opening_roll"
    dice: Roll


@dataclass(frozen=True, slots=True)
class Rolled:
    type: ClassVar[str] = "roll"
    seat: int
    dice: Roll


@dataclass(frozen=True, slots=True)
class Moved:
    type: ClassVar[str] = "move"
    seat: int
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Passed:
    type: ClassVar[str] = "pass"
    seat: int


@dataclass(frozen=True, slots=True)
class PositionSet:
    """In a match from a file: `seat`'s turn ended in this position, by a play that steps cannot express."""

    type: ClassVar[str] = "position_set"
    seat: int
    position: Position


@dataclass(frozen=True, slots=True)
class DoubleNamed:
    type: ClassVar[str] = "name_double"
    seat: int
    die: int


@dataclass(frozen=True, slots=True)
class Doubled:
    type: ClassVar[str] = "double"
    seat: int


@dataclass(frozen=True, slots=True)
class Took:
    type: ClassVar[str] = "take"
    seat: int


@dataclass(frozen=True, slots=True)
class Dropped:
    type: ClassVar[str] = "drop"
    seat: int


@dataclass(frozen=True, slots=True)
class Resigned:
    """An offer of a single game (1), a gammon (2) or a backgammon (3)."""

    type: ClassVar[str] = "resign"
    seat: int
    value: int


@dataclass(frozen=True, slots=True)
class Accepted:
    type: ClassVar[str] = "accept"
    seat: int


@dataclass(frozen=True, slots=True)
class Rejected:
    type: ClassVar[str] = "reject"
    seat: int


@dataclass(frozen=True, slots=True)
class GameOver:
    """`points` is the game's full worth, `value` its worth before the cube, and `score` is after it.

    `how` is `borne_off`, `dropped`, `resigned`, `blocked`, or an ending of the variant's own.
    """

    type: ClassVar[str] = "game_over"
    winner: int | None
    points: int
    value: int
    how: str
    score: Score


@dataclass(frozen=True, slots=True)
class PointsAwarded:
    """Penalty points, given to `seat`. `score` is after them."""

    type: ClassVar[str] = "penalty"
    seat: int
    points: int
    score: Score


@dataclass(frozen=True, slots=True)
class MatchOver:
    """`ending` is `played` or `forfeit`, or the host's word for its own ruling."""

    type: ClassVar[str] = "match_over"
    winner: int | None
    score: Score
    ending: str = "played"


Event = (
    GameStarted
    | OpeningRolled
    | Rolled
    | Moved
    | Passed
    | PositionSet
    | DoubleNamed
    | Doubled
    | Took
    | Dropped
    | Resigned
    | Accepted
    | Rejected
    | GameOver
    | PointsAwarded
    | MatchOver
)
