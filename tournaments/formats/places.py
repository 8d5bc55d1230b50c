"""Each flight's own places, from which points and prizes are given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tournaments.formats.chain import overall
from tournaments.formats.fixtures import SIDE_DRAWS, Section
from tournaments.formats.progress import is_finished
from tournaments.formats.resolve import resolve
from tournaments.formats.settings import Format
from tournaments.formats.stage import Entry, Stage
from tournaments.formats.standings import Standing, section_standings


@dataclass(frozen=True, slots=True)
class Placing:
    flight: Section  # MAIN, or one of SIDE_DRAWS
    place: int  # 1, 2, 3, 3, 5
    shared: bool
    entry: Entry
    settled: bool  # the flight has been played out


def places(stages: Sequence[Stage], mean_pr: Mapping[Entry, float] | None = None) -> list[Placing]:
    """Flight by flight, best first, as things stand. The disqualified have no place."""
    if not stages:
        return []
    last, table = stages[-1], [row for row in overall(stages, mean_pr) if not row.disqualified]
    if last.settings.format is not Format.CONSOLATION:
        is_last = last.settings.advance is None and last.settings.format is not Format.QUALIFIER
        return _flight(Section.MAIN, table, is_last and is_finished(last))
    unfinished = {pairing.fixture.section for pairing in resolve(last).values() if not pairing.decided}
    main = section_standings(last, Section.MAIN, mean_pr)
    main += table[len(main) :]  # those who did not reach this stage
    found = _flight(Section.MAIN, main, unfinished.issubset(SIDE_DRAWS))
    for section in SIDE_DRAWS:
        found += _flight(section, section_standings(last, section, mean_pr), section not in unfinished)
    return found


def _flight(flight: Section, table: Sequence[Standing], settled: bool) -> list[Placing]:
    return [Placing(flight, row.rank, row.shared, row.entry, settled) for row in table]
