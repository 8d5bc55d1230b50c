"""What a correction in one stage does to the stages that were drawn from its table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tournaments.brackets.models import Stage, Tournament
from tournaments.brackets.selectors.stages import sheet_of
from tournaments.brackets.services.draws.making import following_draw
from tournaments.brackets.services.draws.storing import Reseating, begun_keys, store, undraw
from tournaments.brackets.services.entries.seating import left_since, resume_event
from tournaments.brackets.services.locking import Edit
from tournaments.formats import stage as pure
from tournaments.formats.corrections import changes
from tournaments.formats.progress import is_finished
from tournaments.formats.settings import Impossible

Seats = tuple[int | None, ...]


class Carried(NamedTuple):
    reseatings: list[Reseating]
    kept_draw: bool | None = None  # None where there was no choice


def carry_forward(
    edit: Edit,
    stage: Stage,
    before: pure.Stage,
    after: pure.Stage,
    reason: str,
    keep_draw: bool | None = None,
) -> Carried:
    """`before` and `after` are the corrected stage's facts."""
    tournament = edit.tournament
    later = [each for each in tournament.stages.filter(number__gt=stage.number) if each.is_public]
    if not later or tournament.closed_early:
        return Carried([])
    sheet = sheet_of(later[0])
    kept, seeded = _new_seats(tournament, sheet.facts, before, after) if is_finished(after) else (None, None)
    keep = keep_draw
    if keep is None:
        keep = not sheet.facts.settings.format.is_knockout and bool(begun_keys(later[0]))
    seats, choice = kept if keep else seeded, None if kept == seeded else keep
    if seats == sheet.facts.seats:
        return Carried([], choice)
    if seats is None:
        resume_event(tournament)
        return Carried([reseating for each in later for reseating in undraw(edit, each, reason)], choice)
    facts = _reseated(sheet.facts, seats)
    if not is_finished(facts):
        facts = replace(facts, withdrawn=(*facts.withdrawn, *left_since(tournament, facts)))
        Stage.objects.filter(pk=later[0].pk).update(status=Stage.Status.RUNNING)
        resume_event(tournament)
    reseatings = store(edit, sheet, facts, reason=reason)
    onward = carry_forward(edit, later[0], sheet.facts, facts, reason, keep_draw)
    return Carried(reseatings + onward.reseatings, onward.kept_draw if choice is None else choice)


def _new_seats(
    tournament: Tournament, facts: pure.Stage, before: pure.Stage, after: pure.Stage
) -> tuple[Seats | None, Seats | None]:
    """With the draw kept, and seeded again. None where the stage has to be drawn from nothing."""
    try:
        old, new = (
            following_draw(tournament, table, facts.settings, set(facts.entries)) for table in (before, after)
        )
    except Impossible:
        return None, None
    if old.seats == new.seats:
        return facts.seats, facts.seats
    if len(new.entries) != len(facts.entries):
        return None, None
    kept = _with_replacements(facts.seats, new.entries)
    if not facts.settings.format.is_knockout:
        return kept, None
    has_same_byes = [seat is None for seat in old.seats] == [seat is None for seat in new.seats]
    if len(new.seats) != len(facts.seats):
        return None, None
    if set(old.seats) != set(facts.seats) or not has_same_byes:
        return kept, new.seats
    # Follow each seat from the old draw to the new, so that the director's swaps are kept.
    becomes = dict(zip(old.seats, new.seats, strict=True))
    return kept, tuple(entry and becomes[entry] for entry in facts.seats)


def _with_replacements(seats: Seats, qualifiers: Sequence[int]) -> Seats:
    """Once play has begun, the order of seeds matters less than the matches already played."""
    newcomers = iter([entry for entry in qualifiers if entry not in seats])
    return tuple(entry if entry is None or entry in qualifiers else next(newcomers) for entry in seats)


def _reseated(facts: pure.Stage, seats: Seats) -> pure.Stage:
    moved = replace(facts, seats=seats, withdrawn=tuple(entry for entry in facts.withdrawn if entry in seats))
    stale = {change.key for change in changes(facts, moved)}
    return replace(moved, results={key: result for key, result in facts.results.items() if key not in stale})
