"""The likely finish, from many simulated evenings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import numpy as np

from tournaments.formats.fixtures import Fixture
from tournaments.formats.playing_on import Course, matches_left
from tournaments.formats.resolve import resolve
from tournaments.formats.timing.pace import Floats, Pace, Timed, still_to_go, usual_minutes
from tournaments.formats.timing.programme import Step, programme, run

#: Matches that are timed, over all the evenings, and matches that are paired for them.
WORK, PAIRING_WORK = 8000, 200
FEWEST_EVENINGS, MOST_EVENINGS, MOST_PROGRAMMES = 20, 300, 8


class Going(NamedTuple):
    """A match under way."""

    length: int
    minutes: float
    #: Where its score is known: the length of a new match with as much to play.
    left: float | None = None


@dataclass(frozen=True, slots=True)
class Room:
    guess: float  # minutes a point
    tables: int | None = None
    finished: Sequence[Timed] = ()
    going: Mapping[str, Going] = field(default_factory=dict)  # by fixture key, in the current stage


class Finish(NamedTuple):
    """In minutes from now."""

    evenings: Floats
    per_point: float
    #: The key of the match under way that most often decides the end, and how often it does.
    hold_up: tuple[str, float] | None
    #: For each number of points taken off the rounds that have not begun, the same evenings again.
    shortened: dict[int, Floats]

    @property
    def range(self) -> tuple[float, float, float]:
        """Early, likely and late. Eight evenings in ten end between the first and the last."""
        early, likely, late = np.quantile(self.evenings, [0.1, 0.5, 0.9], method="weibull").tolist()
        return early, likely, late


def finish(course: Course, room: Room, seed: int, cuts: Sequence[int] = ()) -> Finish:
    matches = max(1, matches_left(course))
    count = min(max(WORK // matches, FEWEST_EVENINGS), MOST_EVENINGS)
    ways = min(max(PAIRING_WORK // matches, 1), MOST_PROGRAMMES)
    pace = Pace(room.guess, room.finished, [Timed(*each[:2]) for each in room.going.values()])
    paces, rng = pace.at((np.arange(count) + 0.5) / count), np.random.default_rng(seed)
    begun = _rounds_begun(course)
    ends: dict[int, list[float]] = {cut: [] for cut in (0, *cuts)}
    causes: Counter[str] = Counter()
    for way in range(ways):
        steps = programme(course, room.going, Random(seed + way))
        keys = [
            step.fixture.key
            for step in steps
            if step.stage == course.index and step.fixture and step.fixture.key in room.going
        ]
        lots = rng.random((len(paces[way::ways]), len(steps)))
        for cut, found in ends.items():
            lengths = [_length(course, step, cut, begun) for step in steps]
            for minutes in _minutes(
                lengths, [room.going[key] for key in keys], paces[way::ways], lots
            ).tolist():
                end, cause = run(steps, minutes, len(keys), room.tables)
                found.append(end)
                if not cut and 0 <= cause < len(keys):
                    causes[keys[cause]] += 1
    hold_up = next(((key, times / count) for key, times in causes.most_common(1)), None)
    shortened = {cut: np.array(ends[cut]) for cut in cuts}
    return Finish(np.array(ends[0]), float(np.median(paces)), hold_up, shortened)


def _round_of(stage: int, fixture: Fixture) -> tuple[int, str, int]:
    return stage, fixture.section, fixture.round


def _rounds_begun(course: Course) -> set[tuple[int, str, int]]:
    """Those with a match that is over, and the earliest of each section that has one to play."""
    pairings = [each for each in resolve(course.stages[-1]).values() if len(each.players) == 2]
    earliest = {each.fixture.section: each for each in reversed(pairings) if not each.decided}
    begun = [*earliest.values(), *(each for each in pairings if each.decided)]
    return {_round_of(course.index, each.fixture) for each in begun}


def _length(course: Course, step: Step, cut: int, begun: set[tuple[int, str, int]]) -> float:
    if step.fixture is None:
        return np.nan
    length = course.length(step.stage, step.fixture)
    return length if _round_of(step.stage, step.fixture) in begun else max(1, length - cut)


def _minutes(lengths: list[float], going: Sequence[Going], paces: Floats, lots: Floats) -> Floats:
    """For each evening, what each step has left to take."""
    elapsed = np.zeros(len(lengths))
    for number, each in enumerate(going):
        lengths[number], elapsed[number] = (
            (each.length, each.minutes) if each.left is None else (each.left, 0)
        )
    usual = paces[:, None] * np.array([usual_minutes(length, 1) for length in lengths])
    return np.nan_to_num(still_to_go(usual, elapsed, lots))
