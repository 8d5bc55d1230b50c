"""What follows from changing a result, or any other fact, after the event has moved on."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from tournaments.formats.progress import with_next_round
from tournaments.formats.resolve import resolve
from tournaments.formats.settings import Impossible
from tournaments.formats.stage import Pairing, Result, Stage, Status
from tournaments.formats.swiss import rounds_paired
from tournaments.formats.words import gettext as _


@dataclass(frozen=True, slots=True)
class Change:
    """A fixture whose players change, or that is added (no `before`) or taken away (no `after`)."""

    key: str
    before: Pairing | None
    after: Pairing | None
    begun: bool  # under way or over, so it must be voided, and only on confirmation


@dataclass(frozen=True, slots=True)
class Correction:
    stage: Stage
    changes: tuple[Change, ...]


def correct(stage: Stage, key: str, result: Result | None, begun: Collection[str] = ()) -> Correction:
    """Replace a result, or with None take it back. `begun` are the keys of matches under way.

    The corrected stage keeps no result whose players have changed. Swiss rounds stand once any of their
    matches has begun; one that has not is paired again.
    """
    pairing = resolve(stage).get(key)
    if pairing is None or len(pairing.players) < 2:
        raise Impossible(_("Only a match between two players has a result to correct."))
    if result is not None and set(result.entries) != set(pairing.players):
        raise Impossible(_("That result is not between the two players of this match."))
    results = {other: kept for other, kept in stage.results.items() if other != key}
    corrected = replace(stage, results=results if result is None else {**results, key: result})
    if _last_round_can_be_redrawn(stage, pairing, begun):
        earlier = tuple(fixture for fixture in stage.fixtures if fixture.round < rounds_paired(stage))
        corrected = with_next_round(replace(corrected, fixtures=earlier))
    found = changes(stage, corrected, begun)
    stale = {change.key for change in found}
    standing = {other: kept for other, kept in corrected.results.items() if other not in stale}
    return Correction(replace(corrected, results=standing), found)


def changes(before: Stage, after: Stage, begun: Collection[str] = ()) -> tuple[Change, ...]:
    """Every fixture that the two versions of a stage seat differently."""
    old, new = resolve(before), resolve(after)
    started = {*begun, *before.results}
    return tuple(
        Change(key, old.get(key), new.get(key), key in started and key in old and len(old[key].players) == 2)
        for key in old | new
        if _seating(old.get(key)) != _seating(new.get(key))
    )


def _seating(pairing: Pairing | None) -> tuple[set[int], int, bool] | None:
    """The same two players in each other's seats are still the same match."""
    if pairing is None:
        return None
    return set(pairing.players), sum(pairing.byes), pairing.status is Status.VOID and not pairing.walkover


def _last_round_can_be_redrawn(stage: Stage, corrected: Pairing, begun: Collection[str]) -> bool:
    last = rounds_paired(stage)
    if not stage.settings.format.is_swiss or stage.settings.continuous or corrected.fixture.round == last:
        return False
    return {*begun, *stage.results}.isdisjoint(
        fixture.key for fixture in stage.fixtures if fixture.round == last
    )
