"""PRs that are typed in from another program, with a result or after it."""

from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Pairing, Result
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.locking import lock_event
from tournaments.brackets.services.results import revisions
from tournaments.brackets.services.results.revisions import PRs
from tournaments.core.refusals import Conflict, invalid

MAX_PR = 500


def checked(prs: PRs | None) -> PRs | None:
    if prs is not None and not all(0 <= pr <= MAX_PR for pr in prs):
        raise invalid("pr", _("A PR is a number from 0 to %(most)s.") % {"most": MAX_PR})
    return prs


def set_prs(actor: User, pairing: Pairing, pr: PRs | None) -> Pairing:
    """In the order of the seats. None goes back to our own analysis, if there is one."""
    with lock_event(pairing.tournament_id, actor, Role.ASSISTANT) as edit:
        pairing = edit.pairing(pairing)
        if pairing.result is None or pairing.result.kind != Result.Kind.PLAYED:
            raise Conflict(_("Only a match that was played has PRs. Enter its result first."), "no_result")
        if checked(pr) == pairing.result.pr:
            return pairing
        if edit.tournament.stages.filter(number__gt=pairing.stage.number).exclude(seats=[]).exists():
            raise Conflict(_("The next stage has been drawn from this table, so its PRs stand."), "too_late")
        revisions.restate(edit, pairing, pr)
        if pr is None:
            edit.log("pr.cleared", pairing=pairing)
        else:
            edit.log("pr", pairing=pairing, first=pr[0], second=pr[1])
        return pairing
