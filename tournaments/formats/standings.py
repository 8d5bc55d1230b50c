"""A stage's table: everyone ranked, true ties shared, and what decided each place."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from tournaments.formats.fixtures import SIDE_DRAWS, Section
from tournaments.formats.league import league_points
from tournaments.formats.merit import CHAMPION, Merit, merits, section_merits
from tournaments.formats.records import Record, records_of, struck_out
from tournaments.formats.resolve import resolve
from tournaments.formats.round_robin import groups_of
from tournaments.formats.settings import TieBreak
from tournaments.formats.stage import Entry, Stage
from tournaments.formats.tie_breaks import Margin, TieBreaker, levels


@dataclass(frozen=True, slots=True)
class Standing:
    entry: Entry
    rank: int  # 1, 1, 1, 4
    shared: bool
    wins: int
    losses: int
    group: int
    group_rank: int
    figures: Mapping[TieBreak, float]
    decided_by: str  # the tie-break that parted this entry from others with its record, or ""
    note: str  # "Champion", "Lost in the semi-final", "1 life left", or ""
    withdrawn: bool
    disqualified: bool = False  # and so unplaced, and listed last
    margin: Margin | None = None  # over the next place of their group, where a tie-break parted the two
    points: float | None = None  # in a stage with scoring
    draws: int = 0
    scored: int = 0  # a team's boards, or anyone else's points


DISQUALIFIED = "Disqualified"
RE_ENTERED = "Re-entered"
STRUCK_OUT = "Withdrawn, with results struck out"


def standings(stage: Stage, mean_pr: Mapping[Entry, float] | None = None) -> list[Standing]:
    """Best first; those who share a rank are by the round that they are in, and then in the draw's order.

    With several groups, the group winners come first, then the runners-up, each by their share of wins.
    """
    pairings = resolve(stage).values()
    records = records_of(stage, pairings)
    merit = merits(stage, pairings, records)
    merit |= {entry: merit[entry]._replace(note=RE_ENTERED) for entry in stage.re_entered.intersection(merit)}
    merit |= dict.fromkeys(struck_out(stage, pairings), Merit((-1,), STRUCK_OUT))
    barred = stage.disqualified.intersection(merit)
    is_title_vacant = any(merit[entry].note == CHAMPION for entry in barred)
    merit |= dict.fromkeys(barred, Merit((-2,), DISQUALIFIED))
    table = _table(stage, records, merit, mean_pr)
    if points := league_points(stage, pairings):
        table = [replace(row, points=points[row.entry]) for row in table]
    if is_title_vacant and not (table[0].shared or table[0].disqualified):
        table[0] = replace(table[0], note=CHAMPION)
    return table if stage.settings.groups == 1 else ranked(sorted(table, key=_across_groups), _across_groups)


def section_standings(
    stage: Stage, section: Section, mean_pr: Mapping[Entry, float] | None = None
) -> list[Standing]:
    """One draw of a knock-out by itself, without the disqualified or those who left before playing in it."""
    pairings = resolve(stage).values()
    met = {
        entry
        for each in pairings
        if each.fixture.section is section and len(each.players) == 2
        for entry in each.players
    }
    absent = stage.disqualified | (set(stage.withdrawn) - met if section in SIDE_DRAWS else set())
    merit = {
        entry: how for entry, how in section_merits(stage, pairings, section).items() if entry not in absent
    }
    return _table(stage, records_of(stage, pairings), merit, mean_pr)


def _table(
    stage: Stage,
    records: Mapping[Entry, Record],
    merit: Mapping[Entry, Merit],
    mean_pr: Mapping[Entry, float] | None,
) -> list[Standing]:
    breaker = TieBreaker(stage.settings.tie_breaks, records, mean_pr or {})
    withdrawn = set(stage.withdrawn)
    table: list[Standing] = []
    for group, members in enumerate(groups_of(stage)):
        rank = 1
        for tied in levels(filter(merit.__contains__, members), lambda entry: merit[entry].key):
            for place in breaker.separate(tied):
                table += (
                    Standing(
                        entry=entry,
                        rank=rank,
                        shared=len(place.entries) > 1,
                        wins=records[entry].wins,
                        losses=records[entry].losses,
                        group=group,
                        group_rank=rank,
                        figures=breaker.figures[entry],
                        decided_by=place.decided_by.label if place.decided_by else "",
                        note=merit[entry].note,
                        withdrawn=entry in withdrawn,
                        disqualified=entry in stage.disqualified,
                        margin=place.margin,
                        draws=len(records[entry].drawn),
                        scored=records[entry].scored,
                    )
                    for entry in sorted(place.entries, key=lambda entry: -merit[entry].ahead)
                )
                rank += len(place.entries)
    return table


def ranked(rows: Iterable[Standing], key: Callable[[Standing], object], first: int = 1) -> list[Standing]:
    """Number rows that are already in order. Neighbours with the same key share a rank."""
    table: list[Standing] = []
    for _, level in groupby(rows, key):
        tied, rank = list(level), first + len(table)
        table += [replace(row, rank=rank, shared=len(tied) > 1) for row in tied]
    return table


def _across_groups(row: Standing) -> tuple[bool, int, float]:
    return (
        row.disqualified,
        row.group_rank,
        -(row.wins + row.draws / 2) / max(1, row.wins + row.draws + row.losses),
    )
