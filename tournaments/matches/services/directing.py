"""A director's powers over a hosted match. Callers check who is asking, and keep the audit log."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.rules import events as ev
from engine.rules import referee
from engine.rules.rules import MAX_LENGTH
from tournaments.core import queue
from tournaments.core.refusals import Conflict, Invalid
from tournaments.matches import selectors
from tournaments.matches.hosting.deadlines import Attendance, deadline
from tournaments.matches.hosting.events import Paused, Resumed, Summoned, TimeAdded
from tournaments.matches.models import Match
from tournaments.matches.services.log import writing
from tournaments.matches.services.news import BOT_TURN

MAX_ADDED_SECONDS = 24 * 3600


def pause(match_id: int) -> Match:
    """Stop the clock, the lateness ladder and play."""
    with writing(match_id) as draft:
        referee.check_not_over(draft.live.state)
        if draft.live.paused:
            raise Conflict(_("The match is already paused."))
        draft.add([Paused()])
    return draft.match


def resume(match_id: int) -> Match:
    with writing(match_id) as draft:
        if not draft.live.paused:
            raise Conflict(_("The match is not paused."))
        draft.add([Resumed()])
    return draft.match


def add_time(match_id: int, seat: int, seconds: int) -> Match:
    if not 1 <= seconds <= MAX_ADDED_SECONDS:
        raise Invalid(_("Add between one second and 24 hours."))
    with writing(match_id) as draft:
        referee.check_not_over(draft.live.state)
        if draft.live.terms.clock is None:
            raise Conflict(_("This match has no clock."))
        draft.add([TimeAdded(seat, seconds)])
    return draft.match


def award_points(match_id: int, seat: int, points: int) -> Match:
    """Penalty points, given to `seat`. They can win the match."""
    if not 1 <= points <= MAX_LENGTH:
        raise Invalid(_("Award from 1 to %(most)s points.") % {"most": MAX_LENGTH})
    with writing(match_id) as draft:
        draft.add(referee.award(draft.live.state, seat, points)[1])
    return draft.match


def set_patience(match_id: int, patience: timedelta | None) -> Match:
    """Change how long a seat may stay away. A limit that is new counts from now, never from the past."""
    seconds = None if patience is None else int(patience.total_seconds())
    with writing(match_id, by_sweep=True) as draft:
        match = draft.match
        if seconds != match.patience:
            if (
                deadline(draft.live, Attendance(match.lateness)) is None
                and seconds
                and not draft.live.state.over
            ):
                draft.add([Summoned()])
            match.patience = seconds
            match.deadline = draft.deadline
            match.save(update_fields=["patience", "deadline"])
    return draft.match


def set_agreed_time(match_id: int, at: datetime) -> Match:
    with writing(match_id, by_sweep=True) as draft:
        match = draft.match
        match.agreed_at = at
        match.deadline = draft.deadline
        match.save(update_fields=["agreed_at", "deadline"])
    return draft.match


def rule(match_id: int, winner: int | None) -> Match:
    """End the match as it stands, for a seat or for nobody. A finished match is left as it is."""
    return _end(match_id, winner, Match.Ending.RULING)


def concede(match_id: int, seat: int) -> Match:
    """End the match as if `seat` had forfeited it. A finished match is left as it is."""
    return _end(match_id, 1 - seat, Match.Ending.FORFEIT)


def rule_absent(match_id: int, seat: int) -> Match:
    """End the match as one that `seat` has walked away from. A finished match is left as it is."""
    return _end(match_id, 1 - seat, Match.Ending.ABSENT)


def void(match_id: int) -> Match:
    """End the match as one that does not count. A finished match is left as it is."""
    return _end(match_id, None, Match.Ending.VOID)


def set_confirmed(match_id: int, confirmed: bool) -> None:
    """Whether anyone but its sender stands by an imported match."""
    Match.objects.filter(pk=match_id).update(unconfirmed=not confirmed)


def enforce_deadline(match_id: int) -> Match:
    """Make whatever ruling has fallen due. Entering the write path does that."""
    with writing(match_id, by_sweep=True) as draft:
        return draft.match


@transaction.atomic
def retry_bot(match_id: int) -> Match:
    match = selectors.match_by_id(match_id, lock=True)
    if match.bot_due is None:
        raise Conflict(_("No bot is to act in this match."))
    match.bot_due = timezone.now()
    match.save(update_fields=["bot_due"])
    queue.enqueue(BOT_TURN, match.pk, match.seq)
    return match


def _end(match_id: int, winner: int | None, ending: Match.Ending) -> Match:
    with writing(match_id, by_sweep=True) as draft:
        if not draft.live.state.over:
            draft.add([ev.MatchOver(winner, draft.live.state.score, ending.value)])
    return draft.match
