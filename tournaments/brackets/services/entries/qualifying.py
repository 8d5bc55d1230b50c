"""Who may have another go at the qualifiers, or buy a seat, and the end of that."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from players.models import Player, User
from tournaments.brackets.models import Entry, Pairing, Stage, Tournament
from tournaments.brackets.selectors.qualifiers import qualifying_stage, queue_of, seat_limit, seats_held
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.stages import sheet_of
from tournaments.brackets.services.draws import making, qualifying
from tournaments.brackets.services.draws.storing import store
from tournaments.brackets.services.entries import seating
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.core.refusals import Conflict, Forbidden, invalid
from tournaments.formats.qualifiers import LATEST_BOUGHT_ROUND, still_playing


def check_purchase(edit: Edit, stage: Stage | None, bought_round: int) -> None:
    if edit.role is not Role.OWNER:
        raise Forbidden(_("Ask the director to sell you a seat."))
    if stage is None:
        raise invalid("bought_round", _("Seats are bought only in an event with qualifiers."))
    is_knockout = edit.tournament.stages.get(number=2).settings.format.is_knockout
    if not 1 <= bought_round <= (latest := LATEST_BOUGHT_ROUND if is_knockout else 1):
        detail = _("A seat in this play-off can be bought up to round %(latest)s.")
        raise invalid("bought_round", detail % {"latest": latest})


def check_another_go(edit: Edit, stage: Stage, player: Player, buys: bool = False) -> None:
    """A player is in one qualifier at a time, and only while they could still take the seat."""
    seating.live_sheet(edit)
    stage.refresh_from_db()
    tournament, facts = edit.tournament, sheet_of(stage).facts
    theirs, names = list(tournament.entries.filter(player=player)), {"player": player}
    if any(entry.status == Entry.Status.DISQUALIFIED for entry in theirs):
        raise Conflict(_("%(player)s was disqualified from this event.") % names, "already_entered")
    playing = still_playing(facts)
    goes = [entry for entry in theirs if entry.bought_round is None]
    is_in = any(not go.is_out and (go.pk in playing or go.pk not in facts.seats) for go in goes)
    if is_in and not buys:
        raise Conflict(
            _("%(player)s is already in a qualifier, or waiting for one.") % names, "already_entered"
        )
    limit, ids = seat_limit(tournament, facts), {entry.pk for entry in theirs}
    if sum(seat.entry in ids for seat in seats_held(tournament, facts)) + is_in >= limit:
        detail = ngettext(
            "%(player)s holds or is playing for a seat, and nobody may have more than %(count)s.",
            "%(player)s holds or is playing for %(count)s seats, and nobody may have more.",
            limit,
        )
        raise Conflict(detail % {**names, "count": limit}, "seat_limit")
    if edit.role is not Role.OWNER and sum(go.pk in facts.seats for go in goes) > tournament.re_entries:
        raise Forbidden(_("You have no re-entries left in this event. Ask the director."))


def close_entries(actor: User, tournament: Tournament) -> Tournament:
    """No more qualifiers start, and whoever is left waiting for one is withdrawn.

    In any other event, players can no longer enter themselves.
    """
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        tournament, stage = edit.tournament, qualifying_stage(edit.tournament)
        edit.require_unfinished()
        if tournament.entries_closed or not (stage or tournament.registration_open):
            raise Conflict(_("The entries are already closed."), "unchanged")
        if stage is not None:
            _close_queue(edit, stage)
        tournament.registration_open, tournament.entries_closed = False, stage is not None
        tournament.save(update_fields=["registration_open", "entries_closed"])
        edit.log("close_entries")
        return tournament


def _close_queue(edit: Edit, stage: Stage) -> None:
    if edit.tournament.status == Tournament.Status.OPEN:
        raise Conflict(_("Start the qualifiers first."), "not_started")
    if stage.status == Stage.Status.PENDING:
        making.draw_stage(edit, stage)
    sheet = sheet_of(stage)  # a field that has just filled still plays
    store(edit, sheet, qualifying.with_new_qualifiers(edit, sheet.facts), Pairing.Release.PUBLISHED)
    if left := queue_of(edit.tournament, stage.seats):
        Entry.objects.filter(pk__in=[entry.pk for entry in left]).update(status=Entry.Status.WITHDRAWN)
        edit.log("withdraw.unplayed", entries=left)
    edit.wake()
