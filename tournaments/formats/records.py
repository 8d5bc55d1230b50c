"""What each entry has done so far in a stage."""

from collections import Counter
from collections.abc import Container, Iterable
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
    walkover_wins: int = 0
    drawn: list[Entry] = field(default_factory=list)  # the opponent in each draw
    scored: int = 0  # a team's boards, or anyone else's points

    @property
    def score(self) -> float:
        """A draw is half a win."""
        return self.wins + len(self.drawn) / 2 if self.drawn else self.wins

    def score_against(self, others: Container[Entry]) -> float:
        wins, draws = (sum(other in others for other in met) for met in (self.defeated, self.drawn))
        return wins + draws / 2 if draws else wins

    def add_draw(self, opponent: Entry) -> None:
        self.opponents.append(opponent)
        self.drawn.append(opponent)

    def add_meeting(self, opponent: Entry, won: bool, margin: int) -> None:
        self.opponents.append(opponent)
        self.point_difference += margin
        if won:
            self.wins += 1
            self.defeated.append(opponent)
        else:
            self.losses += 1


def records_of(stage: Stage, pairings: Iterable[Pairing]) -> dict[Entry, Record]:
    records = {entry: Record() for entry in stage.entries}
    pairings = list(pairings)
    struck = struck_out(stage, pairings)
    for pairing in pairings:
        (first, second), winner = pairing.entries, pairing.winner
        if first in struck or second in struck:
            continue
        if first is None or second is None:
            if winner is not None:
                records[winner].byes += 1
                records[winner].wins += stage.settings.format.is_swiss
            continue
        if pairing.score:
            records[first].scored += pairing.score[0]
            records[second].scored += pairing.score[1]
        if pairing.is_draw:
            records[first].add_draw(second)
            records[second].add_draw(first)
        elif winner is not None or pairing.walkover:
            margin = pairing.score[0] - pairing.score[1] if pairing.score else 0
            records[first].add_meeting(second, winner == first, margin)
            records[second].add_meeting(first, winner == second, -margin)
            if winner is not None:
                records[winner].walkover_wins += pairing.walkover
    return records


def struck_out(stage: Stage, pairings: Iterable[Pairing]) -> frozenset[Entry]:
    """The leavers whose results count for nobody."""
    if not (stage.settings.strike_leavers and stage.withdrawn):
        return frozenset()
    balance: Counter[Entry] = Counter()  # matches played, less those not played
    for pairing in pairings:
        for entry in pairing.players:
            balance[entry] += 1 if pairing.status is Status.FINISHED and not pairing.walkover else -1
    return frozenset(entry for entry in stage.withdrawn if balance[entry] < 0)
