"""Takes down a file's games as a transcript, for formats that say outright who did what."""

import struct
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from engine.notation.ids.situation import board_of
from engine.notation.ids.xgid import write_board
from engine.notation.mat.reader import LONGEST_NAME, MAX_CELLS, MAX_GAMES, MAX_LENGTH
from engine.notation.mat.record import Cell, GameRecord, Kind, Remark, Transcript
from engine.notation.mat.sheets import one_line
from engine.notation.mat.text import Oversized
from engine.notation.mat.variations import VARIATIONS
from engine.rules.errors import Refused, Unreadable
from engine.rules.position import Position, seen_by
from engine.rules.variant import Variant
from engine.rules.variants import VARIANTS
from engine.rules.words import gettext as _
from engine.rules.words import grouped

UNRECORDED = "????"
_MOST_POINTS = 999_999
_IN_ITS_COLUMN = 2  # an offset that shows a result's seat to be meant
_DAMAGE = (
    *(ArithmeticError, AssertionError, AttributeError, EOFError, LookupError, RecursionError),
    *(TypeError, ValueError, struct.error, zlib.error),
)


@contextmanager
def refusing_damage(kind: str) -> Iterator[None]:
    """The libraries trust their input, and so fail on a damaged file in whatever way comes first."""
    try:
        yield
    except Refused:
        raise
    except _DAMAGE as error:
        raise Unreadable(
            _("That %(kind)s file is damaged, cut short, or in a form that cannot be read.") % {"kind": kind}
        ) from error


class Scribe:
    def __init__(self, length: int, players: Iterable[str], tags: dict[str, str]) -> None:
        if not 0 <= length <= MAX_LENGTH:
            raise Unreadable(
                _("That file's match is longer than %(most)s points, the most that is read.")
                % {"most": MAX_LENGTH}
            )
        left, right = (one_line(name)[:LONGEST_NAME] or f"Player {n}" for n, name in enumerate(players, 1))
        tags = {"variation": "backgammon"} | {name: one_line(value)[:200] for name, value in tags.items()}
        self.transcript = Transcript(length, (left, right), tags, unit="move")
        self.cells = 0

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.transcript.tags["variation"]]

    @property
    def game(self) -> GameRecord:
        return self.transcript.games[-1]

    def begin_game(self, left: int, right: int, number: int | None = None) -> None:
        games = self.transcript.games
        if len(games) >= MAX_GAMES:
            raise Oversized(
                _("That file is too large: a match file can have at most %(most)s games.")
                % {"most": grouped(MAX_GAMES)}
            )
        if not (0 <= left <= _MOST_POINTS and 0 <= right <= _MOST_POINTS):
            raise Unreadable(
                _("That file gives game %(number)s a score that no match can have.")
                % {"number": len(games) + 1}
            )
        games.append(GameRecord(number or len(games) + 1, 1, score=(left, right), score_line=1))

    def start_from(self, first: list[int], second: list[int]) -> None:
        """Each seat's 24 points and bar as a game begins. In the first game they tell which game it is."""
        for slug in VARIATIONS if len(self.transcript.games) == 1 else ():
            side = VARIANTS[slug].position[0]
            if first == second == [*side.points, side.bar]:
                self.transcript.tags["variation"] = slug
        if (position := self.board(first, second)) != self.variant.position:
            self.set_up(position)

    def board(self, first: list[int], second: list[int]) -> Position:
        return board_of(first, second, self.variant.checkers)

    def set_up(self, position: Position) -> None:
        if self.game.cells and self.game.cells[-1].kind is Kind.SET_UP:
            self.game.cells.pop()
        self.add(Kind.SET_UP, 0, write_board(seen_by(1, position)))

    def roll(self, seat: int, dice: Iterable[int], play: str, after: Position | None = None) -> None:
        first, second = dice
        known = first in range(1, 7) and second in range(1, 7)
        self.add(Kind.ROLL, seat, play, (int(first), int(second)) if known else None, after)

    def illegal_play(self, seat: int, dice: Iterable[int], after: Position) -> None:
        self.roll(seat, dice, "illegal play", after)

    def double(self, seat: int) -> None:
        """In answer to a double, it is a beaver."""
        answers = self.game.cells and self.game.cells[-1].kind in (Kind.DOUBLE, Kind.BEAVER)
        self.add(Kind.BEAVER if answers else Kind.DOUBLE, seat)

    def win(self, seat: int, points: int | None, the_match: bool = False) -> None:
        worth = f"{points} points" if points and 0 < points <= _MOST_POINTS else ""
        self.add(Kind.WIN, seat, worth + " and the match" * the_match)

    def add(
        self,
        kind: Kind,
        seat: int,
        text: str = "",
        dice: tuple[int, int] | None = None,
        after: Position | None = None,
    ) -> None:
        self.cells += 1
        if self.cells > MAX_CELLS:
            raise Oversized(
                _("That file is too large: a match file can have at most %(most)s turns.")
                % {"most": grouped(MAX_CELLS)}
            )
        cells = self.game.cells
        cells.append(Cell(kind, len(cells) + 1, text, _IN_ITS_COLUMN, dice=dice, seat=seat, after=after))

    def warn(self, text: str) -> None:
        self.transcript.warnings.append(Remark(self.game.number, len(self.game.cells) + 1, text))

    def cube_was_set(self, value: int) -> None:
        self.warn(
            _(
                "the cube is set to %(value)s without a double. "
                "The replay leaves that out, and the points stand."
            )
            % {"value": value}
        )

    def finish(self) -> Transcript:
        if not self.transcript.games:
            raise Unreadable(_("That file holds no game."))
        return self.transcript


def play_text(hops: Iterable[tuple[int, int]]) -> str:
    """From the mover's own points, with 25 for the bar and 0 or less for off."""
    return " ".join(f"{int(source)}/{max(int(target), 0)}" for source, target in hops)


def switch(on: object) -> str:
    return "on" if on else "off"
