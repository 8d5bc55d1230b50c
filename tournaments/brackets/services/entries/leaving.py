"""Leaving an event, by choice or not, and coming back."""

from collections.abc import Collection
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.audit.reasons import Reason
from tournaments.brackets.models import Entry, Pairing, Result, Tournament
from tournaments.brackets.selectors.outlook import current_entry
from tournaments.brackets.selectors.pairings import has_begun, pairings_of
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.stages import Sheet, current_stage, sheet_of
from tournaments.brackets.services.draws.storing import store
from tournaments.brackets.services.entries import admission, proxies, seating, sides
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.brackets.services.results import revisions
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.brackets.services.scheduling import hosting
from tournaments.brackets.services.teams import encounters
from tournaments.core.refusals import Conflict, Forbidden
from tournaments.formats import stage as pure
from tournaments.formats.resolve import resolve, walkovers
from tournaments.formats.settings import Format


def withdraw(actor: User, entry: Entry, reason: str = "") -> Entry:
    """Results so far stand. A match under way is lost, and every later seat is given up."""
    with lock_event(entry.tournament_id, actor) as edit:
        entry = edit.entry(entry)
        edit.require_owner_or_holder(entry)
        if entry.is_out:
            raise Conflict(_("%(entry)s has already left the event.") % {"entry": entry}, "left")
        is_declined = entry.awaits_approval and not edit.is_holder_of(entry)
        edit.log("application.declined" if is_declined else "withdraw", reason, entry=entry)
        return leave(edit, entry, Entry.Status.WITHDRAWN, reason)


def disqualify(actor: User, entry: Entry, reason: str = "") -> Entry:
    """As a withdrawal, but they lose their place in the standings too, even once the event is over."""
    with lock_event(entry.tournament_id, actor, Role.OWNER) as edit:
        entry = edit.entry(entry)
        if entry.status == Entry.Status.DISQUALIFIED:
            raise Conflict(_("%(entry)s has already been disqualified.") % {"entry": entry}, "left")
        edit.log("disqualify", reason, entry=entry)
        if edit.tournament.status == Tournament.Status.FINISHED:
            return _set_status(entry, Entry.Status.DISQUALIFIED)
        return leave(edit, entry, Entry.Status.DISQUALIFIED, reason)


def rejoin(actor: User, entry: Entry, reason: str = "", undo: Collection[int] = ()) -> Entry:
    with lock_event(entry.tournament_id, actor) as edit:
        entry = edit.entry(entry)
        edit.require_owner_or_holder(entry)
        is_over = edit.tournament.status == Tournament.Status.FINISHED
        if is_over and edit.role is Role.OWNER and entry.status == Entry.Status.DISQUALIFIED:
            return _reinstate(edit, entry, reason)
        return bring_back(edit, entry, reason, undo)


def bring_back(edit: Edit, entry: Entry, reason: str = "", undo: Collection[int] = ()) -> Entry:
    """Rounds that were missed stay missed. In a knock-out the seat comes back if no play was built on it."""
    edit.require_unfinished()
    tournament = edit.tournament
    _check_can_return(edit, entry)
    sheet = seating.live_sheet(edit)
    has_seat = sheet is not None and entry.pk in sheet.facts.seats
    is_open = tournament.status == Tournament.Status.OPEN
    by_right = (
        tournament.registration_open
        if is_open or (sheet and not has_seat and sheet.facts.settings.format is Format.QUALIFIER)
        else sheet and has_seat and sheet.facts.settings.format.is_swiss
    )
    if edit.role is not Role.OWNER and (entry.status == Entry.Status.DISQUALIFIED or not by_right):
        raise Forbidden(_("Ask the director to let you back in."))
    admission.check_allowed(tournament, [entry.player])
    entry.awaits_approval = not has_seat and admission.must_apply(edit, entry.player)
    if entry.awaits_approval or (is_open and not seating.free_places(tournament)):
        entry.status = Entry.Status.WAITING
    else:
        seating.check_room(tournament, 1)
        entry.status = Entry.Status.ENTERED
    entry.entered_at, entry.checked_in = timezone.now(), entry.checked_in or not is_open
    entry.save()
    if sheet is not None and has_seat:
        _return_to_seat(edit, sheet, entry, undo)
    else:
        seating.seat_late(edit, entry, undo)
    proxies.record(edit, [entry])
    edit.log("application.made" if entry.awaits_approval else "rejoin", reason, entry=entry)
    return entry


def without(facts: pure.Stage, entry: Entry) -> pure.Stage:
    if entry.pk not in facts.seats or entry.pk in facts.withdrawn:
        return facts
    return replace(facts, withdrawn=(*facts.withdrawn, entry.pk))


def leave(edit: Edit, entry: Entry, status: Entry.Status, reason: str) -> Entry:
    edit.require_unfinished()
    had_place = entry.status == Entry.Status.ENTERED
    _set_status(entry, status)
    if not had_place:
        return entry
    if edit.tournament.status == Tournament.Status.OPEN:
        seating.fill_places(edit)
    elif not _is_left_behind(edit, entry) and (sheet := seating.live_sheet(edit)):
        if _concede(edit, entry, reason):
            sheet = sheet_of(sheet.stage)
        store(edit, sheet, without(sheet.facts, entry), reason=reason)
    return entry


def _set_status(entry: Entry, status: Entry.Status) -> Entry:
    """Whoever leaves is no longer there, and checks in again if they come back."""
    entry.status, entry.checked_in = status, entry.player.is_bot or status == Entry.Status.ENTERED
    entry.awaits_approval = False
    entry.save(update_fields=["status", "checked_in", "awaits_approval"])
    return entry


def _reinstate(edit: Edit, entry: Entry, reason: str) -> Entry:
    """After the end nothing is played again. They get back the place that their results earned."""
    stages = list(edit.tournament.stages.all())
    stayed = entry.pk in stages[0].seats and not any(entry.pk in stage.withdrawn for stage in stages)
    edit.log("disqualify.undone", reason, entry=entry)
    return _set_status(entry, Entry.Status.ENTERED if stayed else Entry.Status.WITHDRAWN)


def _is_left_behind(edit: Edit, entry: Entry) -> bool:
    """One who did not qualify can go home without costing the director an unpublished draw and its swaps."""
    stage = current_stage(edit.tournament)
    return stage is not None and bool(stage.seats) and entry.pk not in stage.seats


def _concede(edit: Edit, entry: Entry, reason: str) -> bool:
    begun = list(pairings_of(entry).open().filter(has_begun()).distinct())
    for pairing in begun:
        if entry.player.is_team:
            encounters.concede(edit, pairing, entry, reason)
        else:
            revisions.decide(edit, pairing, hosting.concede(pairing, entry), reason)
    return bool(begun)


def _check_can_return(edit: Edit, entry: Entry) -> None:
    if not entry.is_out:
        raise Conflict(_("%(entry)s has not left the event.") % {"entry": entry})
    if entry.player.is_side:
        sides.check_members(edit.tournament, entry.player.people, entry.player)
    if entry.player.is_closed:
        raise Conflict(
            _("%(entry)s has closed their account, and cannot come back.") % {"entry": entry}, "closed"
        )
    if (
        not entry.player.is_bot
        and current_entry(edit.tournament.entries.filter(player=entry.player)) != entry
    ):
        raise Conflict(_("%(entry)s has since re-entered.") % {"entry": entry}, "already_entered")


def _return_to_seat(edit: Edit, sheet: Sheet, entry: Entry, undo: Collection[int]) -> None:
    for key, missed in _missed(sheet.facts, entry).items():
        pairing = Pairing.objects.get(pk=sheet.rows[key].id)
        revisions.revise(edit, pairing, Outcome(Result.Kind.WALKOVER, missed.winner), Reason.MISSED)
    sheet = sheet_of(sheet.stage)
    withdrawn = tuple(other for other in sheet.facts.withdrawn if other != entry.pk)
    seating.store_sparing_called(edit, sheet, replace(sheet.facts, withdrawn=withdrawn), undo)


def _missed(facts: pure.Stage, entry: Entry) -> dict[str, pure.Result]:
    """The walkovers that outlast a return: all of a Swiss's, and a round robin's from past rounds."""
    given = walkovers(facts, entry.pk)
    if facts.settings.format.is_swiss:
        return given
    pairings = resolve(facts)
    undecided = [pairing.fixture for pairing in pairings.values() if not pairing.decided]

    def is_over(key: str) -> bool:
        fixture = pairings[key].fixture
        return all(other.round > fixture.round for other in undecided if other.group == fixture.group)

    return {key: result for key, result in given.items() if facts.settings.by_rounds and is_over(key)}
