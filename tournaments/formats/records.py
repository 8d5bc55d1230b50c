"""What each entry has done so far in a stage."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tournaments.formats.stage import Entry, Pairing, Stage, Status


@dataclass(slots=True)
class Record:
    wins: int = 0  # with walkovers and, in a Swiss, byes
    losses: int = 0
    byes: int = 0
    point_difference: int = 0
    opponents: list[Entry] = field(default_factory=list)  # once for each decided meeting
    defeated: list[Entry] = field(default_factory=list)


def records_of(stage: Stage, pairings: Iterable[Pairing]) -> dict[Entry, Record]:
    records = {entry: Record() for entry in stage.entries}
    for pairing in pairings:
        if pairing.status is Status.BYE and pairing.winner is not None:
            records[pairing.winner].byes += 1
            records[pairing.winner].wins += stage.settings.format.is_swiss
        elif pairing.beaten:
            for seat, entry in enumerate(pairing.players):
                _add_meeting(records[entry], pairing, seat)
    return records


def _add_meeting(record: Record, pairing: Pairing, seat: int) -> None:
    opponent = pairing.players[1 - seat]
    record.opponents.append(opponent)
    if pairing.winner == pairing.entries[seat]:
        record.wins += 1
        record.defeated.append(opponent)
    else:
        record.losses += 1
    if pairing.score is not None:
        record.point_difference += pairing.score[seat] - pairing.score[1 - seat]
