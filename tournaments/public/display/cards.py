"""A pairing as every page shows it: two lines, each a name or what the seat is waiting for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.brackets.models import Entry, Pairing, Play
from tournaments.brackets.schedule import Schedule
from tournaments.formats import stage as pure
from tournaments.formats.fixtures import FirstLoserOf, Fixture, Nobody, Seed, Source, WinnerOf
from tournaments.public.display.wording import length_of


class Stored(NamedTuple):
    """What the formats do not know of a pairing. A stage has thousands, so these are not model instances."""

    id: int
    stage_id: int
    key: str
    title: str
    status: str
    play: str
    table: int | None
    wait: Any  # read as it is stored, and then put into words
    deadline: datetime | None
    scheduled_at: datetime | None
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
    outcome: str = ""  # "won", "lost", "drawn" or ""
    match_seat: int | None = None  # while a hosted match is open: whose live score this line shows


@dataclass(frozen=True, slots=True)
class Card:
    pairing: pure.Pairing
    stored: Stored
    number: int  # within the stage, for "Loser of 12"
    lines: tuple[Line, Line]
    schedule: Schedule = field(compare=False)

    @property
    def length(self) -> str:
        return length_of(self.schedule.terms_for(self.fixture))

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
    def awaits_table(self) -> bool:
        is_ready = self.is_open and not self.is_live and not self.is_encounter
        return is_ready and self.stored.play == Play.BOARD and not self.stored.table

    @property
    def is_encounter(self) -> bool:
        return all(line.entry is not None and line.entry.player.is_team for line in self.lines)

    @property
    def is_match(self) -> bool:
        """Two players meet here, or may yet."""
        return not any(self.pairing.byes)

    @property
    def remark(self) -> str:
        if self.pairing.walkover:
            return _("Walkover") if self.pairing.winner else _("Neither came")
        return _("Not played") if self.is_match and self.stored.status == Pairing.Status.VOID else ""

    @property
    def winner(self) -> Entry | None:
        return next((line.entry for line in self.lines if line.outcome == "won"), None)

    def sides(self, entry_id: int) -> tuple[Line, Line]:
        """This entry's line, then the other."""
        first, second = self.lines
        return (first, second) if first.entry and first.entry.pk == entry_id else (second, first)


def deal(
    pairings: Mapping[str, pure.Pairing],
    stored: Mapping[str, Stored],
    entries: Mapping[int, Entry],
    schedule: Schedule,
) -> dict[str, Card]:
    """A card for each pairing. One that was retired between the two reads is left out."""
    dealer = _Dealer(pairings, entries)
    return {
        key: dealer.card(pairing, stored[key], schedule) for key, pairing in pairings.items() if key in stored
    }


class _Dealer:
    def __init__(self, pairings: Mapping[str, pure.Pairing], entries: Mapping[int, Entry]) -> None:
        self.pairings = pairings
        self.entries = entries
        self.names = {pk: entry.label for pk, entry in entries.items()}
        self.numbers = {key: number for number, key in enumerate(pairings, start=1)}

    def card(self, pairing: pure.Pairing, stored: Stored, schedule: Schedule) -> Card:
        lines = (self.line(pairing, stored, 0), self.line(pairing, stored, 1))
        return Card(pairing, stored, self.numbers[stored.key], lines, schedule)

    def line(self, pairing: pure.Pairing, stored: Stored, seat: int) -> Line:
        pk = pairing.entries[seat]
        if pk is None and not pairing.byes[seat]:
            return Line(None, self.awaited(pairing.fixture.sources[seat]))
        if pk is None:
            return Line(
                None,
                _("Bye (%(name)s left)") % {"name": self.names[pairing.vacated]}
                if pairing.vacated
                else _("Bye"),
            )
        entry, name, won = self.entries[pk], self.names[pk], pairing.winner == pk
        if pairing.is_draw and pairing.score:
            return Line(entry, name, str(pairing.score[seat]), "drawn")
        if pairing.beaten:
            score = str(pairing.score[seat]) if pairing.score else pgettext("matches won", "W") if won else ""
            return Line(entry, name, score, "won" if won else "lost")
        if pairing.status is not pure.Status.READY or stored.match_id is None:
            return Line(entry, name, outcome="won" if won else "")
        # A correction can exchange the seats of a match that is under way.
        match_seat = seat ^ (stored.match__player0_id != self.entries[pairing.players[0]].player_id)
        live = (stored.match__score0, stored.match__score1)[match_seat]
        return Line(entry, name, "" if stored.match__status == "waiting" else str(live), "", match_seat)

    def awaited(self, source: Source) -> str:
        """Name the match that will fill a seat, looking through any byes on the way."""
        if isinstance(source, Seed | Nobody):
            return ""
        feeder = self.pairings[source.key]
        if isinstance(source, FirstLoserOf) and feeder.winner:
            return _("%(name)s, if beaten") % {"name": self.names[feeder.winner]}
        if not isinstance(source, WinnerOf):
            return _("Loser of %(match)s") % {"match": self.numbers[source.key]}
        if any(feeder.byes):
            return self.awaited(feeder.fixture.sources[feeder.byes[0]])
        return _("Winner of %(match)s") % {"match": self.numbers[source.key]}
