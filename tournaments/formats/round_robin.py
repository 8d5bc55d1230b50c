"""Groups in which everyone meets everyone."""

from collections import defaultdict
from collections.abc import Iterator

from tournaments.formats.fixtures import Fixture, Section, Seed
from tournaments.formats.settings import Settings
from tournaments.formats.stage import Entry, Stage


def round_robin_fixtures(settings: Settings, entrants: int) -> list[Fixture]:
    fixtures = []
    for group, seeds in enumerate(_snake(entrants, settings.groups)):
        rounds = list(_circle(seeds))
        if settings.double:
            rounds += [[(second, first) for first, second in pairs] for pairs in rounds]
        for number, pairs in enumerate(rounds, start=1):
            for index, pair in enumerate(pairs, start=1):
                key = group_key(group, number, index)
                fixtures.append(Fixture(key, Section.MAIN, number, len(rounds) - number, pair, group))
    return sorted(fixtures, key=lambda fixture: fixture.round)


def group_key(group: int, round_number: int, index: int) -> str:
    return f"G{group + 1}-{round_number}-{index}"


def groups_of(stage: Stage) -> list[list[Entry]]:
    """Each group's entries in the order of the draw. Any other format is one group."""
    if stage.settings.groups == 1:
        return [stage.entries]
    group_of_seat = {
        source.number: fixture.group
        for fixture in stage.fixtures
        for source in fixture.sources
        if isinstance(source, Seed)
    }
    members = defaultdict(list)
    for number, entry in enumerate(stage.seats, start=1):
        if entry is not None:
            members[group_of_seat[number]].append(entry)
    return [members[group] for group in range(stage.settings.groups)]


def _snake(entrants: int, groups: int) -> list[list[Seed]]:
    """Deal the seeds there and back, so that the groups are of even strength."""
    dealt: list[list[Seed]] = [[] for _ in range(groups)]
    for index in range(entrants):
        row, column = divmod(index, groups)
        dealt[groups - 1 - column if row % 2 else column].append(Seed(index + 1))
    return dealt


def _circle(seeds: list[Seed]) -> Iterator[list[tuple[Seed, Seed]]]:
    """The circle method: one seat stays and the rest turn. In an odd group one player rests each round."""
    ring: list[Seed | None] = [*seeds, None] if len(seeds) % 2 else [*seeds]
    for _ in range(len(ring) - 1):
        facing = ((ring[index], ring[-1 - index]) for index in range(len(ring) // 2))
        yield [(first, second) for first, second in facing if first and second]
        ring.insert(1, ring.pop())
