"""What comes next in a stage of any format."""

from collections.abc import Mapping
from dataclasses import replace

from tournaments.formats.records import Record, records_of
from tournaments.formats.resolve import resolve
from tournaments.formats.settings import Format
from tournaments.formats.stage import Entry, Stage
from tournaments.formats.swiss import (
    Round,
    pair_free_players,
    pair_round,
    rounds_paired,
    still_in,
    total_rounds,
)


def next_round(stage: Stage) -> Round | None:
    """The fixtures that can be added now, if any. The same stage always gives the same answer."""
    if not stage.settings.format.is_swiss:
        return None
    pairings = resolve(stage).values()
    records = records_of(stage, pairings)
    playing = [pairing for pairing in pairings if not pairing.decided]
    if not _needs_more(stage, records):
        return None
    if stage.settings.continuous:
        paired = pair_free_players(stage, records, playing)
        return paired if paired.fixtures else None
    return None if playing else pair_round(stage, records)


def with_next_round(stage: Stage) -> Stage:
    paired = next_round(stage)
    return replace(stage, fixtures=stage.fixtures + paired.fixtures) if paired else stage


def is_finished(stage: Stage) -> bool:
    """Every fixture is decided and none remains to be paired."""
    pairings = resolve(stage).values()
    if not all(pairing.decided for pairing in pairings):
        return False
    return not (stage.settings.format.is_swiss and _needs_more(stage, records_of(stage, pairings)))


def _needs_more(stage: Stage, records: Mapping[Entry, Record]) -> bool:
    remaining = len(still_in(stage, records))
    if stage.settings.format is Format.LIVES_SWISS:
        return remaining > (stage.settings.advance or 1)
    return remaining > 1 and rounds_paired(stage) < total_rounds(stage)
