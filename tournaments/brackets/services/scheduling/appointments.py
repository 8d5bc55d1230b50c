"""Two players agree when to play, and one of them may claim the match if the other does not come."""

from collections.abc import Collection
from datetime import UTC, datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.audit.reasons import Reason
from tournaments.brackets.models import AuditRecord, Entry, Pairing, Proposal, Result
from tournaments.brackets.selectors import appointments
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.entries import proxies
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.brackets.services.results.recording import open_pairing
from tournaments.brackets.services.results.revisions import Outcome, decide
from tournaments.brackets.services.scheduling import hosting
from tournaments.brackets.services.scheduling.clocks import FURTHEST_DEADLINE
from tournaments.core.refusals import Conflict, Forbidden, invalid
from tournaments.matches.services import directing

MOST_TIMES = 10
MOST_PROPOSALS = 20


def propose(actor: User, pairing: Pairing, times: Collection[datetime]) -> Proposal:
    """Replaces the side's earlier offer. A time that is agreed stands until another is."""
    with lock_event(pairing.tournament_id, actor) as edit:
        entry = _own_entry(edit, edit.pairing(pairing))
        pairing = _to_arrange(edit, pairing)
        if not 1 <= len(times) <= MOST_TIMES:
            raise invalid("times", _("Offer from 1 to %(most)s times.") % {"most": MOST_TIMES})
        offered = sorted({_checked(pairing, time, "times") for time in times})
        own = appointments.proposals([pairing]).filter(entry=entry)
        stored = [time.isoformat() for time in offered]
        if same := own.filter(status=Proposal.Status.OPEN, times=stored).first():
            return same
        if own.count() >= MOST_PROPOSALS:
            raise Conflict(_("You have offered times too often. Ask the director to set one."), "too_many")
        own.filter(status=Proposal.Status.OPEN).update(status=Proposal.Status.SUPERSEDED)
        proxies.take_as_accepted(edit, entry)
        edit.log("time.proposed", pairing=pairing, entry=entry, times=offered)
        return pairing.proposals.create(entry=entry, by=actor, times=stored)


def agree(actor: User, pairing: Pairing, time: datetime) -> Pairing:
    """A player accepts one of the opponent's times. The organiser may set any."""
    with lock_event(pairing.tournament_id, actor) as edit:
        directs = edit.role is Role.OWNER
        entry = None if directs else _own_entry(edit, edit.pairing(pairing))
        pairing = _to_arrange(edit, pairing)
        time = _checked(pairing, time, "time")
        waiting = appointments.open_proposals([pairing])
        own = [each.pk for each in pairing.entries if edit.is_holder_of(each)]
        offer = next(
            (each for each in waiting if each.entry_id not in own and time in each.times_to_come), None
        )
        if offer is None and time == pairing.scheduled_at:
            return pairing
        if offer is None and not directs:
            raise Conflict(
                _("Your opponent is not offering that time. Choose one of theirs, or offer your own."),
                "not_offered",
            )
        pairing.proposals.filter(status=Proposal.Status.OPEN).update(status=Proposal.Status.SUPERSEDED)
        if offer and own:
            pairing.proposals.filter(pk=offer.pk).update(status=Proposal.Status.ACCEPTED)
        if entry:
            proxies.take_as_accepted(edit, entry)
        pairing.scheduled_at = time
        pairing.save(update_fields=["scheduled_at"])
        for match_id in filter(None, [pairing.match_id, *pairing.boards.values_list("match", flat=True)]):
            directing.set_agreed_time(match_id, time)
        edit.log("time.agreed", pairing=pairing, time=time)
        return pairing


def claim(actor: User, pairing: Pairing) -> Pairing:
    """Online, the match's log shows who came, and so the claim decides it. At a board the director does."""
    with lock_event(pairing.tournament_id, actor) as edit:
        entry = _own_entry(edit, edit.pairing(pairing))
        if (match_id := edit.pairing(pairing).match_id) is not None:
            directing.enforce_deadline(match_id)  # takes the match's lock, so nobody sits down meanwhile
        pairing = _to_arrange(edit, pairing)
        agreed, since = pairing.scheduled_at, appointments.claimable_from(pairing)
        if agreed is None or since is None:
            raise Conflict(_("No time has been agreed, so nobody is late."), "not_scheduled")
        if timezone.now() < since:
            raise Conflict(
                _("Your opponent has until %(time)s to come.") % {"time": _said(since)}, "too_early"
            )
        if pairing.match is None:
            _refer(edit, pairing, entry, since)
            return pairing
        _check_who_came(pairing, entry, agreed)
        hosting.rule_match(pairing, entry.pk)
        decide(edit, pairing, Outcome(Result.Kind.WALKOVER, entry.pk), Reason.NO_SHOW)
        return pairing


def _refer(edit: Edit, pairing: Pairing, entry: Entry, since: datetime) -> None:
    claims = AuditRecord.objects.filter(pairing=pairing, what="time.claimed", created_at__gte=since)
    if not claims.filter(actor=edit.actor).exists():
        edit.log("time.claimed", pairing=pairing, entry=entry, time=pairing.scheduled_at)
        edit.note("dispute.no_show", pairing, entry=entry, time=pairing.scheduled_at)


def _check_who_came(pairing: Pairing, entry: Entry, agreed: datetime) -> None:
    assert pairing.match is not None
    if pairing.match.paused:
        raise Conflict(_("The director has paused this match."), "paused")
    seat, visits = pairing.entry_ids.index(entry.pk), appointments.visits(pairing.match.pk)
    end = agreed + appointments.GRACE
    if any(visit.end >= agreed for visit in visits[1 - seat]):
        raise Conflict(
            _("Your opponent has been at the board. Agree a new time, or call the director."), "came"
        )
    if not any(visit.start <= end <= visit.end for visit in visits[seat]):
        raise Conflict(
            _("You were not ready at the board at %(time)s either. Agree a new time, or call the director.")
            % {"time": _said(end)},
            "absent",
        )


def _own_entry(edit: Edit, pairing: Pairing) -> Entry:
    entry = next((entry for entry in pairing.entries if edit.is_holder_of(entry)), None)
    if entry is None:
        raise Forbidden(_("Only one of the two players, or a team's captain, can do that."))
    return entry


def _to_arrange(edit: Edit, seen: Pairing) -> Pairing:
    pairing = open_pairing(edit, seen)
    if pairing.state == Pairing.Status.PLAYING:
        raise Conflict(_("That match has already begun."), "begun")
    if not appointments.can_be_arranged(pairing):
        raise Conflict(_("That match is played as soon as it is called, not at an agreed time."), "not_now")
    return pairing


def _checked(pairing: Pairing, time: datetime, field: str) -> datetime:
    now = timezone.now()
    if not now < time < now + FURTHEST_DEADLINE:
        raise invalid(field, _("A time must be in the future, and within ten years."))
    if pairing.deadline and not pairing.deadline_fired and time >= pairing.deadline:
        raise invalid(
            field,
            _("This match must end by %(time)s, so choose an earlier time.")
            % {"time": _said(pairing.deadline)},
        )
    return time.astimezone(UTC)


def _said(time: datetime) -> str:
    return date_format(timezone.localtime(time), _("j M Y, H:i T"))
