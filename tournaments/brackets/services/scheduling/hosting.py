"""Pairings that are played on this site: their matches are made, ended and taken in here."""

from datetime import timedelta

from django.utils.translation import gettext as _

from players.models import Player
from tournaments.brackets.audit.reasons import Reason
from tournaments.brackets.models import Entry, Pairing, Result, Tournament
from tournaments.brackets.models.pairings import PairingQuerySet
from tournaments.brackets.models.tournaments import DEFAULT_PATIENCE
from tournaments.brackets.selectors.stages import terms_of
from tournaments.brackets.services.locking import Edit
from tournaments.brackets.services.results.revisions import Outcome, decide, points_to_win, seated, unopen
from tournaments.core.refusals import Conflict
from tournaments.matches.models import Match
from tournaments.matches.services import creation, directing

_REASONS = {
    Match.Ending.FORFEIT.value: Reason.FORFEIT,
    Match.Ending.TIME.value: Reason.TIME,
    Match.Ending.ABSENT.value: Reason.ABSENT,
    Match.Ending.RULING.value: Reason.RULING,
}


def can_play_online(player: Player) -> bool:
    """A closed account still gets its match, so that its absence is ruled on like any other."""
    return any(each.is_bot or each.user_id is not None or each.is_closed for each in player.people)


def patience_for(tournament: Tournament, pairing: Pairing) -> timedelta | None:
    """Something always ends the wait for an absent player: if not the deadline, then patience."""
    awaits_deadline = pairing.deadline is not None and not pairing.deadline_fired
    return tournament.patience or (None if awaits_deadline else DEFAULT_PATIENCE)


def create_match(tournament: Tournament, pairing: Pairing) -> Match:
    first, second = (entry.player for entry in seated(pairing))
    return host(tournament, pairing, (first, second), patience_for(tournament, pairing))


def host(
    tournament: Tournament, pairing: Pairing, players: tuple[Player, Player], patience: timedelta | None
) -> Match:
    first, second = players
    match = creation.create_match(
        terms_of(pairing),
        players,
        Match.Kind.EVENT.value,
        channel=tournament.channel,
        lateness=tournament.lateness,
        patience=patience,
        event=tournament.name,
        round=pairing.title,
        pace=tournament.bot_pace if first.is_bot and second.is_bot else 0,
    )
    return directing.pause(match.pk) if tournament.paused_at else match


def void_match(pairing: Pairing) -> bool:
    """End an open pairing's match, if it has one, as not counting. Says whether play had begun."""
    return pairing.match_id is not None and directing.void(pairing.match_id).started_at is not None


def rule_match(pairing: Pairing, winner: int | None) -> None:
    """End an open pairing's match, if it has one, for the entry that the director names."""
    if pairing.match_id is None:
        return
    seat = None if winner is None else pairing.entry_ids.index(winner)
    pairing.match = directing.rule(pairing.match_id, seat)
    if pairing.match.ending != Match.Ending.RULING:
        raise Conflict(_("The match has just ended by itself, and its result stands."), "decided")


def concede(pairing: Pairing, leaver: Entry) -> Outcome:
    """Leaving a match in play forfeits it. As a walkover it would be unrated, and so a way out of a loss."""
    seat = pairing.entry_ids.index(leaver.pk)
    if pairing.match_id is not None:
        pairing.match = directing.concede(pairing.match_id, seat)
        if pairing.match.was_played:
            return outcome_of(pairing, pairing.match)
    return Outcome(Result.Kind.WALKOVER, pairing.entry_ids[1 - seat])


def with_finished_match() -> PairingQuerySet:
    return Pairing.objects.hosted_now().filter(match__status=Match.Status.FINISHED)


def take_in(edit: Edit, most: int | None = None) -> None:
    """Give each open pairing whose match is over, or the first few, that match's result."""
    finished = with_finished_match().filter(tournament=edit.tournament).order_by("match__finished_at", "pk")
    by_itself = Edit(edit.tournament, None, None)
    for pairing in finished.select_related("match", "stage", "entry0__player", "entry1__player")[:most]:
        assert pairing.match is not None
        if pairing.match.ending == Match.Ending.VOID:
            by_itself.log("void.replay", pairing=pairing)
            unopen(pairing)
            pairing.save()
            edit.wake()
        else:
            decide(by_itself, pairing, outcome_of(pairing, pairing.match), reason_for(pairing.match))
        edit.changed = edit.woken = True


def reason_for(match: Match) -> str:
    return _REASONS.get(match.ending, "")


def outcome_of(pairing: Pairing, match: Match) -> Outcome:
    if match.winner is None:
        return Outcome(Result.Kind.NO_SHOW)
    winner = pairing.entry_ids[match.winner]
    if not match.was_played:
        return Outcome(Result.Kind.WALKOVER, winner)
    # A win on time or by forfeit is a win of the whole match, whatever the score had been.
    score = list(match.score)
    score[match.winner] = points_to_win(terms_of(pairing)) or max(1, score[match.winner])
    return Outcome(Result.Kind.PLAYED, winner, (score[0], score[1]))
