"""Changing a result after the event has moved on.

A preview is the correction itself, rolled back, so the two cannot disagree. Its token is a digest of
what it changed: a confirmation that would now change anything else is refused.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from django.db import transaction
from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Pairing, Result, Stage
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.selectors.stages import Sheet, sheet_of
from tournaments.brackets.services.draws.storing import begun_keys, names_of, store
from tournaments.brackets.services.draws.wording import in_words
from tournaments.brackets.services.entries import seating
from tournaments.brackets.services.locking import Edit, checked_reason, lock_event
from tournaments.brackets.services.results import match_files, re_entries, revisions
from tournaments.brackets.services.results.requalifying import carry_forward
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.brackets.services.teams import undoing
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
    #: What else follows, beyond the pairings that change.
    warnings: Sequence[str] = ()
    #: Whether a later stage's draw is kept. None where the correction leaves no such choice.
    keep_draw: bool | None = None
    moves_re_entry: bool = False

    @property
    def needs_confirmation(self) -> bool:
        return self.moves_re_entry or any(change.begun for change in self.changes)


def preview(
    actor: User, pairing: Pairing, outcome: Outcome, keep_round: bool = False, keep_draw: bool | None = None
) -> Preview:
    """`keep_round` leaves the latest Swiss round as it is, even if none of it is known to have begun.

    `keep_draw` gives the right qualifier the wrong one's seat, where otherwise the next stage is seeded
    again. Left out, a knock-out is seeded again, and a table is kept if it has begun.
    """
    with transaction.atomic():
        with lock_event(pairing.tournament_id, actor, Role.OWNER) as edit:
            edit.is_trial = True
            shown = apply(edit, pairing, outcome, "", keep_round, keep_draw)
        transaction.set_rollback(True)
    return shown


def correct(
    actor: User,
    pairing: Pairing,
    outcome: Outcome,
    reason: str,
    token: str = "",
    keep_round: bool = False,
    keep_draw: bool | None = None,
) -> Preview:
    """Returns what changed. Without a preview's token, it goes ahead only if no play is voided."""
    with lock_event(pairing.tournament_id, actor, Role.OWNER) as edit:
        if not checked_reason(reason):
            raise invalid("reason", _("Say why the result is being corrected."))
        return confirmed(apply(edit, pairing, outcome, reason, keep_round, keep_draw), token)


def confirmed(done: Preview, token: str) -> Preview:
    """Refuse, and so roll back, a correction that is not the one that its director agreed to."""
    if token and token != done.token:
        raise Conflict(_("The event has moved on since that preview. Look at it again."), "stale_preview")
    if not token and done.needs_confirmation:
        if done.moves_re_entry:
            detail = _("The loser has since re-entered. Preview it, and confirm with the preview's token.")
        else:
            detail = _("This would void matches that have begun. Preview it, and confirm with its token.")
        raise Conflict(detail, "needs_confirmation")
    return done


def apply(
    edit: Edit,
    pairing: Pairing,
    outcome: Outcome,
    reason: str,
    keep_round: bool,
    keep_draw: bool | None,
    by_boards: bool = False,
) -> Preview:
    """`by_boards`: the outcome is what an encounter's boards now add up to, and they stay."""
    seating.live_sheet(edit)
    pairing = edit.pairing(pairing)
    if pairing.result_id is None and not pairing.walkover:
        raise Conflict(_("That pairing has no result to correct."), "no_result")
    was, outcome, revision = (
        revisions.outcome_of(pairing),
        outcome if by_boards else revisions.checked(pairing, outcome),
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
    detached = match_files.detach_if_contradicted(edit, pairing, outcome)
    revisions.revise(edit, pairing, outcome, reason)
    if outcome.kind == Result.Kind.ANNULLED and pairing.is_encounter and not by_boards:
        undoing.call_off(pairing)
    after, re_entry = re_entries.settle(edit, after, outcome.winner)
    after = _reopen(edit, pairing.stage, after)
    reseatings = store(edit, sheet_of(pairing.stage), after, reason=reason)
    carried = carry_forward(edit, pairing.stage, before.facts, after, reason, keep_draw)
    reseatings += carried.reseatings
    edit.wake()
    names = names_of(reseatings)
    digest = sha256(repr((pairing.pk, revision, outcome, reseatings, len(re_entry))).encode())
    changes = [Change(each.pairing, each.title, in_words(each, names), each.begun) for each in reseatings]
    warnings = [*re_entry, *detached]
    if carried.kept_draw is False:
        warnings.append(_("The next stage is seeded again. You can choose to keep its draw instead."))
    return Preview(summary, changes, digest.hexdigest()[:32], warnings, carried.kept_draw, bool(re_entry))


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
