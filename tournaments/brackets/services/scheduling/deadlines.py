"""What happens when a round's deadline passes. It happens once: the pairing remembers that it has."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from tournaments.brackets.audit.reasons import Reason
from tournaments.brackets.models import Pairing, Result, Tournament
from tournaments.brackets.models.pairings import PairingQuerySet
from tournaments.brackets.services.locking import Edit
from tournaments.brackets.services.results.revisions import Outcome, decide
from tournaments.brackets.services.scheduling import hosting
from tournaments.matches.hosting.instants import to_ms
from tournaments.matches.models import Match
from tournaments.matches.services import directing, uptime

#: Milliseconds over one turn.
AWAY_AFTER = 10 * 60 * 1000


def past_deadline(now: datetime) -> PairingQuerySet:
    """A hosted match counts only once players are known to have been able to play until its deadline."""
    due = Pairing.objects.open().filter(deadline__lte=now, deadline_fired=False, opened_at__isnull=False)
    playable = Q(tournament__paused_at=None, deadline__lte=uptime.known_up_until(now))
    return due.filter(Q(match=None) | playable)


def give_break_back(tournament: Tournament, paused_at: datetime) -> None:
    """Each hosted match's deadline moves by as much of the break as it was open for."""
    now = timezone.now()
    timed = tournament.pairings.open().filter(match__isnull=False, deadline__gt=paused_at)
    for pairing in timed.filter(deadline_fired=False):
        assert pairing.deadline is not None
        pairing.deadline += now - max(paused_at, pairing.opened_at or paused_at)
        pairing.save(update_fields=["deadline"])


def downtime_so_far() -> int:
    return uptime.total_downtime(to_ms(timezone.now()))


def fire(edit: Edit, most: int) -> None:
    due = past_deadline(timezone.now()).filter(tournament=edit.tournament)
    for pairing in due.select_related("stage", "entry0__player", "entry1__player")[:most]:
        if pairing.match_id is None:
            _leave_to_director(edit, pairing, "deadline.no_result")
        elif not _given_outage_back(edit, pairing):
            _rule(edit, pairing, directing.enforce_deadline(pairing.match_id))


def _given_outage_back(edit: Edit, pairing: Pairing) -> bool:
    """Nobody could play while the service was down, so the deadline moves by as much."""
    assert pairing.deadline is not None
    lost = downtime_so_far() - pairing.downtime
    if lost <= 0:
        return False
    pairing.deadline += timedelta(milliseconds=lost)
    pairing.downtime += lost
    pairing.save(update_fields=["deadline", "downtime"])
    edit.changed = True
    return pairing.deadline > uptime.known_up_until(timezone.now())


def _rule(edit: Edit, pairing: Pairing, match: Match) -> None:
    if match.status == Match.Status.FINISHED:
        return  # its own result is about to be taken in
    if match.paused or match.bot_error:
        _leave_to_director(edit, pairing, "deadline.unplayable")
        directing.set_patience(match.pk, hosting.patience_for(edit.tournament, pairing))
        return
    seat, why = _deserving_seat(match)
    winner = None if seat is None else pairing.entry_ids[seat]
    outcome = Outcome(Result.Kind.NO_SHOW if winner is None else Result.Kind.WALKOVER, winner)
    if seat is not None and _walked_away(match, 1 - seat):
        pairing.match = directing.rule_absent(match.pk, 1 - seat)
        outcome = hosting.outcome_of(pairing, pairing.match)
    else:
        pairing.match = directing.rule(match.pk, seat)
    pairing.deadline_fired = True
    decide(edit, pairing, outcome, why)
    edit.note(
        f"deadline.{why.name.lower()}",
        pairing,
        outcome=outcome.phrase(pairing),
        won=max(match.score),
        lost=min(match.score),
    )


def _walked_away(match: Match, seat: int) -> bool:
    """As a walkover, sitting out the deadline would be a way out of a rated loss."""
    return match.to_act == seat and match.live_state().waited(to_ms(timezone.now())) >= AWAY_AFTER


def _deserving_seat(match: Match) -> tuple[int | None, Reason]:
    if match.status == Match.Status.WAITING:
        seat = match.live_state().came
        return seat, Reason.NEITHER_CAME if seat is None else Reason.ONE_CAME
    if match.score0 != match.score1:
        return int(match.score1 > match.score0), Reason.LED
    assert match.to_act is not None
    return 1 - match.to_act, Reason.LEVEL


def _leave_to_director(edit: Edit, pairing: Pairing, what: str) -> None:
    pairing.deadline_fired = True
    pairing.save(update_fields=["deadline_fired"])
    edit.note(what, pairing)
