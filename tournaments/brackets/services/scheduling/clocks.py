"""A director's hand on a hosted match, and on a round's deadline."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Board, Note, Pairing, Sides, Tournament
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.brackets.services.results.recording import open_pairing
from tournaments.brackets.services.results.revisions import seat_of
from tournaments.brackets.services.scheduling import deadlines, hosting
from tournaments.core.refusals import Conflict, invalid
from tournaments.matches.services import directing

FURTHEST_DEADLINE = timedelta(days=3650)


def pause(actor: User, pairing: Pairing, reason: str = "") -> None:
    with _hosted(actor, pairing) as (edit, pairing, match_id):
        directing.pause(match_id)
        edit.log("pause", reason, pairing)


def resume(actor: User, pairing: Pairing, reason: str = "") -> None:
    with _hosted(actor, pairing) as (edit, pairing, match_id):
        directing.resume(match_id)
        edit.log("resume", reason, pairing)


def pause_all(actor: User, tournament: Tournament, reason: str = "") -> None:
    """A break for the whole event: every hosted match stops, and so does any that opens before it ends."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        tournament = edit.tournament
        if tournament.status != Tournament.Status.RUNNING:
            raise Conflict(_("The event is not being played."), "not_running")
        if not _direct_all(tournament, directing.pause, paused=False) and tournament.paused_at:
            raise Conflict(_("Play is already paused."))
        tournament.paused_at = tournament.paused_at or timezone.now()
        tournament.save(update_fields=["paused_at"])
        edit.log("pause.all", reason)


def resume_all(actor: User, tournament: Tournament, reason: str = "") -> None:
    """Deadlines move by the length of the break. Matches that were paused one by one go on too."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        tournament = edit.tournament
        if not _direct_all(tournament, directing.resume, paused=True) and not tournament.paused_at:
            raise Conflict(_("Nothing is paused."))
        if tournament.paused_at:
            deadlines.give_break_back(tournament, tournament.paused_at)
        tournament.paused_at = None
        tournament.save(update_fields=["paused_at"])
        edit.log("resume.all", reason)


def retry_bot(actor: User, pairing: Pairing) -> None:
    with _hosted(actor, pairing) as (edit, pairing, match_id):
        directing.retry_bot(match_id)
        edit.log("retry_bot", pairing=pairing)


def add_time(actor: User, pairing: Pairing, entry: int, seconds: int, reason: str = "") -> None:
    with _hosted(actor, pairing) as (edit, pairing, match_id):
        seat = seat_of(pairing, entry, "entry")
        directing.add_time(match_id, seat, seconds)
        edit.log("add_time", reason, pairing, entry=pairing.entries[seat], count=seconds)


def penalise(actor: User, pairing: Pairing, entry: int, points: int, reason: str = "") -> None:
    """`entry` is the one at fault. The points go to their opponent, and can win the match."""
    with _hosted(actor, pairing) as (edit, pairing, match_id):
        seat = seat_of(pairing, entry, "entry")
        directing.award_points(match_id, 1 - seat, points)
        edit.log("penalty", reason, pairing, entry=pairing.entries[seat], count=points)


def set_deadline(actor: User, pairing: Pairing, at: datetime | None, whole_round: bool = True) -> None:
    """For every undecided pairing of this one's round, or for it alone. None takes the deadline away."""
    with lock_event(pairing.tournament_id, actor, Role.OWNER) as edit:
        pairing, now = edit.pairing(pairing), timezone.now()
        if at is not None and not now < at < now + FURTHEST_DEADLINE:
            raise invalid("deadline", _("A deadline must be in the future, and within ten years."))
        same_round = Pairing.objects.filter(stage=pairing.stage, section=pairing.section, round=pairing.round)
        chosen = same_round if whole_round else same_round.filter(pk=pairing.pk)
        chosen = chosen.current().filter(status__in=(Pairing.Status.WAITING, *Pairing.OPEN))
        if not chosen.update(deadline=at, deadline_fired=False, downtime=deadlines.downtime_so_far()):
            raise Conflict(_("There is nothing left to play there."), "decided")
        Note.objects.filter(pairing__in=chosen, kind=Note.Kind.DEADLINE).update(dismissed=True)
        for each in chosen.exclude(match=None):
            assert each.match_id is not None
            directing.set_patience(each.match_id, hosting.patience_for(edit.tournament, each))
        what = "deadline.round" if whole_round else "deadline.match"
        edit.log(what if at else f"{what}_cleared", pairing=pairing, time=at)


def _direct_all(tournament: Tournament, direct: Callable[[int], object], paused: bool) -> bool:
    """Act on each open hosted match that is paused, or each that is not. Says whether there was one."""
    matches = list(tournament.pairings.open().filter(match__paused=paused).values_list("match", flat=True))
    if tournament.sides == Sides.TEAM:
        boards = Board.objects.undecided().filter(pairing__tournament=tournament, match__paused=paused)
        matches += boards.values_list("match", flat=True)
    for match_id in matches:
        with suppress(Conflict):  # it has just ended
            direct(match_id)
    return bool(matches)


@contextmanager
def _hosted(actor: User, pairing: Pairing) -> Iterator[tuple[Edit, Pairing, int]]:
    with lock_event(pairing.tournament_id, actor, Role.OWNER) as edit:
        pairing = open_pairing(edit, pairing)
        if pairing.match_id is None:
            raise Conflict(_("That pairing has no match on this site."), "not_hosted")
        yield edit, pairing, pairing.match_id
