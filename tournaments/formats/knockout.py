"""The fixtures of single elimination, double elimination, and a main draw with consolation."""

from collections.abc import Sequence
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
from tournaments.formats.settings import Format, Settings

_Round: TypeAlias = list[Fixture]

_PREFIXES = {
    Section.MAIN: "M",
    Section.THIRD_PLACE: "T",
    Section.LOWER: "L",
    Section.FINAL: "F",
    Section.CONSOLATION: "C",
    Section.LAST_CHANCE: "X",
}


def draw_size(entrants: int) -> int:
    """The smallest power of two that seats everyone."""
    return 1 << (entrants - 1).bit_length()


def seed_order(size: int) -> list[int]:
    """Seeds from the top line to the bottom. Each meets its mirror, so byes go to the best and never meet."""
    order = [1]
    while len(order) < size:
        mirror = 2 * len(order) + 1
        order = [seed for high in order for seed in (high, mirror - high)]
    return order


def knockout_fixtures(settings: Settings, size: int) -> list[Fixture]:
    seeds = [Seed(number) for number in seed_order(size)]
    if settings.format is Format.DOUBLE_ELIMINATION:
        rounds = _double_elimination(seeds, settings.replay_final)
    else:
        main = _tree(Section.MAIN, seeds)
        third_place = settings.third_place and len(main) > 1
        rounds = [*main, _round(Section.THIRD_PLACE, 1, 0, _losers(main[-2]))] if third_place else [*main]
        if settings.format is Format.CONSOLATION:
            rounds += _side_draws(settings, main[: -2 if third_place else -1])
    return [fixture for fixtures in rounds for fixture in fixtures]


def _double_elimination(seeds: Sequence[Source], replay_final: bool) -> list[_Round]:
    upper = _tree(Section.MAIN, seeds, rounds_after=1)
    lower = _feed_in(Section.LOWER, upper, rounds_after=1)
    challenger = _winners(lower[-1]) if lower else _losers(upper[-1])
    final = _round(Section.FINAL, 1, 0, _winners(upper[-1]) + challenger)
    replay = [_round(Section.FINAL, 2, 0, _winners(final) + _losers(final))] if replay_final else []
    return [*upper, *lower, final, *replay]


def _side_draws(settings: Settings, feeding: list[_Round]) -> list[_Round]:
    """`feeding` are the main rounds whose losers have no other match to go to."""
    if not feeding:
        return []
    if settings.progressive:
        consolation = _feed_in(Section.CONSOLATION, feeding)
    else:
        consolation = _tree(Section.CONSOLATION, [FirstLoserOf(fixture.key) for fixture in feeding[0]])
    willing = [WillingLoserOf(fixture.key) for fixtures in consolation[:-1] for fixture in fixtures]
    if not settings.last_chance or len(willing) < 2:
        return consolation
    return consolation + _tree(Section.LAST_CHANCE, _with_byes_last(willing))


def _with_byes_last(sources: Sequence[Source]) -> list[Source]:
    """Fill a draw so that those who come free first meet first, and the byes go to the latest."""
    playing = 2 * len(sources) - draw_size(len(sources))
    return [*sources[:playing], *(seat for source in sources[playing:] for seat in (source, Nobody()))]


def _tree(section: Section, sources: Sequence[Source], rounds_after: int = 0) -> list[_Round]:
    total = (len(sources) - 1).bit_length()
    rounds = []
    for number in range(1, total + 1):
        rounds.append(_round(section, number, total - number + rounds_after, sources))
        sources = _winners(rounds[-1])
    return rounds


def _feed_in(section: Section, feeding: list[_Round], rounds_after: int = 0) -> list[_Round]:
    """A draw whose survivors meet each other and then the next round's losers, turn about."""
    total = 2 * (len(feeding) - 1) + (len(feeding[-1]) - 1).bit_length()
    survivors, waiting = _losers(feeding[0]), feeding[1:]
    rounds = []
    for number in range(1, total + 1):
        if number % 2 == 0 and waiting:
            dropped = _drop_order(_losers(waiting.pop(0)), number // 2)
            survivors = [seat for seats in zip(dropped, survivors, strict=True) for seat in seats]
        rounds.append(_round(section, number, total - number + rounds_after, survivors))
        survivors = _winners(rounds[-1])
    return rounds


def _drop_order(losers: list[Source], wave: int) -> list[Source]:
    """Send each wave of losers to a quarter that their earlier opponents did not go to."""
    half, last = len(losers) // 2, len(losers) - 1
    flip = (0, last, last ^ half, half)[wave % 4]
    return [losers[index ^ flip] for index in range(len(losers))]


def _round(section: Section, number: int, from_final: int, sources: Sequence[Source]) -> _Round:
    pairs = zip(sources[::2], sources[1::2], strict=True)
    return [
        Fixture(f"{_PREFIXES[section]}{number}-{index}", section, number, from_final, pair)
        for index, pair in enumerate(pairs, start=1)
    ]


def _winners(fixtures: _Round) -> list[Source]:
    return [WinnerOf(fixture.key) for fixture in fixtures]


def _losers(fixtures: _Round) -> list[Source]:
    return [LoserOf(fixture.key) for fixture in fixtures]
