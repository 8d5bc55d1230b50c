"""Starting an event, and ending it early."""

import secrets
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.audit.reasons import Reason
from tournaments.brackets.models import Entry, Note, Stage, Tournament
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.specs import check_size, forecast
from tournaments.brackets.selectors.stages import current_stage, sheet_of
from tournaments.brackets.services.draws.storing import store
from tournaments.brackets.services.entries.seating import discard_drafts, fill_places
from tournaments.brackets.services.lifecycle import advancing
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.brackets.services.scheduling import hosting
from tournaments.brackets.services.teams import encounters
from tournaments.core.refusals import Conflict, Invalid, Refusal


def new_seed() -> str:
    return secrets.token_hex(8)


def start(actor: User, tournament: Tournament) -> Tournament:
    """Close the entries and leave the draw to a worker. The seed is drawn now, so nobody could plan on it."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        return _start(edit)


def due_to_start(now: datetime) -> QuerySet[Tournament]:
    return Tournament.objects.filter(auto_start=True, status=Tournament.Status.OPEN, starts_at__lte=now)


def start_by_itself(tournament_id: int) -> None:
    """It tries once. An event that cannot start is left as it was, for its organiser."""
    due = due_to_start(timezone.now()).filter(pk=tournament_id)
    if not due.exists():
        return
    with lock_event(tournament_id, None) as edit:
        if not due.exists():
            return
        try:
            with transaction.atomic():
                _start(edit)
        except Refusal as refusal:
            due.update(auto_start=False)
            edit.log("start.failed")
            edit.note("event.not_started", cause=refusal.detail)


def _start(edit: Edit) -> Tournament:
    tournament = edit.tournament
    if tournament.status != Tournament.Status.OPEN:
        raise Conflict(_("The event has already started."), "started")
    if tournament.check_in:
        _leave_out_absent(edit)
    try:
        stages = forecast(tournament)
    except Invalid as refusal:
        hint = [_("Only those who have checked in count.")] if tournament.check_in else []
        raise Conflict(" ".join([refusal.detail, *hint]), "impossible") from None
    check_size(stages)
    tournament.status, tournament.started_at = Tournament.Status.RUNNING, timezone.now()
    tournament.seed = tournament.seed or new_seed()
    tournament.save()
    edit.log("start", entrants=stages[0].entrants)
    edit.wake()
    return tournament


def close(actor: User, tournament: Tournament, reason: str = "") -> Tournament:
    """End the event as it stands. Matches without a result are voided, and the results so far are kept."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        edit.require_unfinished()
        if edit.tournament.status == Tournament.Status.OPEN:
            raise Conflict(_("The event has not started. Delete it instead."), "not_started")
        hosting.take_in(edit)
        encounters.take_in(edit)
        discard_drafts(edit)
        edit.tournament.closed_early = True
        stage = current_stage(edit.tournament)
        if stage and stage.is_public:
            sheet = sheet_of(stage)
            store(edit, sheet, sheet.facts, reason=reason)
            stage.status = Stage.Status.FINISHED
            stage.save(update_fields=["status"])
        advancing.finish(edit)
        edit.log("close", reason)
        return edit.tournament


def dismiss_note(actor: User, note: Note) -> None:
    with lock_event(note.tournament_id, actor, Role.OWNER) as edit:
        edit.changed = bool(Note.objects.filter(pk=note.pk, dismissed=False).update(dismissed=True))


def _leave_out_absent(edit: Edit) -> None:
    """Their places go to those on the waiting list who did check in."""
    absent = edit.tournament.entries.filter(status=Entry.Status.ENTERED, checked_in=False)
    if entries := list(absent.select_related("player")):
        absent.update(status=Entry.Status.WITHDRAWN)
        edit.log("withdraw.absent", Reason.NOT_CHECKED_IN, entries=entries)
    fill_places(edit, checked_in_only=True)
