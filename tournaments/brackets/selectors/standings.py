from collections.abc import Mapping
from dataclasses import dataclass

from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors.stages import public_stages
from tournaments.formats.chain import overall
from tournaments.formats.standings import Standing


@dataclass(frozen=True, slots=True)
class Line:
    entry: Entry
    standing: Standing
    mean_pr: float | None


def standings(tournament: Tournament) -> list[Line]:
    """Everyone who was drawn, best first. Empty until the first draw is published."""
    stages = [facts for _, facts in public_stages(tournament)]
    if not stages:
        return []
    entries = {entry.pk: entry for entry in tournament.entries.select_related("player")}
    figures = mean_pr(tournament)
    return [Line(entries[row.entry], row, figures.get(row.entry)) for row in overall(stages, figures)]


def mean_pr(tournament: Tournament) -> Mapping[int, float]:
    """By entry id, over the analysed matches whose results stand."""
    return {}
