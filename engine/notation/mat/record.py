"""A match file as it is written, before any of it is judged against the rules."""

from dataclasses import dataclass, field
from enum import Enum, auto

from engine.rules.position import Position
from engine.rules.words import gettext as _


class Kind(Enum):
    ROLL = auto()
    DOUBLE = auto()
    BEAVER = auto()
    TAKE = auto()
    DROP = auto()
    RESIGN = auto()
    WIN = auto()
    LOSS = auto()
    SET_UP = auto()  # eXtreme Gammon's `; Set Pos=`


@dataclass(frozen=True, slots=True)
class Cell:
    """One entry in a game's two columns."""

    kind: Kind
    line: int
    text: str  # what follows the dice or the keyword
    offset: int  # where it starts on its line
    place: int = 0  # how many cells precede it in its row
    shared: bool = False  # whether its row has another cell
    dice: tuple[int, int] | None = None
    seat: int | None = None  # its column, 0 for the left, where the layout tells
    after: Position | None = None  # by seat: what an illegal play left, in a format that stores boards


@dataclass(frozen=True)
class Remark:
    """A warning: something in the file that does not add up, and where it is."""

    game: int
    line: int
    text: str
    unit: str = "line"  # what `line` counts: a file without lines has the moves of each game

    def __str__(self) -> str:
        if self.unit == "line":
            return _("Game %(game)s, line %(line)s: %(text)s") % {
                "game": self.game,
                "line": self.line,
                "text": self.text,
            }
        return _("Game %(game)s, move %(line)s: %(text)s") % {
            "game": self.game,
            "line": self.line,
            "text": self.text,
        }


@dataclass
class GameRecord:
    number: int
    line: int
    names: tuple[str, str] | None = None
    score: tuple[int, int] | None = None
    score_line: int = 0
    cells: list[Cell] = field(default_factory=list)


@dataclass
class Transcript:
    length: int | None = None  # 0 is a session
    players: tuple[str, str] = ("", "")
    tags: dict[str, str] = field(default_factory=dict)  # by lower-case name without spaces
    games: list[GameRecord] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    unit: str = "line"

    @property
    def games_begun(self) -> int:
        """Some programs end a file with the heading of a game that never was."""
        return len(self.games) - (len(self.games) > 1 and not self.games[-1].cells)

    @property
    def turns(self) -> int:
        return sum(len(game.cells) for game in self.games)
