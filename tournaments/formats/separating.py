"""Moving as few seats as it takes, so that two who are to be kept apart do not meet in the first round."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations

import rustworkx

from tournaments.formats.fixtures import Section, Seed
from tournaments.formats.round_robin import groups_of
from tournaments.formats.stage import Entry, Stage

#: How many of the nearest matches, by seed, may change to part one pair.
REACH = 16

_Slot = tuple[int, int]  # the two seats of a first-round match, from 0, the better first

_MOVED, _BYE_MOVED, _MEETING = 100, 10_000, 1_000_000


def separate(stage: Stage) -> Stage:
    """For a knock-out or a round robin that has just been seated. A Swiss parts them as it pairs."""
    if not stage.apart:
        return stage
    seats = [*stage.seats, None]  # the last is for whoever sits a round robin's first round out
    for slots in _first_round(stage):
        for slot in slots:
            if frozenset(seats[seat] for seat in slot) in stage.apart:
                nearest = sorted((abs(other[0] - slot[0]), other) for other in slots)[:REACH]
                _reseat(seats, [other for _, other in nearest], stage.apart)
    return replace(stage, seats=tuple(seats[:-1]))


def _first_round(stage: Stage) -> Collection[list[_Slot]]:
    """Each group's."""
    slots = defaultdict(list)
    for fixture in stage.fixtures:
        if (fixture.section, fixture.round) == (Section.MAIN, 1):
            first, second = sorted(
                source.number - 1 for source in fixture.sources if isinstance(source, Seed)
            )
            slots[fixture.group].append((first, second))
    for group, members in enumerate(groups_of(stage) if slots else ()):
        seated = {stage.seats[seat] for slot in slots[group] for seat in slot}
        slots[group] += [(stage.seats.index(entry), len(stage.seats)) for entry in set(members) - seated]
    return slots.values()


def _reseat(seats: list[Entry | None], slots: Sequence[_Slot], apart: Collection[frozenset[Entry]]) -> None:
    slot_of = {seat: slot for slot in slots for seat in slot}
    places = sorted(slot_of)

    def cost(first: int, second: int) -> int:
        pair = frozenset((seats[first], seats[second]))
        moved = 0 if slot_of[first] == slot_of[second] else _BYE_MOVED if None in pair else _MOVED
        mirrored = (
            places.index(first) + places.index(second) + 1 - len(places)
        )  # seeding pairs best with worst
        return _MEETING * (pair in apart) + (moved and moved + abs(mirrored))

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(places)
    for (a, first), (b, second) in combinations(enumerate(places), 2):
        if seats[first] is not None or seats[second] is not None:
            graph.add_edge(a, b, 2 * _MEETING - cost(first, second))
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    # A bye stays where it is. Otherwise the better seed does, if their match is not yet taken.
    pairs = [sorted((places[a], places[b]), key=lambda seat: (seats[seat] is None, seat)) for a, b in matched]
    pairs.sort(key=lambda pair: (seats[pair[1]] is not None, pair))
    before, free = list(seats), sorted(slots)
    for first, second in pairs:
        wanted = slot_of[second if before[second] is None else first]
        free.remove(slot := wanted if wanted in free else free[-1])
        seats[slot[0]], seats[slot[1]] = before[first], before[second]
