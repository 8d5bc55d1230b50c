"""`advance` brings an event into line with its facts. It can be run at any time, any number of times."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from tournaments.brackets.models import Pairing, Sides, Stage, Tournament
from tournaments.brackets.selectors import boards
from tournaments.brackets.selectors.stages import current_stage, sheet_of
from tournaments.brackets.selectors.standings import awaits_analysis
from tournaments.brackets.services.draws import making, onward, qualifying
from tournaments.brackets.services.draws.storing import store
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.brackets.services.scheduling import calling, deadlines, hosting, opening
from tournaments.brackets.services.teams import encounters
from tournaments.formats.progress import is_finished
from tournaments.formats.settings import Format, Impossible, TieBreak

LOOK_AGAIN = timedelta(seconds=3)
#: Deadlines ruled on, or matches taken in, under one hold of the lock. On SQLite, every move waits for it.
RESULTS_AT_ONCE = 8


def advance(tournament_id: int) -> None:
    """A burst of results sends as many tasks. The first does the work; the rest never take the lock."""
    seen = Tournament.objects.filter(pk=tournament_id).only("advance_due", "festival", "sides").first()
    if seen is None or not (seen.advance_due or _has_results(seen)):
        return
    with calling.in_room(seen.festival_id), lock_event(tournament_id, None) as edit:
        if edit.tournament.festival_id != seen.festival_id:
            edit.woken = True
            return
        deadlines.fire(edit, RESULTS_AT_ONCE)
        hosting.take_in(edit, RESULTS_AT_ONCE)
        encounters.take_in(edit)
        more = edit.tournament.advance_due is not None and _catch_up(edit)
        edit.woken = more or _has_results(edit.tournament)


def _catch_up(edit: Edit) -> bool:
    """Says whether some matches are left to open."""
    tournament = edit.tournament
    stage = _progress(edit) if tournament.status == Tournament.Status.RUNNING else None
    while stage is not None and qualifying.settle_own_meetings(edit, stage):
        stage = _progress(edit)
    more = stage is not None and opening.open_ready(edit, stage)
    if stage is not None and stage.status == Stage.Status.PENDING:
        tournament.advance_due = timezone.now() + LOOK_AGAIN
    else:
        tournament.advance_due = timezone.now() if more else None
    tournament.advance_from = [] if more else None
    tournament.save(update_fields=["advance_due", "advance_from"])
    return more


def finish(edit: Edit) -> None:
    tournament = edit.tournament
    tournament.status, tournament.finished_at = Tournament.Status.FINISHED, timezone.now()
    tournament.paused_at = None
    tournament.save(update_fields=["status", "finished_at", "closed_early", "paused_at"])
    edit.changed = True


def _has_results(tournament: Tournament) -> bool:
    decided: QuerySet[Any] = hosting.with_finished_match().filter(tournament=tournament)
    if tournament.sides == Sides.TEAM:
        decided = boards.with_finished_match().filter(pairing__tournament=tournament)
    return decided.exists() or deadlines.past_deadline(timezone.now()).filter(tournament=tournament).exists()


def _progress(edit: Edit) -> Stage | None:
    """Draw, pair and finish what can be. Returns the stage that the event is then at."""
    while stage := current_stage(edit.tournament):
        if stage.status == Stage.Status.PENDING:
            if _awaits_tie_break(edit.tournament, stage) or _draw(edit, stage):
                return stage
            if stage.number == 1:
                _reopen_entries(edit)
                return None
            break
        if not _play_on(edit, stage):
            return stage
        stage.status = Stage.Status.FINISHED
        stage.save(update_fields=["status"])
        edit.tournament.advance_from = None  # a later stage may have results that were never followed
    finish(edit)
    edit.log("finish")
    return None


def _awaits_tie_break(tournament: Tournament, stage: Stage) -> bool:
    """Where PR can decide who qualifies, the draw waits until every match so far has been analysed."""
    previous = tournament.stages.filter(number=stage.number - 1).first()
    if previous is None:
        return False
    scoring = previous.settings.scoring
    goes_by_pr = TieBreak.MEAN_PR in previous.settings.tie_breaks or bool(scoring and scoring.lower_pr)
    return goes_by_pr and awaits_analysis(tournament)


def _draw(edit: Edit, stage: Stage) -> bool:
    try:
        making.draw_stage(edit, stage)
    except Impossible as error:
        edit.note(
            "event.reopened" if stage.number == 1 else "event.ended", stage=stage.number, cause=str(error)
        )
        return False
    return True


def _reopen_entries(edit: Edit) -> None:
    """The field changed before any draw was published. The director can mend it, and start again."""
    tournament = edit.tournament
    tournament.status, tournament.started_at, tournament.paused_at = Tournament.Status.OPEN, None, None
    tournament.auto_start = False  # or it would start again at once, on the same field
    tournament.save(update_fields=["status", "started_at", "paused_at", "auto_start"])
    edit.log("reopen")


def _play_on(edit: Edit, stage: Stage) -> bool:
    """Move players on and pair the next round. Says whether the stage is over."""
    if _is_mid_round(stage) or _has_moved_on(edit, stage):
        return False
    sheet = sheet_of(stage)
    facts = sheet.facts if sheet.has_drafts else making.with_next_round(edit, sheet.facts)
    store(edit, sheet, facts, making.release_of(edit.tournament, stage))
    if facts.settings.format is Format.QUALIFIER and not edit.tournament.entries_closed:
        return False
    still_open = Pairing.objects.filter(stage=stage, status__in=Pairing.OPEN).exists()
    return not still_open and not sheet.has_drafts and is_finished(facts)


def _has_moved_on(edit: Edit, stage: Stage) -> bool:
    """Whether it was enough to follow the latest results, and the stage goes on."""
    decided = edit.tournament.advance_from
    if decided is None or not (stage.is_public and stage.settings.format.is_knockout):
        return False
    return (
        onward.move_on(edit, stage, decided) and edit.tournament.pairings.open().filter(stage=stage).exists()
    )


def _is_mid_round(stage: Stage) -> bool:
    """In a table, a result leads to nothing until its group's round is over, so the stage is not read."""
    settings = stage.settings
    if settings.format.is_knockout or settings.continuous:
        return False
    pairings = Pairing.objects.filter(tournament=stage.tournament_id, stage=stage)
    playing = pairings.filter(status__in=Pairing.OPEN)
    if not settings.by_rounds:
        return playing.exists()
    groups = set(playing.order_by().values_list("group", flat=True).distinct())
    return (
        bool(groups) and not pairings.filter(status=Pairing.Status.WAITING).exclude(group__in=groups).exists()
    )
