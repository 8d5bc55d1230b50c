"""Derive who meets whom, byes and readiness from a stage's facts, in one pass over its fixtures."""

from collections import Counter
from collections.abc import Mapping
from enum import Enum
from typing import TypeAlias

from tournaments.formats.fixtures import (
    FirstLoserOf,
    Fixture,
    LoserOf,
    Nobody,
    Section,
    Seed,
    Source,
    WillingLoserOf,
    WinnerOf,
)
from tournaments.formats.settings import Format
from tournaments.formats.stage import Entry, Pairing, Result, Stage, Status


class _Empty(Enum):
    UNKNOWN = "unknown"
    BYE = "bye"


_Seat: TypeAlias = Entry | _Empty


def resolve(stage: Stage) -> dict[str, Pairing]:
    """Every fixture's pairing, by key, in the order of the fixtures."""
    pairings = _Resolver(stage).run()
    if stage.settings.by_rounds:
        _hold_later_rounds(pairings)
    if stage.settings.format is Format.LIVES_SWISS:
        _void_beyond_last_life(pairings, stage.settings.lives)
    return pairings


def resolve_onward(part: Stage, feeders: Mapping[str, Pairing]) -> dict[str, Pairing]:
    """The pairings of some of a knock-out's fixtures, given those that feed them.

    A consolation draw follows a bye's holder through the main draw, so there no feeder may be a bye.
    """
    resolver = _Resolver(part)
    resolver.pairings.update(feeders)
    pairings = resolver.run()
    return {fixture.key: pairings[fixture.key] for fixture in part.fixtures}


def walkovers(stage: Stage, entry: Entry) -> dict[str, Result]:
    """The walkovers that this entry's withdrawal implies. Store them before it rejoins, or they reopen."""
    return {
        key: Result((pairing.players[0], pairing.players[1]), pairing.winner, walkover=True)
        for key, pairing in resolve(stage).items()
        if pairing.walkover and entry in pairing.entries and key not in stage.results
    }


class _Resolver:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.pairings: dict[str, Pairing] = {}
        self.left = {entry: order for order, entry in enumerate(stage.withdrawn)}
        self.is_knockout = stage.settings.format.is_knockout
        self.onward: dict[str, str] = {}  # the fixture that each winner goes to
        self.claimed: set[str] = set()  # fixtures whose loser already has a seat
        for fixture in stage.fixtures if stage.settings.format is Format.CONSOLATION else ():
            for source in fixture.sources:
                if isinstance(source, WinnerOf):
                    self.onward[source.key] = fixture.key
                elif isinstance(source, LoserOf):
                    self.claimed.add(source.key)

    def run(self) -> dict[str, Pairing]:
        for fixture in self.stage.fixtures:
            self.pairings[fixture.key] = self.pairing(fixture)
        return self.pairings

    def pairing(self, fixture: Fixture) -> Pairing:
        if self.is_knockout and self.is_needless_replay(fixture):
            return Pairing(fixture, Status.VOID, (None, None), (True, True))
        first, second = self.seat(fixture.sources[0]), self.seat(fixture.sources[1])
        if isinstance(first, _Empty) or isinstance(second, _Empty):
            return _short_of_players(fixture, first, second)
        result = self.stage.results.get(fixture.key)
        if result is not None and result.entries in ((first, second), (second, first)):
            return _decided(fixture, (first, second), result)
        if first in self.left or second in self.left:
            return self.abandoned(fixture, first, second)
        return Pairing(fixture, Status.READY, (first, second))

    def is_needless_replay(self, fixture: Fixture) -> bool:
        """The final is replayed only if it gave the upper bracket's winner, in seat 0, a first loss."""
        source = fixture.sources[0]
        if fixture.section is not Section.FINAL or fixture.round == 1 or not isinstance(source, WinnerOf):
            return False
        final = self.pairings[source.key]
        return final.decided and (final.loser is None or final.loser != final.entries[0])

    def abandoned(self, fixture: Fixture, first: Entry, second: Entry) -> Pairing:
        """A leaver's seat is a bye in a knock-out, and a walkover in a table, where wins are counted."""
        never = len(self.stage.withdrawn)
        leaver, stayer = sorted((first, second), key=lambda entry: self.left.get(entry, never))
        if not self.is_knockout:
            return _decided(fixture, (first, second), Result((first, second), stayer, walkover=True))
        seats = (_Empty.BYE, second) if leaver == first else (first, _Empty.BYE)
        return _short_of_players(fixture, *seats)._replace(vacated=leaver)

    def seat(self, source: Source) -> _Seat:
        if isinstance(source, Seed):
            # A reader with no lock can see a latecomer's fixture a moment before their seat.
            seats = self.stage.seats
            return _or_bye(seats[source.number - 1]) if source.number <= len(seats) else _Empty.UNKNOWN
        if isinstance(source, Nobody):
            return _Empty.BYE
        if isinstance(source, FirstLoserOf):
            return self.first_loser(source.key)
        feeder = self.pairings[source.key]
        if isinstance(source, WinnerOf):
            return _or_bye(feeder.winner) if feeder.decided else _Empty.UNKNOWN
        if not feeder.decided:
            return _Empty.BYE if any(feeder.byes) else _Empty.UNKNOWN
        if isinstance(source, WillingLoserOf) and feeder.loser not in self.stage.last_chance:
            return _Empty.BYE
        return _or_bye(feeder.loser)

    def first_loser(self, key: str) -> _Seat:
        """Follow a bye's holder to their first real match."""
        pairing = self.pairings[key]
        holder = pairing.winner if pairing.status is Status.BYE else None
        while pairing.status is Status.BYE:
            onward = self.onward.get(pairing.fixture.key)
            if pairing.winner != holder or onward is None or onward in self.claimed:
                return _Empty.BYE
            pairing = self.pairings[onward]
        if not pairing.decided:
            return _Empty.UNKNOWN
        return _or_bye(pairing.loser) if holder in (None, pairing.loser) else _Empty.BYE


def _or_bye(entry: Entry | None) -> _Seat:
    return _Empty.BYE if entry is None else entry


def _short_of_players(fixture: Fixture, first: _Seat, second: _Seat) -> Pairing:
    entries = (None if isinstance(first, _Empty) else first, None if isinstance(second, _Empty) else second)
    byes = (first is _Empty.BYE, second is _Empty.BYE)
    if first is _Empty.UNKNOWN or second is _Empty.UNKNOWN:
        return Pairing(fixture, Status.WAITING, entries, byes)
    if all(byes):
        return Pairing(fixture, Status.VOID, entries, byes)
    return Pairing(fixture, Status.BYE, entries, byes, winner=entries[1] if byes[0] else entries[0])


def _decided(fixture: Fixture, entries: tuple[Entry, Entry], result: Result) -> Pairing:
    if result.winner is None and result.score is not None:
        return Pairing(fixture, Status.FINISHED, entries, score=result.score)
    if result.winner is None:
        return Pairing(fixture, Status.VOID, entries, walkover=True)
    score = result.score
    if score is not None and result.entries != entries:
        score = (score[1], score[0])
    loser = entries[1] if result.winner == entries[0] else entries[0]
    return Pairing(
        fixture, Status.FINISHED, entries, (False, False), result.winner, loser, score, result.walkover
    )


def _hold_later_rounds(pairings: dict[str, Pairing]) -> None:
    """Round by round, each group opens a round when its last one is over."""
    ready = [pairing for pairing in pairings.values() if pairing.status is Status.READY]
    current: dict[int, int] = {}
    for fixture in (pairing.fixture for pairing in ready):
        current[fixture.group] = min(fixture.round, current.get(fixture.group, fixture.round))
    for pairing in ready:
        if pairing.fixture.round > current[pairing.fixture.group]:
            pairings[pairing.fixture.key] = pairing._replace(status=Status.WAITING)


def _void_beyond_last_life(pairings: dict[str, Pairing], lives: int) -> None:
    """A correction can take the last life of a player who is already paired again."""
    losses = Counter(entry for pairing in pairings.values() for entry in pairing.beaten)
    for key, pairing in pairings.items():
        if pairing.status is Status.READY and any(losses[entry] >= lives for entry in pairing.players):
            pairings[key] = pairing._replace(status=Status.VOID)
