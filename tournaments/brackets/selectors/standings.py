from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from tournaments.analysis.selectors import awaited, tallies
from tournaments.analysis.totals import Totals
from tournaments.brackets.models import Entry, Pairing, Tournament
from tournaments.brackets.models.pairings import PairingQuerySet
from tournaments.brackets.selectors.stages import public_stages
from tournaments.formats.chain import overall
from tournaments.formats.standings import Standing


@dataclass(frozen=True, slots=True)
class Line:
    entry: Entry
    standing: Standing
    mean_pr: float | None


def standings(tournament: Tournament, stage: int | None = None) -> list[Line]:
    """Everyone who was drawn, in the event or in one stage, best first. Empty until the draw is published."""
    stages = [facts for row, facts in public_stages(tournament) if stage in (None, row.number)]
    if not stages:
        return []
    entries = {entry.pk: entry for entry in tournament.entries.select_related("player")}
    figures = mean_pr(tournament)
    return [Line(entries[row.entry], row, figures.get(row.entry)) for row in overall(stages, figures)]


def mean_pr(tournament: Tournament) -> Mapping[int, float]:
    """By entry id, over the analysed matches whose results stand."""
    sources = _analysable(tournament)
    seats = sources.values_list(
        "match", "match__player0", "result__player0", "result__entry0", "result__entry1"
    )
    found = tallies(sources.values_list("match", flat=True))
    totals: defaultdict[int, Totals] = defaultdict(Totals)
    for match, in_seat_0, first_player, first, second in seats:
        # A file's left-hand column can be either entry.
        for seat, entry in enumerate((first, second) if in_seat_0 == first_player else (second, first)):
            totals[entry] += found.get((match, seat), Totals())
    return {entry: pr for entry, tally in totals.items() if (pr := tally.pr) is not None}


def awaits_analysis(tournament: Tournament) -> bool:
    return awaited(_analysable(tournament).values_list("match", flat=True))


def _analysable(tournament: Tournament) -> PairingQuerySet:
    decided = Pairing.objects.filter(tournament=tournament, status=Pairing.Status.FINISHED).published()
    return decided.filter(result__isnull=False, match__started_at__isnull=False).order_by()
