"""A director's hand on a hosted match, and on a round's deadline."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.utils import timezone

from players.models import User
from tournaments.brackets.models import Pairing, Tournament
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.brackets.services.naming import named
from tournaments.brackets.services.results.recording import open_pairing
from tournaments.brackets.services.results.revisions import seat_of
from tournaments.brackets.services.scheduling import deadlines, hosting
from tournaments.core.refusals import Conflict, invalid
from tournaments.matches.services import directing

FURTHEST_DEADLINE = timedelta(days=3650)


def pause(actor: User, pairing: Pairing, reason: str = "") -> None:
    with _hosted(actor, pairing) as (edit, pairing, match_id):
        directing.pause(match_id)
        edit.log("pause", f"Paused {named(pairing)}.", reason, pairing)


def resume(actor: User, pairing: Pairing, reason: str = "") -> None:
    with _hosted(actor, pairing) as (edit, pairing, match_id):
        directing.resume(match_id)
        edit.log("resume", f"Resumed {named(pairing)}.", reason, pairing)


def pause_all(actor: User, tournament: Tournament, reason: str = "") -> None:
    """A break for the whole event: every hosted match stops, and so does any that opens before it ends."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        tournament = edit.tournament
        if tournament.status != Tournament.Status.RUNNING:
            raise Conflict("The event is not being played.", "not_running")
        if not _direct_all(tournament, directing.pause, paused=False) and tournament.paused_at:
            raise Conflict("Play is already paused.")
        tournament.paused_at = tournament.paused_at or timezone.now()
        tournament.save(update_fields=["paused_at"])
        edit.log("pause", "Paused every online match.", reason)


def resume_all(actor: User, tournament: Tournament, reason: str = "") -> None:
    """Deadlines move by the length of the break. Matches that were paused one by one go on too."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        tournament = edit.tournament
        if not _direct_all(tournament, directing.resume, paused=True) and not tournament.paused_at:
            raise Conflict("Nothing is paused.")
        if tournament.paused_at:
            deadlines.give_break_back(tournament, tournament.paused_at)
        tournament.paused_at = None
        tournament.save(update_fields=["paused_at"])
        edit.log("resume", "Resumed every online match.", reason)


def retry_bot(actor: User, pairing: Pairing) -> None:
    with _hosted(actor, pairing) as (edit, pairing, match_id):
        directing.retry_bot(match_id)
        edit.log("retry_bot", f"Asked the bot to try again in {named(pairing)}.", pairing=pairing)


def add_time(actor: User, pairing: Pairing, entry: int, seconds: int, reason: str = "") -> None:
    with _hosted(actor, pairing) as (edit, pairing, match_id):
        seat = seat_of(pairing, entry, "entry")
        directing.add_time(match_id, seat, seconds)
        edit.log(
            "add_time",
            f"{pairing.title}: gave {named(pairing.entries[seat])} {seconds} seconds.",
            reason,
            pairing,
        )


def penalise(actor: User, pairing: Pairing, entry: int, points: int, reason: str = "") -> None:
    """`entry` is the one at fault. The points go to their opponent, and can win the match."""
    with _hosted(actor, pairing) as (edit, pairing, match_id):
        seat = seat_of(pairing, entry, "entry")
        directing.award_points(match_id, 1 - seat, points)
        amount = "a point" if points == 1 else f"{points} points"
        edit.log(
            "penalty", f"{pairing.title}: penalised {named(pairing.entries[seat])} {amount}.", reason, pairing
        )


def set_deadline(actor: User, pairing: Pairing, at: datetime | None, whole_round: bool = True) -> None:
    """For every undecided pairing of this one's round, or for it alone. None takes the deadline away."""
    with lock_event(pairing.tournament_id, actor, Role.OWNER) as edit:
        pairing, now = edit.pairing(pairing), timezone.now()
        if at is not None and not now < at < now + FURTHEST_DEADLINE:
            raise invalid("deadline", "A deadline must be in the future, and within ten years.")
        same_round = Pairing.objects.filter(stage=pairing.stage, section=pairing.section, round=pairing.round)
        chosen = same_round if whole_round else same_round.filter(pk=pairing.pk)
        chosen = chosen.current().filter(status__in=(Pairing.Status.WAITING, *Pairing.OPEN))
        if not chosen.update(deadline=at, deadline_fired=False, downtime=deadlines.downtime_so_far()):
            raise Conflict("There is nothing left to play there.", "decided")
        for each in chosen.exclude(match=None):
            assert each.match_id is not None
            directing.set_patience(each.match_id, hosting.patience_for(edit.tournament, each))
        when = f"must end by {timezone.localtime(at):%Y-%m-%d %H:%M %Z}" if at else "has no deadline"
        edit.log("deadline", f"{pairing.title if whole_round else named(pairing)} {when}.", pairing=pairing)


def _direct_all(tournament: Tournament, direct: Callable[[int], object], paused: bool) -> bool:
    """Act on each open hosted match that is paused, or each that is not. Says whether there was one."""
    matches = list(tournament.pairings.open().filter(match__paused=paused).values_list("match", flat=True))
    for match_id in matches:
        with suppress(Conflict):  # it has just ended
            direct(match_id)
    return bool(matches)


@contextmanager
def _hosted(actor: User, pairing: Pairing) -> Iterator[tuple[Edit, Pairing, int]]:
    with lock_event(pairing.tournament_id, actor, Role.OWNER) as edit:
        pairing = open_pairing(edit, pairing)
        if pairing.match_id is None:
            raise Conflict("That pairing has no match on this site.", "not_hosted")
        yield edit, pairing, pairing.match_id
