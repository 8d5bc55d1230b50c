"""Changing a result after the event has moved on.

A preview is the correction itself, rolled back, so the two cannot disagree. Its token is a digest of
what it changed: a confirmation that would now change anything else is refused.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from django.db import transaction
from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Pairing, Result, Stage
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.stages import Sheet, sheet_of
from tournaments.brackets.services.draws.storing import Reseating, begun_keys, names_of, store
from tournaments.brackets.services.entries import seating
from tournaments.brackets.services.locking import Edit, checked_reason, lock_event
from tournaments.brackets.services.results import revisions
from tournaments.brackets.services.results.requalifying import carry_forward
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.core.refusals import Conflict, invalid
from tournaments.formats import corrections
from tournaments.formats import stage as pure
from tournaments.formats.progress import is_finished

__all__ = ["Change", "Outcome", "Preview", "correct", "preview"]


@dataclass(frozen=True, slots=True)
class Change:
    pairing: int
    title: str
    text: str
    begun: bool  # its play is voided


@dataclass(frozen=True, slots=True)
class Preview:
    summary: str
    changes: Sequence[Change]
    token: str

    @property
    def needs_confirmation(self) -> bool:
        return any(change.begun for change in self.changes)


def preview(actor: User, pairing: Pairing, outcome: Outcome, keep_round: bool = False) -> Preview:
    """`keep_round` leaves the latest Swiss round as it is, even if none of it is known to have begun."""
    with transaction.atomic():
        with lock_event(pairing.tournament_id, actor, Role.OWNER) as edit:
            shown = _apply(edit, pairing, outcome, "", keep_round)
        transaction.set_rollback(True)
    return shown


def correct(
    actor: User, pairing: Pairing, outcome: Outcome, reason: str, token: str = "", keep_round: bool = False
) -> Preview:
    """Returns what changed. Without a preview's token, it goes ahead only if no play is voided."""
    with lock_event(pairing.tournament_id, actor, Role.OWNER) as edit:
        if not checked_reason(reason):
            raise invalid("reason", _("Say why the result is being corrected."))
        done = _apply(edit, pairing, outcome, reason, keep_round)
        if token and token != done.token:
            raise Conflict(_("The event has moved on since that preview. Look at it again."), "stale_preview")
        if not token and done.needs_confirmation:
            detail = _(
                "This would void matches that have begun. Preview it, and confirm with the preview's token."
            )
            raise Conflict(detail, "needs_confirmation")
        return done


def _apply(edit: Edit, pairing: Pairing, outcome: Outcome, reason: str, keep_round: bool) -> Preview:
    seating.live_sheet(edit)
    pairing = edit.pairing(pairing)
    if pairing.result_id is None and not pairing.walkover:
        raise Conflict(_("That pairing has no result to correct."), "no_result")
    was, outcome, revision = (
        revisions.outcome_of(pairing),
        revisions.checked(pairing, outcome),
        pairing.result_id,
    )
    if outcome == was:
        raise Conflict(_("That is the result already."), "unchanged")
    if outcome.kind == Result.Kind.ANNULLED and pairing.result_id is None:
        raise Conflict(_("That walkover follows from a withdrawal. Let the player rejoin instead."), "left")
    before = sheet_of(pairing.stage)
    after = _corrected(before, pairing, outcome, keep_round or outcome.winner == was.winner)
    what = "correct.annulled" if outcome.kind == Result.Kind.ANNULLED else "correct"
    summary = edit.log(what, reason, pairing, was=was.phrase(pairing), now=outcome.phrase(pairing)).text
    revisions.revise(edit, pairing, outcome, reason)
    after = _reopen(edit, pairing.stage, after)
    reseatings = store(edit, sheet_of(pairing.stage), after, reason=reason)
    reseatings += carry_forward(edit, pairing.stage, before.facts, after, reason)
    edit.wake()
    names = names_of(reseatings)
    token = sha256(repr((pairing.pk, revision, outcome, reseatings)).encode()).hexdigest()[:32]
    return Preview(summary, [_change(each, names) for each in reseatings], token)


def _corrected(sheet: Sheet, pairing: Pairing, outcome: Outcome, keep_round: bool) -> pure.Stage:
    begun = sheet.rows.keys() if keep_round else begun_keys(sheet.stage)
    return corrections.correct(sheet.facts, pairing.key, outcome.as_fact(pairing), begun).stage


def _reopen(edit: Edit, stage: Stage, facts: pure.Stage) -> pure.Stage:
    """A stage that was over is played on if it now has matches to play, without those who have left since."""
    tournament = edit.tournament
    if stage.status != Stage.Status.FINISHED or tournament.closed_early or is_finished(facts):
        return facts
    stage.status = Stage.Status.RUNNING
    stage.save(update_fields=["status"])
    seating.resume_event(tournament)
    return replace(facts, withdrawn=(*facts.withdrawn, *seating.left_since(tournament, facts)))


def _change(reseating: Reseating, names: Mapping[int | None, str]) -> Change:
    before = [names[seat] for seat in reseating.before if seat]
    after = [names[seat] for seat in reseating.after or () if seat]
    text = _seats_changed(before, after) if reseating.after else f"{' v '.join(before) or 'It'} is dropped."
    if reseating.begun:
        text += " Its result is voided." if reseating.result else " The match under way is voided."
    return Change(reseating.pairing, reseating.title, text, reseating.begun)


def _seats_changed(before: list[str], after: list[str]) -> str:
    if before == after:
        return f"{' v '.join(before)} cannot be played for now." if len(before) == 2 else "The seats change."
    if len(before) == len(after) == 2:
        return f"{' v '.join(before)} becomes {' v '.join(after)}."
    gone, come = (
        [name for name in before if name not in after],
        [name for name in after if name not in before],
    )
    if gone and come:
        return f"{_are(come)} seated in place of {' and '.join(gone)}."
    return f"{_are(gone)} taken out." if gone else f"{_are(come or after)} seated."


def _are(names: list[str]) -> str:
    return f"{' and '.join(names)} {'is' if len(names) == 1 else 'are'}"
