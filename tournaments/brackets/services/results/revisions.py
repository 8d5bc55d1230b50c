"""The one place that writes results, and so the one that keeps the ratings in step with them."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.rules.rules import Goal
from players.models import Player
from tournaments.brackets.audit.reading import in_words
from tournaments.brackets.models import Entry, Note, Pairing, Report, Result, Sides
from tournaments.brackets.selectors.proxies import is_disowned
from tournaments.brackets.selectors.stages import terms_of
from tournaments.brackets.services.locking import Edit, checked_reason
from tournaments.brackets.services.phrases import Phrase, phrase
from tournaments.brackets.services.teams import undoing
from tournaments.core.refusals import Conflict, invalid
from tournaments.formats import stage as pure
from tournaments.matches.models import Match
from tournaments.matches.terms import Terms
from tournaments.ratings import services as ratings

MAX_POINTS = 9999

Score = tuple[int, int]
PRs = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Outcome:
    """What happened in a pairing. `winner` is an entry's id, and `score` is in the order of the seats.

    One that was played and has no winner is a draw, which only an encounter's boards can add up to.
    """

    kind: Result.Kind
    winner: int | None = None
    score: Score | None = None

    def as_fact(self, pairing: Pairing) -> pure.Result | None:
        if self.kind == Result.Kind.ANNULLED:
            return None
        first, second = seated(pairing)
        return pure.Result((first.pk, second.pk), self.winner, self.score, self.kind != Result.Kind.PLAYED)

    def phrase(self, pairing: Pairing) -> Phrase:
        first, second = seated(pairing)
        return self.between(first, second, self.winner == first.pk)

    def between(self, first: object, second: object, first_won: bool) -> Phrase:
        if self.winner is None and self.score is not None:
            return phrase("outcome.drawn", first=first, second=second, each=self.score[0])
        if self.winner is None:
            return phrase(f"outcome.{self.kind}", first=first, second=second)
        step = 1 if first_won else -1
        winner, loser = (first, second)[::step]
        if self.score is None:
            kind = "outcome.walkover" if self.kind == Result.Kind.WALKOVER else "outcome.won"
            return phrase(kind, winner=winner, loser=loser)
        won, lost = self.score[::step]
        return phrase("outcome.scored", winner=winner, loser=loser, won=won, lost=lost)

    def describe(self, pairing: Pairing) -> str:
        return in_words(**self.phrase(pairing))


def outcome_of(pairing: Pairing) -> Outcome:
    """The outcome that stands in a decided pairing."""
    if pairing.winner_id is None and not pairing.is_draw:
        return Outcome(Result.Kind.NO_SHOW)
    kind = Result.Kind.WALKOVER if pairing.walkover else Result.Kind.PLAYED
    return Outcome(kind, pairing.winner_id, pairing.score)


def seated(pairing: Pairing) -> tuple[Entry, Entry]:
    if pairing.entry0 is None or pairing.entry1 is None:
        raise Conflict(_("That pairing does not have two players."), "not_ready")
    return pairing.entry0, pairing.entry1


def seat_of(pairing: Pairing, entry_id: int | None, field: str) -> int:
    first, second = seated(pairing)
    if entry_id not in (first.pk, second.pk):
        raise invalid(
            field,
            _("Name one of this pairing's entries: %(first)s (%(first_id)s) or %(second)s (%(second_id)s).")
            % {"first": first, "first_id": first.pk, "second": second, "second_id": second.pk},
        )
    return 0 if entry_id == first.pk else 1


def checked(pairing: Pairing, outcome: Outcome) -> Outcome:
    """An outcome that a person gave, refused if it cannot be, and without points past the length."""
    if outcome.kind == Result.Kind.PLAYED and pairing.is_encounter:
        raise Conflict(_("An encounter is decided by its boards. Give the result of each."), "by_boards")
    return checked_match(pairing, outcome)


def checked_match(pairing: Pairing, outcome: Outcome) -> Outcome:
    """The same for one match: the pairing's own, or one of its boards."""
    if outcome.kind != Result.Kind.PLAYED and outcome.score is not None:
        raise invalid("score", _("Only a match that was played has a score."))
    if outcome.kind in (Result.Kind.NO_SHOW, Result.Kind.ANNULLED):
        if outcome.winner is not None:
            raise invalid("winner", _("That kind of result has no winner."))
        return outcome
    seat = seat_of(pairing, outcome.winner, "winner")
    if outcome.score is None:
        return outcome
    won, lost = outcome.score[seat], outcome.score[1 - seat]
    if not all(0 <= points <= MAX_POINTS for points in outcome.score):
        raise invalid("score", _("A score is from 0 to %(most)s points.") % {"most": MAX_POINTS})
    if won <= lost:
        detail = _("The winner needs the higher score, but %(winner)s has no more points than the loser.")
        raise invalid("score", detail % {"winner": seated(pairing)[seat]})
    if length := points_to_win(terms_of(pairing)):
        if lost >= length:
            raise invalid(
                "score",
                _("In a match to %(length)s, the loser cannot have %(lost)s points.")
                % {"length": length, "lost": lost},
            )
        won = min(won, length)
    return Outcome(outcome.kind, outcome.winner, (won, lost) if seat == 0 else (lost, won))


def short_score_question(pairing: Pairing, outcome: Outcome) -> str:
    """What a page asks before it saves a winning score below the length. Empty if it need not ask."""
    score, length = checked_match(pairing, outcome).score, points_to_win(terms_of(pairing))
    if score is None or length is None or max(score) >= length:
        return ""
    question = _("This match is to %(length)s. Did it end at %(won)s–%(lost)s, by resignation or on time?")
    return question % {"length": length, "won": max(score), "lost": min(score)}


def points_to_win(terms: Terms) -> int | None:
    """None for a single game, which is reported as worth what it was."""
    return terms.rules.length if terms.rules.goal is Goal.POINTS else None


def decide(edit: Edit, pairing: Pairing, outcome: Outcome, reason: str = "", prs: PRs | None = None) -> None:
    """Give an open pairing its result. A worker then moves the players on."""
    revise(edit, pairing, outcome, reason, prs)
    edit.log("result", reason, pairing, outcome=outcome.phrase(pairing))
    edit.wake(pairing)


def revise(edit: Edit, pairing: Pairing, outcome: Outcome, reason: str, prs: PRs | None = None) -> None:
    """Append a revision and make it the one in force. A corrected score keeps the PRs that were typed in."""
    if pairing.result and outcome.kind == Result.Kind.PLAYED:
        prs = prs or pairing.result.pr
    result = _append(edit, pairing, outcome, reason, prs)
    if outcome.kind == Result.Kind.ANNULLED:
        pairing.result, pairing.status, pairing.walkover = None, Pairing.Status.READY, False
        unopen(pairing)
    else:
        pairing.result, pairing.walkover = result, outcome.kind != Result.Kind.PLAYED
        pairing.status = (
            Pairing.Status.VOID if outcome.kind == Result.Kind.NO_SHOW else Pairing.Status.FINISHED
        )
        if edit.tournament.sides == Sides.TEAM:
            undoing.stop(pairing)
    pairing.winner_id, pairing.score0, pairing.score1 = outcome.winner, result.score0, result.score1
    pairing.save()
    supersede_reports(pairing, confirmed_too=result.revision > 1)
    if not edit.is_trial:
        rate(edit, pairing)


def unopen(pairing: Pairing) -> None:
    """Forget the sitting, so that the pairing gets a new one if it is to be played. The caller saves."""
    pairing.match = pairing.table = pairing.opened_at = pairing.scheduled_at = None
    pairing.deadline_fired = False


def supersede_reports(pairing: Pairing, confirmed_too: bool = False) -> None:
    """The pairing is decided or called off, so neither its reports nor its warnings need an answer."""
    statuses = [Report.Status.PENDING, *([Report.Status.CONFIRMED] if confirmed_too else [])]
    refuted = pairing.reports.filter(status=Report.Status.PENDING).exclude(winner=pairing.winner_id or 0)
    for match_id in refuted.values_list("match", flat=True):
        discard_file(match_id)
    pairing.reports.filter(status__in=statuses).update(status=Report.Status.SUPERSEDED)
    settled = (Note.Kind.DEADLINE, Note.Kind.DISPUTE)
    Note.objects.filter(pairing=pairing, kind__in=settled).update(dismissed=True)


def discard_file(match_id: int | None) -> None:
    """Every match has a public replay, so a file that is disputed or wrong cannot be kept."""
    if match_id is not None:
        for model in (Pairing, Result, Report):
            model.objects.filter(match=match_id).update(match=None)
        Match.objects.filter(pk=match_id).delete()


def restate(edit: Edit, pairing: Pairing, prs: PRs | None) -> None:
    """Append the result that stands again, with other PRs."""
    result = _append(edit, pairing, outcome_of(pairing), "", prs)
    pairing.result = result
    pairing.save(update_fields=["result"])


def _append(edit: Edit, pairing: Pairing, outcome: Outcome, reason: str, prs: PRs | None) -> Result:
    first, second = seated(pairing)
    players = {first.pk: first.player_id, second.pk: second.player_id}
    if old := pairing.result:
        players = {old.entry0_id: old.player0_id, old.entry1_id: old.player1_id}
    score0, score1 = outcome.score or (None, None)
    return Result.objects.create(
        pairing=pairing,
        revision=pairing.results.aggregate(last=Max("revision", default=0))["last"] + 1,
        kind=outcome.kind,
        entry0=first,
        entry1=second,
        player0_id=players[first.pk],
        player1_id=players[second.pk],
        winner_id=outcome.winner,
        score0=score0,
        score1=score1,
        pr0=prs and prs[0],
        pr1=prs and prs[1],
        match=pairing.match,
        played_at=old.played_at if old else _ended_at(pairing.match),
        author=edit.actor,
        reason=checked_reason(reason),
    )


def _ended_at(match: Match | None) -> datetime:
    hosted = match is not None and match.kind == Match.Kind.EVENT
    return (match.finished_at if match and hosted else None) or timezone.now()


def rate(edit: Edit, pairing: Pairing) -> None:
    """Walkovers and disowned results are unrated. The ledger itself leaves out bots, guests and sides."""
    result, key = pairing.result, f"pairing:{pairing.pk}"
    terms = terms_of(pairing)
    if (
        result is None
        or pairing.walkover
        or not (edit.tournament.rated and terms.rated)
        or is_disowned(result)
    ):
        ratings.retract(key)
        return
    players = (result.player0, result.player1)
    winner, loser = players if result.winner_id == result.entry0_id else reversed(players)
    rate_match(edit, key, terms, winner, loser, result.played_at, result.match)


def rate_match(
    edit: Edit, key: str, terms: Terms, winner: Player, loser: Player, at: datetime, match: Match | None
) -> None:
    tournament, length = edit.tournament, points_to_win(terms) or 1
    link, credit = tournament.get_absolute_url(), ratings.credit_for(match, length)
    ratings.record(key, winner, loser, length, at, tournament.name, link, credit, tournament.club_id)
