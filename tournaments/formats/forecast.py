"""How long an event will take, told before it starts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.formats.draws import seat
from tournaments.formats.fixtures import FirstLoserOf, Nobody, Section, Seed, WinnerOf
from tournaments.formats.resolve import resolve
from tournaments.formats.settings import Format, Impossible, Settings, check_chain, check_field
from tournaments.formats.stage import Pairing, Status
from tournaments.formats.swiss import usual_rounds
from tournaments.formats.words import gettext as _
from tournaments.formats.words import grouped


class Span(NamedTuple):
    least: int
    most: int

    def __str__(self) -> str:
        return (
            f"{self.least:,}"
            if self.least == self.most
            else (_("%(least)s to %(most)s") % {"least": grouped(self.least), "most": grouped(self.most)})
        )


@dataclass(frozen=True, slots=True)
class Forecast:
    """With nobody leaving. A round is a turn of matches played at once; byes are not matches."""

    entrants: int
    rounds: Span
    matches: Span
    warnings: tuple[str, ...] = ()


def forecast(stages: Sequence[Settings], entrants: int) -> list[Forecast]:
    """One forecast a stage, or `Impossible` with the reason that this field cannot play them."""
    check_chain(stages)
    forecasts = []
    for number, settings in enumerate(stages, start=1):
        if settings.format is Format.QUALIFIER:
            forecasts.append(_qualifiers(settings, entrants))
            entrants = max(2 * stages[number].groups, entrants // settings.size)
            continue
        try:
            check_field(settings, entrants)
        except Impossible as error:
            raise Impossible(
                (_("Stage %(number)s: %(error)s") % {"number": number, "error": error})
                if len(stages) > 1
                else error.reason,
                error.field,
            ) from error
        forecasts.append(_FORECASTS.get(settings.format, _knockout)(settings, entrants))
        entrants = (settings.advance or 0) * settings.groups
    return forecasts


def _qualifiers(settings: Settings, entrants: int) -> Forecast:
    """The field is open, so this is for those who have entered so far."""
    rounds, matches = (settings.size - 1).bit_length(), entrants // settings.size * (settings.size - 1)
    return Forecast(entrants, Span(rounds, rounds), Span(matches, matches))


def _round_robin(settings: Settings, entrants: int) -> Forecast:
    size, larger = divmod(entrants, settings.groups)
    largest, cycles = size + bool(larger), 2 if settings.double else 1
    matches = cycles * (settings.groups * size * (size - 1) // 2 + larger * size)
    rounds = cycles * (largest if largest % 2 else largest - 1)
    return Forecast(entrants, Span(rounds, rounds), Span(matches, matches))


def _swiss(settings: Settings, entrants: int) -> Forecast:
    rounds = usual_rounds(settings, entrants)
    matches, fresh = rounds * (entrants // 2), entrants if entrants % 2 else entrants - 1
    warnings = []
    if rounds > fresh:
        warnings.append(
            _("%(entrants)s players run out of new opponents after round %(fresh)s: expect rematches.")
            % {"entrants": entrants, "fresh": fresh}
        )
    if 2**rounds < entrants and settings.advance is None:
        warnings.append(
            _("More than one of %(entrants)s players may be unbeaten after round %(rounds)s.")
            % {"entrants": grouped(entrants), "rounds": rounds}
        )
    return Forecast(entrants, Span(rounds, rounds), Span(matches, matches), tuple(warnings))


def _lives(settings: Settings, entrants: int) -> Forecast:
    """Every match costs one life. The rounds are an estimate: favourites always win, or always lose."""
    left = settings.advance or 1
    matches = Span(settings.lives * (entrants - left), settings.lives * entrants - (left + 1) // 2)
    rounds = sorted(_lives_rounds(settings.lives, entrants, left, upsets) for upsets in (False, True))
    return Forecast(entrants, Span(*rounds), matches)


def _lives_rounds(lives: int, entrants: int, left: int, upsets: bool) -> int:
    losses, rounds = [0] * entrants, 0
    while len(losses) > left:
        for first in range(0, len(losses) - 1, 2):
            losses[first if upsets else first + 1] += 1
        losses, rounds = sorted(lost for lost in losses if lost < lives), rounds + 1
    return rounds


def _knockout(settings: Settings, entrants: int) -> Forecast:
    pairings = resolve(seat(settings, range(entrants)))
    turns = _turns(pairings)
    real = [pairing.fixture for pairing in pairings.values() if not any(pairing.byes)]
    first_match = settings.format is Format.CONSOLATION and not settings.progressive
    counted = [
        fixture
        for fixture in real
        if fixture.section is not Section.LAST_CHANCE
        and (fixture.section, fixture.round) != (Section.FINAL, 2)
        and not (first_match and fixture.section is Section.CONSOLATION)
    ]
    matches = Span(len(counted), len(real))
    if first_match:
        fewest, most = (max(0, players - 1) for players in _consolation_field(settings, pairings))
        last_chance = max(0, most - 2) if settings.last_chance else 0
        matches = Span(len(counted) + fewest, len(counted) + most + last_chance)
    return Forecast(
        entrants, Span(max(turns[fixture.key] for fixture in counted), max(turns.values())), matches
    )


def _turns(pairings: dict[str, Pairing]) -> dict[str, int]:
    """The turn of play by which each fixture is decided."""
    turns: dict[str, int] = {}

    def waits(pairing: Pairing) -> Iterator[int]:
        for source in pairing.fixture.sources:
            if not isinstance(source, Seed | Nobody):
                plays_on = isinstance(source, FirstLoserOf) and pairings[source.key].status is Status.BYE
                yield 2 if plays_on else turns[source.key]

    for key, pairing in pairings.items():
        turns[key] = max(waits(pairing), default=0) + (not any(pairing.byes))
    return turns


def _consolation_field(settings: Settings, pairings: dict[str, Pairing]) -> Span:
    """First-round losers, and a bye holder from each second-round match: surely so if both had byes."""
    if not any(pairing.fixture.section is Section.CONSOLATION for pairing in pairings.values()):
        return Span(0, 0)
    main = [pairing for pairing in pairings.values() if pairing.fixture.section is Section.MAIN]
    losers = sum(pairing.fixture.round == 1 and pairing.status is Status.READY for pairing in main)
    holders = [
        sum(
            isinstance(feed, WinnerOf) and pairings[feed.key].status is Status.BYE
            for feed in pairing.fixture.sources
        )
        for pairing in main
        if pairing.fixture.round == 2 and not (settings.third_place and pairing.fixture.from_final == 1)
    ]
    return Span(losers + holders.count(2), losers + holders.count(2) + holders.count(1))


_FORECASTS = {Format.ROUND_ROBIN: _round_robin, Format.SWISS: _swiss, Format.LIVES_SWISS: _lives}
