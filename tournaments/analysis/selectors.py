"""Reading analyses."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from engine.rules.codec import Json
from players.models import Player
from tournaments.analysis.models import Analysis
from tournaments.analysis.report import VERSION
from tournaments.analysis.totals import Totals
from tournaments.core.refusals import Conflict
from tournaments.matches.models import Match
from tournaments.matches.terms import check_version

#: How many matches a player's mean PR looks back over.
LATEST = 50
_PARTS = ("engines", "seats", "decisions", "rolls", "graph")


class MeanPR(NamedTuple):
    pr: float
    matches: int
    decisions: int


class Seat(NamedTuple):
    finished_at: datetime
    match_id: int
    seat: int
    totals: Totals


def describe(match: Match) -> Json:
    """The analysis as the API shows it."""
    if match.status != Match.Status.FINISHED:
        raise Conflict(_("A match is analysed once it is over."), "not_over")
    analysis = Analysis.objects.filter(match=match).first()
    if analysis is None or analysis.report is None:
        status = analysis.status if analysis else Analysis.Status.PENDING
        return {"status": status, "pr": [None, None], **{part: [] for part in _PARTS}}
    report = analysis.report
    check_version(report["version"], VERSION)
    prs = [seat["pr"] for seat in report["seats"]]
    return {"status": analysis.status, "pr": prs, **{part: report[part] for part in _PARTS}}


def totals_by_seat(match_ids: Iterable[int]) -> dict[tuple[int, int], Totals]:
    """By match and seat, for those of the matches that have been analysed."""
    done = Analysis.objects.filter(pk__in=match_ids, status=Analysis.Status.DONE)
    found = {}
    for pk, loss0, count0, loss1, count1 in done.values_list(
        "pk", "loss0", "decisions0", "loss1", "decisions1"
    ):
        found[pk, 0], found[pk, 1] = Totals(loss0, count0), Totals(loss1, count1)
    return found


def awaited(match_ids: Iterable[int]) -> bool:
    """Whether one of these matches is over and has its analysis still to come."""
    return Match.objects.filter(pk__in=match_ids, status=Match.Status.FINISHED, analysed=False).exists()


def own_play() -> QuerySet[Match]:
    """The matches that show their players' own unaided play."""
    counted = Match.objects.filter(finished_at__isnull=False, hinted=False, unconfirmed=False)
    return counted.exclude(kind=Match.Kind.SCREEN)


def latest_totals(player: Player, among: QuerySet[Match]) -> list[Seat]:
    """Of a player's latest analysed matches, oldest first."""
    rows = []
    for seat in (0, 1):  # each from its own index, so a long career costs no more than a short one
        loss, decisions = f"analysis__loss{seat}", f"analysis__decisions{seat}"
        seated = among.filter(**{f"player{seat}": player, f"{decisions}__gt": 0}).order_by("-finished_at")
        for at, pk, *totals in seated.values_list("finished_at", "pk", loss, decisions)[:LATEST]:
            rows.append(Seat(at, pk, seat, Totals(*totals)))
    return sorted(rows, key=lambda row: row[:3])[-LATEST:]


def mean_pr(player: Player) -> MeanPR | None:
    """Over the decisions of a player's latest analysed matches that show their own unaided play."""
    latest = latest_totals(player, own_play())
    total = sum((each.totals for each in latest), Totals())
    return None if total.pr is None else MeanPR(total.pr, len(latest), total.decisions)
