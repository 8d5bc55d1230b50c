"""Results that players report from real boards. One counts once the opponent or director confirms it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.models import User
from tournaments.brackets.audit.reasons import Reason
from tournaments.brackets.models import Entry, Pairing, Play, Report, Result
from tournaments.brackets.services.entries import proxies
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.brackets.services.results import revisions
from tournaments.brackets.services.results.recording import open_pairing
from tournaments.brackets.services.results.revisions import Outcome, Score
from tournaments.core.refusals import Conflict, Forbidden
from tournaments.matches.models import Match
from tournaments.matches.services import directing

MOST_REPORTS = 10

_ANSWERED = {
    Report.Status.CONFIRMED.value: gettext_lazy("That report has been confirmed."),
    Report.Status.REJECTED.value: gettext_lazy("That report has been rejected."),
    Report.Status.SUPERSEDED.value: gettext_lazy("That report has been superseded."),
}


def report(actor: User, pairing: Pairing, winner: int, score: Score | None = None) -> Report:
    """Replaces the player's earlier report. If it agrees with the opponent's, it confirms that one."""
    with lock_event(pairing.tournament_id, actor) as edit:
        reporter = reporting_entry(edit, edit.pairing(pairing))
        pairing = open_pairing(edit, pairing)
        return submit(edit, pairing, reporter, Outcome(Result.Kind.PLAYED, winner, score))


def confirm(actor: User, report: Report) -> Report:
    with lock_event(report.pairing.tournament_id, actor) as edit:
        report, pairing = _answerable(edit, report, own_too=False)
        for entry in pairing.entries:
            proxies.take_as_accepted(edit, entry)
        return _confirm(edit, pairing, report)


def reject(actor: User, report: Report) -> Report:
    """The reporter takes it back, the opponent disputes it, or the director throws it out."""
    with lock_event(report.pairing.tournament_id, actor) as edit:
        report, pairing = _answerable(edit, report, own_too=True)
        _drop(report, Report.Status.REJECTED)
        edit.log("report.rejected", pairing=pairing, report=report)
        if edit.role is None and not edit.is_holder_of(report.entry):
            edit.note("dispute.rejected", pairing, report=report)
        return report


def reporting_entry(edit: Edit, pairing: Pairing) -> Entry:
    entry = next((entry for entry in pairing.entries if edit.is_holder_of(entry)), None)
    if entry is None:
        raise Forbidden(_("Only one of the two players can report a result."))
    if not edit.tournament.player_reports:
        raise Forbidden(_("In this event, give your result to the director."))
    if pairing.play != Play.BOARD:
        raise Conflict(_("This match is played on the site, so its result comes by itself."), "hosted")
    return entry


def submit(
    edit: Edit, pairing: Pairing, reporter: Entry, outcome: Outcome, file: Match | None = None
) -> Report:
    outcome = revisions.checked(pairing, outcome)
    assert outcome.winner is not None
    if pairing.reports.filter(entry=reporter).count() >= MOST_REPORTS:
        raise Conflict(
            _("You have reported this match too often. Give your result to the director."), "too_many"
        )
    proxies.take_as_accepted(edit, reporter)
    if file is not None:
        directing.set_confirmed(file.pk, False)
    pending = pairing.reports.filter(status=Report.Status.PENDING)
    for earlier in pending.filter(entry=reporter):
        _drop(earlier, Report.Status.SUPERSEDED)
    theirs = pending.first()
    if theirs and _agrees(theirs, outcome):
        theirs.score0, theirs.score1 = theirs.score or outcome.score or (None, None)
        if file is not None and theirs.match_id is not None:
            revisions.discard_file(file.pk)
        theirs.match = theirs.match or file
        return _confirm(edit, pairing, theirs)
    score0, score1 = outcome.score or (None, None)
    report = pairing.reports.create(
        entry=reporter, winner_id=outcome.winner, score0=score0, score1=score1, match=file
    )
    edit.log("report", pairing=pairing, report=report)
    if theirs:
        edit.note("dispute.two_reports", pairing, first=theirs, second=report)
    return report


def _drop(report: Report, status: Report.Status) -> None:
    revisions.discard_file(report.match_id)
    report.status, report.match = status, None
    report.save(update_fields=["status"])


def _agrees(report: Report, outcome: Outcome) -> bool:
    return report.winner_id == outcome.winner and (
        None in (report.score, outcome.score) or report.score == outcome.score
    )


def _answerable(edit: Edit, report: Report, own_too: bool) -> tuple[Report, Pairing]:
    pairing = edit.pairing(report.pairing)
    report = Report.objects.select_related("entry__player", "winner__player").get(pk=report.pk)
    players = [entry for entry in pairing.entries if own_too or entry.pk != report.entry_id]
    if edit.role is None and not any(edit.is_holder_of(entry) for entry in players):
        raise Forbidden(_("Only the opponent or the director can answer that report."))
    if report.status != Report.Status.PENDING:
        raise Conflict(str(_ANSWERED[report.status]), "answered")
    return report, pairing


def _confirm(edit: Edit, pairing: Pairing, report: Report) -> Report:
    pairing.match = report.match
    if report.match_id is not None:
        directing.set_confirmed(report.match_id, True)
    outcome = Outcome(Result.Kind.PLAYED, report.winner_id, report.score)
    revisions.decide(edit, pairing, outcome, Reason.CONFIRMED)
    report.status = Report.Status.CONFIRMED
    report.save()
    return report
