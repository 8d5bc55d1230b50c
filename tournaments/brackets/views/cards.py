"""A pairing as every page shows it: two lines, each a name or what the seat is waiting for."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from tournaments.brackets.models import Entry, Pairing
from tournaments.formats import stage as pure
from tournaments.formats.fixtures import FirstLoserOf, Fixture, Nobody, Seed, Source, WinnerOf


class Stored(NamedTuple):
    """What the formats do not know of a pairing. A stage has thousands, so these are not model instances."""

    id: int
    stage_id: int
    key: str
    title: str
    status: str
    play: str
    table: int | None
    deadline: datetime | None
    match_id: int | None
    match__status: str | None
    match__player0_id: int | None
    match__score0: int | None
    match__score1: int | None


@dataclass(frozen=True, slots=True)
class Line:
    entry: Entry | None
    label: str
    score: str = ""
    outcome: str = ""  # "won", "lost" or ""
    match_seat: int | None = None  # while a hosted match is open: whose live score this line shows


@dataclass(frozen=True, slots=True)
class Card:
    pairing: pure.Pairing
    stored: Stored
    number: int  # within the stage, for "Loser of 12"
    lines: tuple[Line, Line]

    @property
    def fixture(self) -> Fixture:
        return self.pairing.fixture

    @property
    def is_open(self) -> bool:
        return self.stored.status in Pairing.OPEN

    @property
    def is_live(self) -> bool:
        playing = Pairing.Status.PLAYING in (self.stored.status, self.stored.match__status)
        return self.is_open and playing

    @property
    def is_match(self) -> bool:
        """Two players meet here, or may yet."""
        return not any(self.pairing.byes)

    @property
    def remark(self) -> str:
        if self.pairing.walkover:
            return "Walkover" if self.pairing.winner else "Neither came"
        return "Not played" if self.is_match and self.pairing.status is pure.Status.VOID else ""

    @property
    def winner(self) -> Entry | None:
        return next((line.entry for line in self.lines if line.outcome == "won"), None)

    def sides(self, entry_id: int) -> tuple[Line, Line]:
        """This entry's line, then the other."""
        first, second = self.lines
        return (first, second) if first.entry and first.entry.pk == entry_id else (second, first)


def deal(
    pairings: Mapping[str, pure.Pairing], stored: Mapping[str, Stored], entries: Mapping[int, Entry]
) -> dict[str, Card]:
    numbers = {key: number for number, key in enumerate(pairings, start=1)}

    def line(pairing: pure.Pairing, seat: int) -> Line:
        entry = entries.get(pairing.entries[seat] or 0)
        if entry is not None:
            return _seated(pairing, stored[pairing.fixture.key], seat, entry)
        if not pairing.byes[seat]:
            return Line(None, _awaited(pairing.fixture.sources[seat], pairings, numbers))
        leaver = entries.get(pairing.vacated or 0)
        return Line(None, f"Bye ({leaver.name} left)" if leaver else "Bye")

    return {
        key: Card(pairing, stored[key], numbers[key], (line(pairing, 0), line(pairing, 1)))
        for key, pairing in pairings.items()
        if key in stored  # the two are read a moment apart
    }


def _seated(pairing: pure.Pairing, stored: Stored, seat: int, entry: Entry) -> Line:
    if pairing.beaten:
        won = pairing.winner == entry.pk
        score = str(pairing.score[seat]) if pairing.score else "W" if won else ""
        return Line(entry, entry.name, score, "won" if won else "lost")
    if pairing.decided or stored.match_id is None:
        return Line(entry, entry.name, outcome="won" if pairing.winner == entry.pk else "")
    # A correction can exchange the seats of a match under way; two bots of a level are the same player.
    same_way_round = (stored.match__player0_id == entry.player_id) == (seat == 0)
    match_seat = seat if same_way_round or entry.number > 1 else 1 - seat
    live = (stored.match__score0, stored.match__score1)[match_seat]
    return Line(entry, entry.name, str(live) if stored.match__status != "waiting" else "", "", match_seat)


def _awaited(source: Source, pairings: Mapping[str, pure.Pairing], numbers: Mapping[str, int]) -> str:
    """Name the match that will fill a seat, looking through any byes on the way."""
    if isinstance(source, Seed | Nobody):
        return ""
    feeder = pairings[source.key]
    if isinstance(source, FirstLoserOf) and feeder.decided:
        return "Bye holder, if beaten"
    if not isinstance(source, WinnerOf):
        return f"Loser of {numbers[source.key]}"
    if any(feeder.byes):
        return _awaited(feeder.fixture.sources[feeder.byes[0]], pairings, numbers)
    return f"Winner of {numbers[source.key]}"
