"""A pairing's first result. Changing one afterwards is a correction."""

from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Pairing, Result
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.brackets.services.results import performances, revisions
from tournaments.brackets.services.results.revisions import Outcome, PRs, Score
from tournaments.brackets.services.scheduling import hosting
from tournaments.core.refusals import Conflict


def enter(
    actor: User, pairing: Pairing, winner: int, score: Score | None = None, pr: PRs | None = None
) -> Pairing:
    return record(actor, pairing, Outcome(Result.Kind.PLAYED, winner, score), pr=pr)


def walkover(actor: User, pairing: Pairing, winner: int, reason: str = "") -> Pairing:
    """Counts in the standings, but not in the ratings."""
    return record(actor, pairing, Outcome(Result.Kind.WALKOVER, winner), reason)


def no_show(actor: User, pairing: Pairing, reason: str = "") -> Pairing:
    """Neither came. Both lose, and in a knock-out neither goes any further."""
    return record(actor, pairing, Outcome(Result.Kind.NO_SHOW), reason)


def record(
    actor: User, pairing: Pairing, outcome: Outcome, reason: str = "", pr: PRs | None = None
) -> Pairing:
    """A hosted match that is still open is ended, in favour of the winner."""
    with lock_event(pairing.tournament_id, actor, Role.ASSISTANT) as edit:
        pairing = open_pairing(edit, pairing)
        outcome = revisions.checked(pairing, outcome)
        hosting.rule_match(pairing, outcome.winner)
        revisions.decide(edit, pairing, outcome, reason, performances.checked(pr))
        return pairing


def open_pairing(edit: Edit, seen: Pairing) -> Pairing:
    """The pairing as it is under the lock, if it is still to be played by those whom the caller saw."""
    pairing = edit.pairing(seen)
    if pairing.release == Pairing.Release.DRAFT:
        raise Conflict(_("That draw has not been published."), "not_ready")
    if pairing.status == Pairing.Status.WAITING:
        raise Conflict(_("That pairing is waiting for earlier matches."), "not_ready")
    if not pairing.is_open:
        raise Conflict(_why_closed(edit, pairing), "decided")
    if None not in seen.entry_ids and seen.entry_ids != pairing.entry_ids:
        raise Conflict(
            _("That pairing has just changed. It is now %(pairing)s.") % {"pairing": pairing}, "reseated"
        )
    return pairing


def _why_closed(edit: Edit, pairing: Pairing) -> str:
    if pairing.status == Pairing.Status.BYE:
        return _("That pairing is a bye, so it takes no result.")
    if pairing.result_id is None and not pairing.walkover:
        return _("That pairing is not to be played, so it takes no result.")
    if edit.role is Role.OWNER:
        return _("That pairing already has a result. Correct it instead.")
    return _("That pairing already has a result. If it is wrong, tell the director.")
