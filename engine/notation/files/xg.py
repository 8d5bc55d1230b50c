"""eXtreme Gammon files. The library reads their records, and a play is known by the board that it left.

Its whole-match converter knows a play only by its analysis, and so loses those that were never analysed.
"""

from itertools import takewhile
from typing import Any

from gvformat.xg import read_xg

from engine.notation.files.scribe import UNRECORDED, Scribe, play_text, refusing_damage, switch
from engine.notation.files.sizes import inflate
from engine.notation.mat.record import Kind, Transcript
from engine.notation.plays import write_play
from engine.rules.errors import Unreadable
from engine.rules.plays import legal_plays
from engine.rules.position import Position, seen_by
from engine.rules.words import gettext as _

SIGNATURE = b"RGMH"
#: About 3,000 turns.
MAX_INFLATED = 16_000_000
_HEADER_BYTES = 8232
_PICTURE_SIZE = slice(20, 24)
_SESSION = 99_999
_DROP, _TAKE, _BEAVER = 0, 1, 2

Record = dict[str, Any]


def read_transcript(data: bytes) -> Transcript:
    with refusing_damage("eXtreme Gammon"):
        # The library would unpack any amount, so the same stream is measured first.
        inflate(data[_HEADER_BYTES + int.from_bytes(data[_PICTURE_SIZE], "little") :], MAX_INFLATED)
        (_kind, header), *records = read_xg(data)
        reader = _Reader(header)
        for kind, record in records:
            reader.take(kind, record)
        return reader.scribe.finish()


def _seat(player: int) -> int:
    return 0 if player == 1 else 1


def _sides(counts: list[int]) -> tuple[list[int], list[int]]:
    """The points and bar of the side that is counted up, and of the side that is counted down."""
    return [max(count, 0) for count in counts[1:]], [max(-count, 0) for count in counts[24::-1]]


def _whole(text: str) -> str:
    """The library leaves a character outside the basic plane as two halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class _Reader:
    def __init__(self, header: Record) -> None:
        self.length = 0 if header["match_length"] == _SESSION else header["match_length"]
        limit = header["cube_limit_code"]
        tags = {
            "crawford": switch(header["crawford"]),
            "jacoby": switch(header["jacoby"]),
            "cubelimit": str(2**limit) if 0 < limit < 16 else "",
            "event": _whole(header["event"]),
        }
        self.scribe = Scribe(self.length, (_whole(header["player1"]), _whole(header["player2"])), tags)
        self.position: Position | None = None

    def take(self, kind: str, record: Record) -> None:
        if kind == "header_game":
            self.scribe.begin_game(record["score1"], record["score2"])
            self.position = None
        elif kind == "cube" and record["doubled"] == 1:
            self._double(_seat(record["actif"]), record["take"])
        elif kind == "move" and any(record["dice"]):
            self._move(_seat(record["actifp"]), record)
        elif kind == "footer_game" and record["winner"] and record["points"] > 0:
            seat = _seat(record["winner"])
            self.scribe.win(seat, record["points"], 0 < self.length <= record[f"score{seat + 1}"])

    def _double(self, seat: int, answer: int) -> None:
        self.scribe.double(seat)
        if answer == _BEAVER:
            self.scribe.double(1 - seat)
        elif answer in (_DROP, _TAKE):
            self.scribe.add(Kind.TAKE if answer == _TAKE else Kind.DROP, 1 - seat)

    def _move(self, seat: int, record: Record) -> None:
        """The board before a play is player 1's view, and the board after it is the mover's."""
        scribe, dice, sides = self.scribe, record["dice"], _sides(record["pos_before"])
        if self.position is None:
            scribe.start_from(*sides)
        elif scribe.board(*sides) != self.position:
            scribe.set_up(scribe.board(*sides))
        self.position = before = scribe.board(*sides)
        if not any(record["pos_after"]):
            scribe.roll(seat, dice, UNRECORDED)
            return
        self.position = seen_by(seat, scribe.board(*_sides(record["pos_after"])))
        play = (
            ""
            if self.position == before
            else self._play(record, seen_by(seat, before), seen_by(seat, self.position))
        )
        if play is None:
            scribe.illegal_play(seat, dice, self.position)
        else:
            scribe.roll(seat, dice, play)

    def _play(self, record: Record, before: Position, after: Position) -> str | None:
        """A legal play from one board to the other, by the analysis's route if there is one."""
        played = next((each["moves"] for each in record["candidates"] if each["is_played"]), None)
        if played and not record["invalid_m"]:
            hops = takewhile(lambda hop: hop[0] > hop[1], zip(played[::2], played[1::2], strict=True))
            return play_text(
                (source + 1, target + 1) for source, target in takewhile(lambda hop: hop[0] >= 0, hops)
            )
        first, second = record["dice"]
        if not (1 <= first <= 6 and 1 <= second <= 6):
            raise Unreadable(_("That eXtreme Gammon file is damaged: it has a roll that no dice give."))
        plays = legal_plays(self.scribe.variant, before, (first, second))
        return next((write_play(play.steps) for play in plays if play.position == after), None)
