"""One way that the rest of an event may go, as matches and what each must wait for."""

import heapq
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from random import Random

from tournaments.formats.fixtures import Fixture
from tournaments.formats.playing_on import Course, next_matches
from tournaments.formats.settings import Format
from tournaments.formats.stage import Entry

#: A larger round robin is played in the order of its rounds. Looking for any two who are free takes too long.
_MOST_IN_ANY_ORDER = 120


@dataclass(slots=True)
class Step:
    """A match or, without a fixture, the moment at which a round or a stage is over."""

    stage: int = 0
    fixture: Fixture | None = None
    players: Sequence[Entry] = ()
    waits_for: int = 0  # how many steps
    frees: list[int] = field(default_factory=list)


def programme(course: Course, going: Collection[str], rng: Random) -> list[Step]:
    """The matches under way, whose keys are `going`, come first."""
    steps: list[Step] = []
    latest: dict[Entry, int] = {}
    first_stage, stage_before = course.index, course.index
    gate: list[int] = []

    def add(step: Step, after: Collection[int]) -> int:
        step.waits_for = len(after)
        for earlier in after:
            steps[earlier].frees.append(len(steps))
        steps.append(step)
        return len(steps) - 1

    course, ready = next_matches(course)
    while ready:
        settings = course.stages[-1].settings
        by_rounds = settings.by_rounds or (settings.format.is_swiss and not settings.continuous)
        if steps and (by_rounds or course.index != stage_before):
            gate, latest = [add(Step(), range(gate[0] if gate else 0, len(steps)))], {}
        in_any_order = settings.format is Format.ROUND_ROBIN and len(ready) <= _MOST_IN_ANY_ORDER
        for pairing in sorted(ready, key=lambda each: each.fixture.key not in going):
            is_going = course.index == first_stage and pairing.fixture.key in going
            before = (
                set()
                if in_any_order or is_going
                else {latest[each] for each in pairing.players if each in latest}
            )
            number = add(Step(course.index, pairing.fixture, pairing.players), before or gate)
            latest.update(dict.fromkeys(pairing.players, number))
        stage_before = course.index
        course, ready = next_matches(course.won_by((each, rng.choice(each.players)) for each in ready))
    return steps


def run(steps: Sequence[Step], minutes: Sequence[float], going: int, tables: int | None) -> tuple[float, int]:
    """When the last step ends, and the step from which the waiting that led up to it began.

    The first `going` steps are under way. Any other starts once it has a table and its players are free.
    """
    waits = [step.waits_for for step in steps]
    queue = [number for number in range(going, len(steps)) if not waits[number]]
    ending = [(minutes[number], number, number) for number in range(going)]
    heapq.heapify(ending)
    busy = {player for step in steps[:going] for player in step.players}
    now, cause, free = 0.0, -1, (tables or len(steps)) - going
    while True:
        passed = []
        for at, number in enumerate(queue):
            if free <= 0:
                passed += queue[at:]
                break
            if busy.isdisjoint(players := steps[number].players):
                busy.update(players)
                free -= 1
                heapq.heappush(ending, (now + minutes[number], number, number if cause < 0 else cause))
            else:
                passed.append(number)
        queue = passed
        if not ending:
            return now, cause
        now, number, cause = heapq.heappop(ending)
        busy.difference_update(steps[number].players)
        free += 1
        for later in steps[number].frees:
            waits[later] -= 1
            if not waits[later]:
                queue.append(later)
