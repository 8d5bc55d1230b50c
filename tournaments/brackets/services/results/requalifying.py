"""What a correction in one stage does to the stages that were drawn from its table."""

from collections.abc import Sequence
from dataclasses import replace

from tournaments.brackets.models import Stage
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


def carry_forward(
    edit: Edit, stage: Stage, before: pure.Stage, after: pure.Stage, reason: str
) -> list[Reseating]:
    """`before` and `after` are the corrected stage's facts."""
    tournament = edit.tournament
    later = [each for each in tournament.stages.filter(number__gt=stage.number) if each.is_public]
    if not later or tournament.closed_early:
        return []
    sheet = sheet_of(later[0])
    seats = _new_seats(edit, later[0], sheet.facts, before, after) if is_finished(after) else None
    if seats == sheet.facts.seats:
        return []
    if seats is None:
        resume_event(tournament)
        return [reseating for each in later for reseating in undraw(edit, each, reason)]
    facts = _reseated(sheet.facts, seats)
    if not is_finished(facts):
        facts = replace(facts, withdrawn=(*facts.withdrawn, *left_since(tournament, facts)))
        Stage.objects.filter(pk=later[0].pk).update(status=Stage.Status.RUNNING)
        resume_event(tournament)
    return store(edit, sheet, facts, reason=reason) + carry_forward(
        edit, later[0], sheet.facts, facts, reason
    )


def _new_seats(
    edit: Edit, stage: Stage, facts: pure.Stage, before: pure.Stage, after: pure.Stage
) -> Seats | None:
    """None if the stage has to be drawn again."""
    try:
        old, new = (
            following_draw(edit.tournament, table, facts.settings, set(facts.entries))
            for table in (before, after)
        )
    except Impossible:
        return None
    if old.seats == new.seats:
        return facts.seats
    if len(new.entries) != len(facts.entries):
        return None
    if not facts.settings.format.is_knockout:
        return _with_replacements(facts.seats, new.entries) if begun_keys(stage) else None
    if set(old.seats) != set(facts.seats):
        return new.seats
    # Follow each seat from the old draw to the new, so that the director's swaps are kept.
    becomes = dict(zip(old.seats, new.seats, strict=True))
    return tuple(entry and becomes[entry] for entry in facts.seats)


def _with_replacements(seats: Seats, qualifiers: Sequence[int]) -> Seats:
    """In a table that is being played, the order of seeds matters less than the matches already played."""
    newcomers = iter([entry for entry in qualifiers if entry not in seats])
    return tuple(entry if entry in qualifiers else next(newcomers) for entry in seats)


def _reseated(facts: pure.Stage, seats: Seats) -> pure.Stage:
    moved = replace(facts, seats=seats, withdrawn=tuple(entry for entry in facts.withdrawn if entry in seats))
    stale = {change.key for change in changes(facts, moved)}
    return replace(moved, results={key: result for key, result in facts.results.items() if key not in stale})
