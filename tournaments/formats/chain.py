"""From one stage to the next: who qualifies, where they sit, and the standings of the whole event."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from tournaments.formats.apart import keep_apart
from tournaments.formats.draws import seat
from tournaments.formats.settings import Format, Settings
from tournaments.formats.stage import Entry, Stage
from tournaments.formats.standings import RE_ENTERED, STRUCK_OUT, Standing, ranked, standings


def qualifiers(stage: Stage, mean_pr: Mapping[Entry, float] | None = None) -> list[Entry]:
    """Best first. A leaver's place passes down, and a true tie at the cut goes by the order of the draw."""
    return [row.entry for tier in _tiers(stage, mean_pr) for row in tier]


def draw_next(previous: Stage, settings: Settings, mean_pr: Mapping[Entry, float] | None = None) -> Stage:
    """Seed the next stage from this one's table. A knock-out keeps players of one group apart."""
    tiers = _tiers(previous, mean_pr)
    if settings.format.is_knockout and previous.settings.groups > 1:
        return seat(settings, keep_apart([[(row.entry, row.group) for row in tier] for tier in tiers]))
    order = [row.entry for tier in tiers for row in tier]
    return seat(fitted(settings, len(order)), order)


def overall(stages: Sequence[Stage], mean_pr: Mapping[Entry, float] | None = None) -> list[Standing]:
    """Those who went further rank higher, and the disqualified come last.

    Wins and losses are totals. The group is the player's last, and the rest is from their last stage.
    """
    table: list[Standing] = []
    wins: Counter[Entry] = Counter()
    losses: Counter[Entry] = Counter()
    draws: Counter[Entry] = Counter()
    scored: Counter[Entry] = Counter()
    in_group: dict[Entry, Standing] = {}
    for stage in reversed(stages):
        rows = standings(stage, mean_pr)
        left_behind = [row for row in rows if row.entry not in wins]
        if table:
            cut = {row.group: row.group_rank for row in rows if row.entry in wins and not row.disqualified}
            left_behind = [_not_qualified(stage, row, cut.get(row.group)) for row in left_behind]
        table += ranked(left_behind, lambda row: row.rank, first=len(table) + 1)
        for row in rows:
            wins[row.entry] += row.wins
            losses[row.entry] += row.losses
            draws[row.entry] += row.draws
            scored[row.entry] += row.scored
            if stage.settings.groups > 1:
                in_group.setdefault(row.entry, row)
    table = ranked(sorted(table, key=lambda row: row.disqualified), lambda row: row.disqualified or -row.rank)
    return [
        replace(
            row,
            wins=wins[row.entry],
            losses=losses[row.entry],
            draws=draws[row.entry],
            scored=scored[row.entry],
            group=at.group,
            group_rank=at.group_rank,
        )
        for row in table
        for at in [in_group.get(row.entry, row)]
    ]


def _not_qualified(stage: Stage, row: Standing, cut: int | None) -> Standing:
    """`cut` is the rank in this group of the last who went on."""
    if row.disqualified or row.note in (STRUCK_OUT, RE_ENTERED):
        return row
    had_a_place = (cut is None or row.group_rank < cut) and stage.settings.format is not Format.QUALIFIER
    if row.withdrawn or (had_a_place and row.entry in stage.departed):
        return replace(row, note="Withdrawn", withdrawn=True)
    if row.group_rank == cut and stage.settings.format is not Format.QUALIFIER:
        return replace(row, note="Level at the cut", decided_by="Order of the draw")
    return replace(row, note="Did not qualify")


def _tiers(stage: Stage, mean_pr: Mapping[Entry, float] | None) -> list[list[Standing]]:
    """Each group's best, then each group's second best, and so on."""
    tiers: dict[int, list[Standing]] = defaultdict(list)
    taken: Counter[int] = Counter()
    for row in standings(replace(stage, disqualified=frozenset()), mean_pr):
        if not row.withdrawn and taken[row.group] < (stage.settings.advance or 0):
            tiers[taken[row.group]].append(row)
            taken[row.group] += 1
    return list(tiers.values())


def fitted(settings: Settings, entrants: int) -> Settings:
    """Withdrawals may leave fewer qualifiers than were planned for, which must not stop the event."""
    groups = max(1, min(settings.groups, entrants // 2))
    advance = settings.advance and min(settings.advance, max(1, entrants // groups))
    return replace(settings, groups=groups, advance=advance)
