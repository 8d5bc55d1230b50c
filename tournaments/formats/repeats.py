"""What a director should hear before changing a draw by hand, or the length of a Swiss."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from tournaments.formats.fixtures import Section
from tournaments.formats.lookahead import can_avoid_repeats
from tournaments.formats.records import records_of
from tournaments.formats.resolve import resolve
from tournaments.formats.stage import Entry, Stage
from tournaments.formats.swiss import Relaxation, pool_of, rounds_paired, still_in, total_rounds


def broken_rules(stage: Stage, keys: Collection[str]) -> Iterator[tuple[Relaxation, list[Entry]]]:
    """Each rule of pairing that these fixtures break, and for whom."""
    pairings = resolve(stage)
    before = records_of(stage, (pairing for key, pairing in pairings.items() if key not in keys))
    for pairing in (pairing for key, pairing in pairings.items() if key in keys):
        players = pairing.players
        rounds_apart = stage.apart.get(frozenset(players), 0)
        if pairing.fixture.round <= rounds_apart and pairing.fixture.section is Section.MAIN:
            yield Relaxation.KEPT_APART, players
        if stage.settings.format.is_swiss and players:
            if players[-1] in before[players[0]].opponents:
                yield Relaxation.REMATCH, players
            elif len(players) == 1 and before[players[0]].byes:
                yield Relaxation.SECOND_BYE, players


def repeats_ahead(stage: Stage) -> bool:
    """Whether the rounds that a Swiss has yet to pair must bring a rematch or a second bye."""
    left = total_rounds(stage) - rounds_paired(stage)
    # Only who meets whom matters, so a match that is still to be played is taken as over.
    records = records_of(stage, (pairing._replace(walkover=True) for pairing in resolve(stage).values()))
    players = still_in(stage, records)
    if left < 1 or len(players) < 2:
        return False
    return not can_avoid_repeats(pool_of(replace(stage, apart={}), records, players)[1], left)
