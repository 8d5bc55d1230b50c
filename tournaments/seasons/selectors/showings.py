"""What each person did in one finished event, read once for each of its revisions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from players.models import Player
from tournaments.brackets.models import Pairing, Result, Tournament
from tournaments.brackets.schedule import Schedule
from tournaments.brackets.selectors.people import people_of
from tournaments.brackets.selectors.qualifiers import holder_of
from tournaments.brackets.selectors.standings import Line, standings
from tournaments.core.shelf import Edition, Shelf
from tournaments.formats.fixtures import Fixture

MOST_KEPT = 20_000  # showings, over all the events that a process keeps


class Showing(NamedTuple):
    player: Player
    place: int
    sharers: int
    field: int
    lengths_won: Sequence[int]


_kept: Shelf[list[Showing]] = Shelf(MOST_KEPT, lambda found: 1 + len(found))


def showings(event: Tournament) -> Sequence[Showing]:
    return _kept.get(event.pk, Edition.read(lambda: (event.created_at, event.revision)), lambda: _read(event))


def _read(event: Tournament) -> list[Showing]:
    """Someone who re-entered has their best place and all their wins. Partners each get their side's."""
    lines = standings(event)
    played = Pairing.objects.filter(tournament=event, result__kind=Result.Kind.PLAYED).published()
    lengths = _lengths_won(event)
    present = {entry for pair in played.values_list("entry0", "entry1") for entry in pair}
    barred = {line.entry.player_id for line in lines if line.standing.disqualified}
    came = [line for line in lines if line.entry.pk in present or not line.entry.is_out]
    best: dict[object, Line] = {}
    won: defaultdict[int, list[int]] = defaultdict(list)
    for line in came:
        best.setdefault(holder_of(line.entry), line)
        won[line.entry.player_id] += lengths.get(line.entry.pk, [])
    placed = [line for line in best.values() if line.entry.player_id not in barred]
    people = people_of(line.entry for line in placed)
    found: dict[Player, Showing] = {}
    for place, level in _levels(placed):
        for line in level:
            for person in (each for each in people[line.entry.pk] if not each.is_bot):
                own = found.get(person, Showing(person, place, len(level), len(best), []))
                found[person] = own._replace(lengths_won=[*own.lengths_won, *won[line.entry.player_id]])
    return list(found.values())


def _levels(lines: Sequence[Line]) -> Iterator[tuple[int, list[Line]]]:
    place = 1
    for _, tied in groupby(lines, lambda line: line.standing.rank):
        yield place, (level := list(tied))
        place += len(level)


def _lengths_won(event: Tournament) -> Mapping[int, list[int]]:
    """By entry, of the matches that were played."""
    schedules = {stage.pk: Schedule.from_json(stage.schedule) for stage in event.stages.all()}
    played = Pairing.objects.filter(tournament=event, result__kind=Result.Kind.PLAYED).published()
    lengths = defaultdict(list)
    for stage, fixture, winner in played.values_list("stage", "fixture", "winner"):
        lengths[winner].append(schedules[stage].terms_for(Fixture.from_json(fixture)).rules.length)
    return lengths
