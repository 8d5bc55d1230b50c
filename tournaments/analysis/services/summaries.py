"""A player's side of their latest analysed matches."""

from typing import NamedTuple

from django.db.models import QuerySet

from engine.rules.codec import Json
from players.models import Player
from tournaments.analysis import summary
from tournaments.analysis.care import Care
from tournaments.analysis.models import Analysis
from tournaments.analysis.selectors import latest_totals
from tournaments.analysis.totals import Totals
from tournaments.matches.models import Match
from tournaments.matches.selectors import numbered_events
from tournaments.matches.terms import Terms, check_version


class Outing(NamedTuple):
    match: Match
    seat: int
    totals: Totals
    summary: Json  # this seat's

    @property
    def opponent(self) -> Player | None:
        return self.match.players[1 - self.seat]

    @property
    def care(self) -> Care:
        return Care(*self.summary["care"])

    def part(self, name: str) -> Totals:
        return Totals(*self.summary["parts"][name])


def outings(player: Player, among: QuerySet[Match]) -> list[Outing]:
    """Oldest first."""
    seats = latest_totals(player, among)
    rows = Analysis.objects.select_related("match__player0", "match__player1")
    found = rows.defer("report", "match__snapshot").in_bulk([each.match_id for each in seats])
    return [
        Outing(analysis.match, each.seat, each.totals, _summary(analysis)["seats"][each.seat])
        for each in seats
        if (analysis := found.get(each.match_id))
    ]


def _summary(analysis: Analysis) -> Json:
    summed: Json | None = analysis.summary
    if summed is None:
        match = analysis.match
        summed = summary.build(
            Terms.from_json(match.terms).rules, numbered_events(match), analysis.report or {}
        )
        Analysis.objects.filter(pk=match.pk, status=Analysis.Status.DONE).update(summary=summed)
    check_version(summed["version"], summary.VERSION)
    return summed
