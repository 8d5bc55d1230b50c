"""A match that was played elsewhere, attached to its pairing as the result."""

from dataclasses import replace

from django.utils.translation import gettext as _

from engine.notation.mat.record import Remark
from players.models import User
from tournaments.brackets.audit.reasons import Reason
from tournaments.brackets.models import Pairing, Play, Report, Result
from tournaments.brackets.selectors.roles import Role, role
from tournaments.brackets.selectors.stages import terms_of
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.brackets.services.results import reports, revisions
from tournaments.brackets.services.results.recording import open_pairing
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.core.refusals import Conflict, Forbidden, invalid
from tournaments.formats.settings import TieBreak
from tournaments.matches.models import Match
from tournaments.transcripts.services import Replay, import_match, read_match


def require_sender(actor: User, pairing: Pairing) -> None:
    """Refuse whoever could not attach a file now, before they have chosen one."""
    is_director = role(actor, pairing.tournament) is not None
    if not is_director and not pairing.seats_user(actor):
        raise Forbidden(_("Only one of the two players or the director can attach a file."))
    if pairing.status == Pairing.Status.FINISHED:
        _check_takes_record(pairing, is_director)


def preview(actor: User, pairing: Pairing, data: bytes) -> Replay:
    """Replay the file and store nothing, so that the sender can say which name is who."""
    require_sender(actor, pairing)
    rules = terms_of(pairing).rules
    replay = read_match(data, most_games=2 * rules.length - 1)
    if not set(replay.rules.games) <= set(rules.games):
        detail = _("The file is of %(game)s, which is not this pairing's game.")
        raise invalid("file", detail % {"game": replay.rules.variant(1).name})
    if replay.length == rules.length:
        return replay
    if replay.length:
        warning = _(
            "The file is a match to %(played)s, but the pairing is to %(length)s, so its score is not used."
        )
    else:
        warning = _("The file is a session, but the pairing is to %(length)s, so its score is not used.")
    remark = Remark(1, 1, warning % {"played": replay.length, "length": rules.length})
    return replace(replay, warnings=(remark, *replay.warnings))


def attach(actor: User, pairing: Pairing, data: bytes, left: int, winner: int | None = None) -> Report | None:
    """`left` is the entry in the file's left-hand column. `winner` is for a file that breaks off.

    From a player it is a report, which is returned, and from the director it is the result. Where the
    result is already in, it is that result's record, and must agree with it.
    """
    return attach_previewed(
        actor, pairing, preview(actor, pairing, data), left, winner
    )  # read before the lock


def attach_previewed(
    actor: User, pairing: Pairing, replay: Replay, left: int, winner: int | None = None
) -> Report | None:
    """The same, for what `preview` has given for this pairing."""
    with lock_event(pairing.tournament_id, actor) as edit:
        current = edit.pairing(pairing)
        if current.status == Pairing.Status.FINISHED:
            require_sender(actor, current)
            _add_record(edit, current, replay, left, winner)
            return None
        reporter = reports.reporting_entry(edit, current) if edit.role is None else None
        pairing = open_pairing(edit, pairing)
        if pairing.play != Play.BOARD:
            raise Conflict(_("This match is to be played on the site. Switch it to a board first."), "hosted")
        outcome = outcome_by(pairing, replay, left, winner)
        if reporter is not None:
            return reports.submit(edit, pairing, reporter, outcome, _import(edit, pairing, replay, left))
        pairing.match = _import(edit, pairing, replay, left)
        revisions.decide(edit, pairing, outcome, Reason.FILE)
        return None


def detach(actor: User, pairing: Pairing, reason: str = "") -> Pairing:
    """The result stands, and another file can be attached to it."""
    with lock_event(pairing.tournament_id, actor, Role.OWNER) as edit:
        pairing = edit.pairing(pairing)
        if not pairing.has_file:
            raise Conflict(_("That pairing has no match file."), "no_file")
        _detach(edit, pairing, reason)
        return pairing


def detach_if_contradicted(edit: Edit, pairing: Pairing, outcome: Outcome) -> list[str]:
    """For a result that is being corrected to `outcome`. Returns what the director must be told."""
    was = revisions.outcome_of(pairing)
    agrees = (outcome.kind, outcome.winner) == (was.kind, was.winner) and (
        None in (was.score, outcome.score) or was.score == outcome.score
    )
    if agrees or not pairing.has_file:
        return []
    _detach(edit, pairing, "")
    return [_("The match file says otherwise, so it is removed. It can be attached again.")]


def _detach(edit: Edit, pairing: Pairing, reason: str) -> None:
    revisions.discard_file(pairing.match_id)
    pairing.match = None
    edit.log("file.detached", reason, pairing)


def _check_takes_record(pairing: Pairing, is_director: bool) -> None:
    """Nobody confirms a record, so a player cannot add one where its PR could decide a place."""
    if pairing.match_id is not None or pairing.walkover:
        raise Conflict(_("That pairing already has a match, or was not played."), "decided")
    by_pr = TieBreak.MEAN_PR in pairing.stage.settings.tie_breaks
    if not is_director and (by_pr or not pairing.tournament.player_reports):
        raise Conflict(_("The result is already in. Give the file to the director."), "decided")


def _add_record(edit: Edit, pairing: Pairing, replay: Replay, left: int, winner: int | None) -> None:
    outcome = outcome_by(pairing, replay, left, pairing.winner_id if replay.winner is None else winner)
    if outcome.winner != pairing.winner_id or (pairing.score and outcome.score not in (None, pairing.score)):
        says = outcome.describe(pairing)
        raise Conflict(
            _("The file says that %(outcome)s, which is not the result. Correct that first.")
            % {"outcome": says},
            "decided",
        )
    pairing.match = _import(edit, pairing, replay, left)
    revisions.revise(edit, pairing, replace(outcome, score=outcome.score or pairing.score), Reason.FILE)
    edit.log("file", pairing=pairing)


def outcome_by(pairing: Pairing, replay: Replay, left: int, winner: int | None = None) -> Outcome:
    """What attaching the file would record."""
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
