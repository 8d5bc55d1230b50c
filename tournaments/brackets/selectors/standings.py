from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tournaments.analysis.selectors import awaited, totals_by_seat
from tournaments.analysis.totals import Totals
from tournaments.brackets.models import Entry, Pairing, Tournament
from tournaments.brackets.models.pairings import PairingQuerySet
from tournaments.brackets.selectors import editions
from tournaments.brackets.selectors.stages import public_stages
from tournaments.brackets.selectors.tie_breaks import margin_in_words
from tournaments.core.shelf import Shelf
from tournaments.formats import places as pure_places
from tournaments.formats.chain import overall
from tournaments.formats.places import Placing
from tournaments.formats.standings import Standing


@dataclass(frozen=True, slots=True)
class Line:
    entry: Entry
    standing: Standing
    mean_pr: float | None
    below: Entry | None = None  # the first whom `standing.margin` puts them above

    @property
    def why(self) -> str:
        """The tie-break that put this player above the next, in words. Empty where none did."""
        margin = self.standing.margin
        return margin_in_words(margin, self.entry, self.below) if margin and self.below else ""


@dataclass(frozen=True, slots=True)
class Place:
    entry: Entry
    placing: Placing


MOST_LINES = 10_000  # over all the tables that a process keeps
_ranked: Shelf[list[Line]] = Shelf(MOST_LINES, lambda lines: 1 + len(lines))


def standings(tournament: Tournament, stage: int | None = None) -> list[Line]:
    """Everyone who was drawn, in the event or in one stage, best first. Empty until the draw is published."""
    stages = [facts for row, facts in public_stages(tournament) if stage in (None, row.number)]
    if not stages:
        return []
    entries = {entry.pk: entry for entry in tournament.entries.select_related("player")}
    figures = mean_pr(tournament)
    return lines_of(overall(stages, figures), entries, figures)


def current_standings(tournament: Tournament, stage: int | None = None) -> Sequence[Line]:
    """`standings`, ranked once for all the readers and pages of an edition. Not for use under a lock."""
    edition = editions.of_event(tournament.slug)
    return _ranked.get((tournament.pk, stage), edition, lambda: standings(tournament, stage))


def lines_of(
    rows: Sequence[Standing], entries: Mapping[int, Entry], figures: Mapping[int, float]
) -> list[Line]:
    """For a table that has already been ranked."""
    return [
        Line(
            entries[row.entry], row, figures.get(row.entry), entries[row.margin.over] if row.margin else None
        )
        for row in rows
    ]


def places(tournament: Tournament) -> list[Place]:
    stages = [facts for _, facts in public_stages(tournament)]
    entries = {entry.pk: entry for entry in tournament.entries.select_related("player")}
    return [Place(entries[each.entry], each) for each in pure_places.places(stages, mean_pr(tournament))]


def mean_pr(tournament: Tournament) -> Mapping[int, float]:
    """By entry id, over the analysed matches whose results stand."""
    sources = _analysable(tournament)
    seats = sources.values_list(
        "match", "match__player0", "result__player0", "result__entry0", "result__entry1"
    )
    found = totals_by_seat(sources.values_list("match", flat=True))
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
