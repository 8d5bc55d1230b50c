"""Reading analyses."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Case, Count, F, Q, Sum, When

from engine.rules.codec import Json
from players.models import Player
from players.refusals import Conflict
from tournaments.analysis.models import Analysis
from tournaments.analysis.report import VERSION
from tournaments.analysis.tally import Tally
from tournaments.matches.models import Match
from tournaments.matches.terms import check_version

_PARTS = ("engines", "seats", "decisions", "rolls", "graph")


class MeanPR(NamedTuple):
    pr: float
    matches: int
    decisions: int


def describe(match: Match) -> Json:
    """The analysis as the API shows it."""
    if match.status != Match.Status.FINISHED:
        raise Conflict("A match is analysed once it is over.", "not_over")
    analysis = Analysis.objects.filter(match=match).first()
    if analysis is None or analysis.report is None:
        status = analysis.status if analysis else Analysis.Status.PENDING
        return {"status": status, "pr": [None, None], **{part: [] for part in _PARTS}}
    report = analysis.report
    check_version(report["version"], VERSION)
    prs = [seat["pr"] for seat in report["seats"]]
    return {"status": analysis.status, "pr": prs, **{part: report[part] for part in _PARTS}}


def tallies(match_ids: Iterable[int]) -> dict[tuple[int, int], Tally]:
    """By match and seat, for those of the matches that have been analysed."""
    done = Analysis.objects.filter(pk__in=match_ids, status=Analysis.Status.DONE)
    found = {}
    for pk, loss0, count0, loss1, count1 in done.values_list(
        "pk", "loss0", "decisions0", "loss1", "decisions1"
    ):
        found[pk, 0], found[pk, 1] = Tally(loss0, count0), Tally(loss1, count1)
    return found


def awaited(match_ids: Iterable[int]) -> bool:
    """Whether one of these matches is over and has its analysis still to come."""
    return Match.objects.filter(pk__in=match_ids, status=Match.Status.FINISHED, analysed=False).exists()


def mean_pr(player: Player) -> MeanPR | None:
    """Over all of a player's decisions, except in matches with hints or on one screen."""

    def own(column: str) -> Sum:
        return Sum(
            Case(When(match__player0=player, then=F(f"{column}0")), default=F(f"{column}1")), default=0
        )

    seated = Q(match__player0=player, decisions0__gt=0) | Q(match__player1=player, decisions1__gt=0)
    counted = Analysis.objects.filter(seated, match__hinted=False).exclude(match__kind=Match.Kind.SCREEN)
    totals = counted.aggregate(loss=own("loss"), decisions=own("decisions"), matches=Count("pk"))
    pr = Tally(totals["loss"], totals["decisions"]).pr
    return None if pr is None else MeanPR(pr, totals["matches"], totals["decisions"])
