"""A match that was played elsewhere, attached to its pairing as the result."""

from dataclasses import replace

from django.utils.translation import gettext as _

from engine.notation.mat.record import Remark
from players.models import User
from tournaments.brackets.audit.reasons import Reason
from tournaments.brackets.models import Pairing, Play, Report, Result
from tournaments.brackets.selectors.roles import role
from tournaments.brackets.selectors.stages import terms_of
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.brackets.services.results import reports, revisions
from tournaments.brackets.services.results.recording import open_pairing
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.core.refusals import Conflict, Forbidden, invalid
from tournaments.matches.models import Match
from tournaments.transcripts.services import Replay, import_match, read_match


def require_sender(actor: User, pairing: Pairing) -> None:
    if not pairing.seats_user(actor) and role(actor, pairing.tournament) is None:
        raise Forbidden(_("Only one of the two players or the director can attach a file."))


def preview(actor: User, pairing: Pairing, data: bytes) -> Replay:
    """Replay the file and store nothing, so that the sender can say which name is who."""
    require_sender(actor, pairing)
    replay, rules = read_match(data), terms_of(pairing).rules
    if not set(replay.rules.games) <= set(rules.games):
        raise invalid(
            "file",
            _("The file is of %(name)s, which is not this pairing's game.")
            % {"name": replay.rules.variant(1).name},
        )
    if replay.length == rules.length:
        return replay
    played = f"a match to {replay.length}" if replay.length else "a session"
    remark = Remark(
        1, 1, f"The file is {played}, but the pairing is to {rules.length}, so its score is not used."
    )
    return replace(replay, warnings=(remark, *replay.warnings))


def attach(actor: User, pairing: Pairing, data: bytes, left: int, winner: int | None = None) -> Report | None:
    """`left` is the entry in the file's left-hand column. `winner` is for a file that breaks off.

    From a player it is a report, which is returned. From the director it is the result, or the record
    of a result that it agrees with.
    """
    replay = preview(actor, pairing, data)  # slow, so before the lock
    with lock_event(pairing.tournament_id, actor) as edit:
        current = edit.pairing(pairing)
        if edit.role is not None and current.status == Pairing.Status.FINISHED:
            _add_record(edit, current, replay, left, winner)
            return None
        reporter = reports.reporting_entry(edit, current) if edit.role is None else None
        pairing = open_pairing(edit, pairing)
        if pairing.play != Play.BOARD:
            raise Conflict(_("This match is to be played on the site. Switch it to a board first."), "hosted")
        outcome = _outcome(pairing, replay, left, winner)
        if reporter is not None:
            return reports.submit(edit, pairing, reporter, outcome, _import(edit, pairing, replay, left))
        pairing.match = _import(edit, pairing, replay, left)
        revisions.decide(edit, pairing, outcome, Reason.FILE)
        return None


def _add_record(edit: Edit, pairing: Pairing, replay: Replay, left: int, winner: int | None) -> None:
    if pairing.match_id is not None or pairing.walkover:
        raise Conflict(_("That pairing already has a match, or was not played."), "decided")
    outcome = _outcome(pairing, replay, left, pairing.winner_id if replay.winner is None else winner)
    if outcome.winner != pairing.winner_id or (pairing.score and outcome.score not in (None, pairing.score)):
        says = outcome.describe(pairing)
        raise Conflict(
            _("The file says that %(says)s, which is not the result. Correct that first.") % {"says": says},
            "decided",
        )
    pairing.match = _import(edit, pairing, replay, left)
    revisions.revise(edit, pairing, replace(outcome, score=outcome.score or pairing.score), Reason.FILE)
    edit.log("file", pairing=pairing)


def _outcome(pairing: Pairing, replay: Replay, left: int, winner: int | None) -> Outcome:
    flipped = revisions.seat_of(pairing, left, "left") == 1
    if replay.winner is None:
        if winner is None:
            raise invalid("winner", _("The file ends before the match does, so say who won."))
        return revisions.checked(pairing, Outcome(Result.Kind.PLAYED, winner))
    won = pairing.entry_ids[replay.winner ^ flipped]
    if winner not in (None, won):
        raise invalid(
            "winner",
            _("In the file, %(winner)s wins. Check which name is who.")
            % {"winner": replay.players[replay.winner]},
        )
    score = (replay.score[1], replay.score[0]) if flipped else replay.score
    fits = (
        replay.length == terms_of(pairing).rules.length
        and replay.score[replay.winner] > replay.score[1 - replay.winner]
    )
    return revisions.checked(pairing, Outcome(Result.Kind.PLAYED, won, score if fits else None))


def _import(edit: Edit, pairing: Pairing, replay: Replay, left: int) -> Match:
    assert edit.actor is not None
    first, second = sorted(revisions.seated(pairing), key=lambda entry: entry.pk != left)
    players = (first.player, second.player)
    return import_match(
        replay, players, by=edit.actor.player, event=edit.tournament.name, round_name=pairing.title
    )
