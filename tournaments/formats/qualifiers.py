"""Small knock-outs that start one after another, and the play-off that their winners are seated in."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tournaments.formats.draws import by_lot, draw, seat
from tournaments.formats.fixtures import Fixture, Seed, Source, WinnerOf
from tournaments.formats.knockout import draw_size, knockout_fixtures, seed_order
from tournaments.formats.resolve import resolve
from tournaments.formats.separating import separate
from tournaments.formats.settings import MAX_FIELD, Format, Impossible, Settings, check_field
from tournaments.formats.stage import Entry, Stage
from tournaments.formats.words import gettext as _
from tournaments.formats.words import grouped

#: The latest round of a play-off in which a seat can be bought.
LATEST_BOUGHT_ROUND = 5


class Seat(NamedTuple):
    """A claim on the play-off. Seats of one `holder` are kept apart."""

    entry: Entry
    holder: Hashable
    round: int = 1

    @property
    def lines(self) -> int:
        """How many lines of the draw it takes to reach its round unopposed."""
        return 1 << (self.round - 1)


def with_new_qualifiers(
    stage: Stage, queue: Sequence[Entry], seed: str, ratings: Mapping[Entry, float] | None = None
) -> Stage:
    """One more for each full field in the queue, first come first served. Each is a group of the stage."""
    size = stage.settings.size
    knockout = Settings(Format.SINGLE_ELIMINATION, stage.settings.seeding)
    for start in range(0, len(queue) - size + 1, size):
        before = len(stage.seats)
        group = before // size
        drawn = draw(knockout, queue[start : start + size], f"{seed}-{group + 1}", ratings)
        drawn = separate(replace(drawn, apart=stage.apart))
        fixtures = (_in_group(fixture, group, before) for fixture in drawn.fixtures)
        stage = replace(stage, seats=(*stage.seats, *drawn.seats), fixtures=(*stage.fixtures, *fixtures))
    return stage


def _in_group(fixture: Fixture, group: int, seats_before: int) -> Fixture:
    prefix = f"Q{group + 1}-"

    def moved(source: Source) -> Source:
        assert isinstance(source, Seed | WinnerOf)
        return (
            Seed(source.number + seats_before) if isinstance(source, Seed) else WinnerOf(prefix + source.key)
        )

    first, second = map(moved, fixture.sources)
    return replace(fixture, key=prefix + fixture.key, sources=(first, second), group=group)


def winners(stage: Stage) -> list[Entry]:
    """In the order in which their qualifiers started."""
    finals = (pairing for pairing in resolve(stage).values() if pairing.fixture.from_final == 0)
    return [final.winner for final in finals if final.winner is not None]


def still_playing(stage: Stage) -> set[Entry]:
    undecided = (pairing for pairing in resolve(stage).values() if not pairing.decided)
    return {entry for pairing in undecided for entry in pairing.players}


def play_off(settings: Settings, seats: Sequence[Seat], seed: str) -> Stage:
    """By lot. In a knock-out, a holder's seats are as far apart as can be, and byes are spread evenly."""
    lot = by_lot(range(len(seats)), f"{seed}-play-off")
    drawn = [seats[index] for index in lot]
    if not settings.format.is_knockout:
        return seat(settings, [each.entry for each in drawn])
    check_field(settings, len(drawn))
    size = draw_size(sum(each.lines for each in drawn))
    if size > MAX_FIELD:
        raise Impossible(
            _("A draw has at most %(most)s lines, and these seats need %(size)s.")
            % {"most": grouped(MAX_FIELD), "size": grouped(size)}
        )
    by_seed = dict(zip(seed_order(size), _lines(drawn, size), strict=True))
    order = tuple(by_seed[number] for number in range(1, size + 1))
    return Stage(settings, order, tuple(knockout_fixtures(settings, size)))


def _lines(seats: Sequence[Seat], size: int) -> list[Entry | None]:
    """A part of the draw from top to bottom."""
    if len(seats) <= 1:
        return [seats[0].entry if seats else None, *[None] * (size - 1)]
    held = Counter(each.holder for each in seats)
    widest_first = sorted(seats, key=lambda each: -each.lines)
    shared_first = sorted(widest_first, key=lambda each: held[each.holder] == 1)
    # Widths are powers of two, so the widest first always fit.
    halves = _halves(shared_first, size // 2) or _halves(widest_first, size // 2)
    return [line for half in halves for line in _lines(half, size // 2)]


def _halves(seats: Sequence[Seat], room: int) -> list[list[Seat]]:
    """Each seat goes where its holder has fewer, or else where there is more room. Empty if one cannot."""
    halves: list[list[Seat]] = [[], []]
    used, holders = [0, 0], Counter[tuple[int, Hashable]]()
    for each in seats:
        fitting = [(holders[side, each.holder], used[side], side) for side in (0, 1)]
        fitting = [choice for choice in fitting if choice[1] + each.lines <= room]
        if not fitting:
            return []
        side = min(fitting)[2]
        halves[side].append(each)
        used[side] += each.lines
        holders[side, each.holder] += 1
    return halves
