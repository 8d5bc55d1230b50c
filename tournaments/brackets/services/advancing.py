"""`advance` brings an event into line with its facts. It can be run at any time, any number of times."""

from django.utils import timezone

from tournaments.brackets.models import Note, Pairing, Stage, Tournament
from tournaments.brackets.selectors.stages import current_stage, sheet_of
from tournaments.brackets.services import deadlines, drawing, hosting, opening
from tournaments.brackets.services.editing import Edit, editing
from tournaments.brackets.services.storing import store
from tournaments.formats.progress import is_finished
from tournaments.formats.settings import Impossible


def advance(tournament_id: int) -> None:
    """A burst of results sends as many tasks. The first does the work; the rest never take the lock."""
    if not _has_work(tournament_id):
        return
    with editing(tournament_id, None) as edit:
        tournament = edit.tournament
        deadlines.fire(edit)
        hosting.take_in(edit)
        if tournament.advance_due is None:
            return
        stage = _progress(edit) if tournament.status == Tournament.Status.RUNNING else None
        more = stage is not None and opening.open_ready(edit, stage)
        tournament.advance_due, edit.woken = timezone.now() if more else None, more
        tournament.save(update_fields=["advance_due"])


def finish(edit: Edit) -> None:
    tournament = edit.tournament
    tournament.status, tournament.finished_at = Tournament.Status.FINISHED, timezone.now()
    tournament.save(update_fields=["status", "finished_at", "closed_early"])
    edit.changed = True


def _has_work(tournament_id: int) -> bool:
    return (
        Tournament.objects.filter(pk=tournament_id, advance_due__isnull=False).exists()
        or hosting.with_finished_match().filter(tournament=tournament_id).exists()
        or deadlines.past_deadline(timezone.now()).filter(tournament=tournament_id).exists()
    )


def _progress(edit: Edit) -> Stage | None:
    """Draw, pair and finish what can be. Returns the stage that is then being played."""
    while stage := current_stage(edit.tournament):
        if stage.status == Stage.Status.PENDING:
            if _draw(edit, stage):
                return stage
            break
        if not _play_on(edit, stage):
            return stage
        stage.status = Stage.Status.FINISHED
        stage.save(update_fields=["status"])
    finish(edit)
    edit.log("finish", "The event is over.")
    return None


def _draw(edit: Edit, stage: Stage) -> bool:
    try:
        drawing.draw_stage(edit, stage)
    except Impossible as error:
        edit.note(Note.Kind.EVENT, f"Stage {stage.number} could not be drawn, so the event is over. {error}")
        return False
    return True


def _play_on(edit: Edit, stage: Stage) -> bool:
    """Move players on and pair the next round. Says whether the stage is over."""
    sheet = sheet_of(stage)
    facts = sheet.facts if sheet.has_drafts else drawing.with_next_round(edit, sheet.facts)
    store(edit, sheet, facts, drawing.release_of(edit.tournament))
    still_open = Pairing.objects.filter(stage=stage, status__in=Pairing.OPEN).exists()
    return not still_open and not sheet.has_drafts and is_finished(facts)
