"""Keeping two entries apart in the opening rounds."""

from django.db.models import Q
from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Entry, Separation, Stage
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.stages import sheet_of
from tournaments.brackets.services.entries.seating import discard_drafts
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.core.refusals import Conflict, invalid
from tournaments.formats.settings import MAX_ROUNDS
from tournaments.formats.swiss import rounds_paired

MOST_IN_AN_EVENT = 500
MOST_FOR_AN_ENTRY = 10


def keep_apart(actor: User, first: Entry, second: Entry, rounds: int = 1) -> Separation:
    """Asking again changes the number of rounds. An unpublished draw is made again."""
    with lock_event(first.tournament_id, actor, Role.OWNER) as edit:
        first, second = sorted((edit.entry(first), edit.entry(second)), key=lambda entry: entry.pk)
        if first == second:
            raise invalid("entries", _("Choose two different players."))
        _check_rounds(edit, rounds)
        _check_room(edit, first, second)
        separation, _is_new = Separation.objects.update_or_create(
            {"rounds": rounds}, tournament=edit.tournament, entry0=first, entry1=second
        )
        edit.log("apart.added", first=first, second=second, count=rounds)
        _draw_again(edit)
        return separation


def let_meet(actor: User, separation: Separation) -> None:
    with lock_event(separation.tournament_id, actor, Role.OWNER) as edit:
        if Separation.objects.filter(pk=separation.pk).delete()[0]:
            edit.log("apart.removed", first=separation.entry0, second=separation.entry1)


def _check_rounds(edit: Edit, rounds: int) -> None:
    edit.require_unfinished()
    stage = edit.tournament.stages.get(number=1)
    if not 1 <= rounds <= MAX_ROUNDS:
        raise invalid("rounds", _("Give a number of rounds from 1 to %(most)s.") % {"most": MAX_ROUNDS})
    if rounds > 1 and not stage.settings.format.is_swiss:
        raise invalid("rounds", _("Only a Swiss can keep two players apart beyond the first round."))
    if stage.status == Stage.Status.FINISHED or (
        stage.is_public and rounds <= rounds_paired(sheet_of(stage, drafts=False).facts)
    ):
        raise Conflict(_("Those rounds have already been published."), "too_late")


def _check_room(edit: Edit, first: Entry, second: Entry) -> None:
    others = edit.tournament.separations.exclude(entry0=first, entry1=second)
    if others.count() >= MOST_IN_AN_EVENT:
        raise Conflict(
            _("An event keeps at most %(most)s pairs apart.") % {"most": MOST_IN_AN_EVENT}, "too_many"
        )
    for entry in (first, second):
        if others.filter(Q(entry0=entry) | Q(entry1=entry)).count() >= MOST_FOR_AN_ENTRY:
            detail = _("%(entry)s is already kept apart from %(most)s players, which is the most.")
            raise Conflict(detail % {"entry": entry, "most": MOST_FOR_AN_ENTRY}, "too_many")


def _draw_again(edit: Edit) -> None:
    if edit.tournament.started_at and discard_drafts(edit):
        edit.note("pairing.redrawn")
