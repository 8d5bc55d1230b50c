"""The next fixtures of a Swiss or a lives Swiss."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from tournaments.formats.fixtures import Fixture, Nobody, Section, Seed
from tournaments.formats.lookahead import keep_pairable
from tournaments.formats.matching import KEPT_APART, Pair, Pool, neighbours, pair_pool
from tournaments.formats.records import Record
from tournaments.formats.settings import Format, Settings
from tournaments.formats.stage import Entry, Pairing, Stage

_LAST_FOR_BYE = 1000  # more than any score


class Relaxation(StrEnum):
    """The rules of pairing, in the order in which they give way."""

    UNEQUAL_SCORES = "unequal_scores"
    BYE_OUT_OF_TURN = "bye_out_of_turn"
    SECOND_BYE = "second_bye"
    KEPT_APART = "kept_apart"
    REMATCH = "rematch"


_NOTES = {
    Relaxation.UNEQUAL_SCORES: "Some meet outside their score group, to avoid a rematch now or later.",
    Relaxation.BYE_OUT_OF_TURN: "The bye did not go to the worst record, to avoid a rematch now or later.",
    Relaxation.SECOND_BYE: "A player has another bye: all have had one, or the only other way was a rematch.",
    Relaxation.KEPT_APART: "Two who were to be kept apart meet: no other pairing would do.",
    Relaxation.REMATCH: "Some players meet again: no pairing without a rematch exists.",
}


@dataclass(frozen=True, slots=True)
class Round:
    """Fixtures to append to the stage, and the rules that had to give way to make them."""

    fixtures: tuple[Fixture, ...]
    relaxed: tuple[Relaxation, ...] = ()

    @property
    def notes(self) -> tuple[str, ...]:
        """For the director."""
        return tuple(_NOTES[relaxation] for relaxation in self.relaxed)


def usual_rounds(settings: Settings, entrants: int) -> int:
    return settings.rounds or (entrants - 1).bit_length()


def total_rounds(stage: Stage) -> int:
    """The first round's draw fixes the number, so a late entry does not lengthen the event."""
    if stage.settings.rounds is None and stage.fixtures:
        return stage.fixtures[0].round + (stage.fixtures[0].from_final or 0)
    return usual_rounds(stage.settings, len(stage.entries))


def rounds_paired(stage: Stage) -> int:
    return max((fixture.round for fixture in stage.fixtures), default=0)


def still_in(stage: Stage, records: Mapping[Entry, Record]) -> list[Entry]:
    gone = set(stage.withdrawn)
    if stage.settings.format is Format.LIVES_SWISS:
        gone |= {entry for entry, record in records.items() if record.losses >= stage.settings.lives}
    return [entry for entry in stage.entries if entry not in gone]


def pair_round(stage: Stage, records: Mapping[Entry, Record]) -> Round:
    number = rounds_paired(stage) + 1
    from_final = total_rounds(stage) - number if stage.settings.format is Format.SWISS else None
    order, pool = pool_of(stage, records, still_in(stage, records))
    pairs = keep_pairable(pool, pair_pool(pool), from_final or 0)
    seeds = _seeds(stage)
    sources: list[Seed | Nobody] = [*(seeds[entry] for entry in order), Nobody()]
    tables = sorted(pairs, key=lambda pair: (pair[1] == pool.bye, pair))
    fixtures = (
        Fixture(f"R{number}-{index}", Section.MAIN, number, from_final, (sources[first], sources[second]))
        for index, (first, second) in enumerate(tables, start=1)
    )
    return Round(tuple(fixtures), (*_relaxed_matches(pool, pairs), *_relaxed_bye(pool, pairs)))


def pair_free_players(stage: Stage, records: Mapping[Entry, Record], playing: Collection[Pairing]) -> Round:
    """Continuous lives: pair those who are free, but never settle for less while waiting could do better."""
    busy = {entry for pairing in playing for entry in pairing.players}
    free = [entry for entry in still_in(stage, records) if entry not in busy]
    # Those whom nobody at a table can join have nothing to wait for, and may meet across loss counts.
    awaited = {records[entry].losses + more for entry in busy for more in (0, 1)}
    batches = [[entry for entry in free if records[entry].losses == losses] for losses in sorted(awaited)]
    batches.append([entry for entry in free if records[entry].losses not in awaited])
    seeds = _seeds(stage)
    fixtures: list[Fixture] = []
    relaxed: list[Relaxation] = []
    for batch in batches:
        order, pool = pool_of(stage, records, batch)
        pairs = [pair for pair in pair_pool(pool) if pair[1] != pool.bye]
        pairs = [pair for pair in pairs if pool.cost(*pair) < KEPT_APART] or ([] if busy else pairs)
        relaxed += _relaxed_matches(pool, pairs)
        for first, second in ((order[a], order[b]) for a, b in pairs):
            number = 1 + max(len(records[first].opponents), len(records[second].opponents))
            key = f"P{len(stage.fixtures) + len(fixtures) + 1}"
            fixtures.append(Fixture(key, Section.MAIN, number, None, (seeds[first], seeds[second])))
    return Round(tuple(fixtures), tuple(dict.fromkeys(relaxed)))


def pool_of(
    stage: Stage, records: Mapping[Entry, Record], entries: Sequence[Entry]
) -> tuple[list[Entry], Pool]:
    """The entries in pairing order, and what the matching needs to know of them."""
    by_losses = stage.settings.format is Format.LIVES_SWISS
    unit = 2 if any(records[entry].drawn for entry in entries) else 1  # the matching takes whole numbers
    scores = {
        entry: -records[entry].losses if by_losses else round(unit * records[entry].score)
        for entry in entries
    }
    ranked = sorted(entries, key=lambda entry: -scores[entry])
    order = [entry for _, level in groupby(ranked, scores.get) for entry in _top_against_bottom(list(level))]
    places = {entry: place for place, entry in enumerate(order)}
    worst, rounds = min(scores.values(), default=0), rounds_paired(stage)

    def bye_turn(entry: Entry) -> int:
        """A poor score that comes of missing a round earns no free win, and a walkover was one."""
        missed = len(records[entry].opponents) + records[entry].byes < rounds
        demerits = 2 * bool(records[entry].walkover_wins) + (missed and not stage.settings.continuous)
        return scores[entry] - worst + _LAST_FOR_BYE * demerits

    def played(pair: frozenset[Entry]) -> int:
        return max(len(records[entry].opponents) for entry in pair) if stage.settings.continuous else rounds

    apart = (
        sorted(places[entry] for entry in pair)
        for pair, opening in stage.apart.items()
        if pair <= places.keys() and played(pair) < opening
    )

    return order, Pool(
        scores=[scores[entry] for entry in order],
        met=[[places[other] for other in records[entry].opponents if other in places] for entry in order],
        byes=[records[entry].byes for entry in order],
        bye_turn=[bye_turn(entry) for entry in order],
        apart={(first, second) for first, second in apart},
    )


def _top_against_bottom(level: list[Entry]) -> list[Entry]:
    half = len(level) // 2
    return [entry for pair in zip(level[:half], level[half:], strict=False) for entry in pair] + level[
        2 * half :
    ]


def _seeds(stage: Stage) -> dict[Entry | None, Seed]:
    return {entry: Seed(number) for number, entry in enumerate(stage.seats, start=1)}


def _relaxed_matches(pool: Pool, pairs: list[Pair]) -> Iterator[Relaxation]:
    matches = [pair for pair in pairs if pair[1] != pool.bye]
    if pool.gaps(matches) > pool.gaps(neighbours(sorted(place for pair in matches for place in pair))):
        yield Relaxation.UNEQUAL_SCORES
    if any(pair in pool.apart for pair in matches):
        yield Relaxation.KEPT_APART
    if any(pool.is_repeat(*pair) for pair in matches):
        yield Relaxation.REMATCH


def _relaxed_bye(pool: Pool, pairs: list[Pair]) -> Iterator[Relaxation]:
    for holder in (first for first, second in pairs if second == pool.bye):
        if pool.bye_turn[holder] > pool.bye_turn[pool.next_for_bye()]:
            yield Relaxation.BYE_OUT_OF_TURN
        if pool.byes[holder]:
            yield Relaxation.SECOND_BYE
