"""Who waits for a qualifier, who has won one, and who holds a seat in the play-off."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import QuerySet

from tournaments.brackets.models import Entry, Stage, Tournament
from tournaments.brackets.selectors.stages import sheet_of
from tournaments.formats import qualifiers
from tournaments.formats import stage as pure
from tournaments.formats.qualifiers import Seat
from tournaments.formats.settings import Format


class Progress(NamedTuple):
    size: int
    started: int
    queue: list[Entry]
    seats: list[Entry]
    playing: list[Entry]

    @property
    def wanted(self) -> int:
        """How many more it takes to start the next."""
        return self.size - len(self.queue) % self.size


def progress_of(tournament: Tournament) -> Progress | None:
    if (stage := qualifying_stage(tournament)) is None:
        return None
    facts = sheet_of(stage).facts
    held, size = [seat.entry for seat in seats_held(tournament, facts)], facts.settings.size
    playing, entries = qualifiers.still_playing(facts), _entries(tournament).in_bulk()
    return Progress(
        size,
        len(facts.seats) // size,
        queue_of(tournament, facts.seats),
        [entries[pk] for pk in held],
        [entries[pk] for pk in playing if not entries[pk].is_out],
    )


def qualifying_stage(tournament: Tournament) -> Stage | None:
    return tournament.stages.filter(number=1, options__format=Format.QUALIFIER.value).first()


def queue_of(tournament: Tournament, seated: Collection[int | None]) -> list[Entry]:
    """Those who wait for the next qualifier, longest first. `seated` are the stage's seats."""
    drawn, entered = set(seated), _entries(tournament).filter(status=Entry.Status.ENTERED, bought_round=None)
    return [entry for entry in entered.order_by("entered_at", "pk") if entry.pk not in drawn]


def winners(tournament: Tournament) -> list[Entry]:
    """The winner of each qualifier that is over, in the order in which they started."""
    stage = qualifying_stage(tournament)
    won = qualifiers.winners(sheet_of(stage).facts) if stage else []
    entries = _entries(tournament).in_bulk(won)
    return [entries[pk] for pk in won]


def seat_limit(tournament: Tournament, facts: pure.Stage) -> int:
    """In a table, two seats of one player would have to meet."""
    return facts.settings.seats if tournament.stages.get(number=2).settings.format.is_knockout else 1


def seats_held(tournament: Tournament, facts: pure.Stage, kept: Collection[int] = ()) -> list[Seat]:
    """Won, then bought. A leaver has none unless among `kept`, and nobody has more than the limit."""
    won = qualifiers.winners(facts)
    entries = _entries(tournament).in_bulk(won)
    holders = [*(entries[pk] for pk in won), *_entries(tournament).exclude(bought_round=None)]
    limit, held, seats = seat_limit(tournament, facts), Counter[object](), []
    for entry in holders:
        holder = holder_of(entry)
        if (entry.status == Entry.Status.ENTERED or entry.pk in kept) and held[holder] < limit:
            held[holder] += 1
            seats.append(Seat(entry.pk, holder, entry.bought_round or 1))
    return seats


def holder_of(entry: Entry) -> tuple[int, int]:
    """A bot's later entry is another bot of that level, and not a second try."""
    return entry.player_id, entry.number if entry.player.is_bot else 0


def _entries(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.select_related("player")
