"""A league's points, and who changes division at its end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.formats.records import struck_out
from tournaments.formats.stage import Entry, Pairing, Stage


def league_points(stage: Stage, pairings: Iterable[Pairing]) -> dict[Entry, float]:
    """Empty for a stage with no scoring. Two equal PRs share their points."""
    scoring = stage.settings.scoring
    if scoring is None:
        return {}
    pairings = list(pairings)
    points, struck = dict.fromkeys(stage.entries, 0.0), struck_out(stage, pairings)
    for pairing in pairings:
        winner, loser = pairing.winner, pairing.loser
        if not struck.isdisjoint(pairing.players):
            continue
        for entry in pairing.players if pairing.is_draw else ():
            points[entry] += (scoring.win + scoring.loss) / 2
        if winner is None:
            continue
        if loser is None or pairing.walkover:
            points[winner] += scoring.walkover if pairing.walkover or stage.settings.format.is_swiss else 0
            continue
        points[winner] += scoring.win
        points[loser] += scoring.loss
        prs = stage.prs.get(pairing.fixture.key, {})
        if prs.keys() == {winner, loser}:
            lowest = [entry for entry in prs if prs[entry] == min(prs.values())]
            for entry in lowest:
                points[entry] += scoring.lower_pr / len(lowest)
    return {entry: round(total, 6) for entry, total in points.items()}


class Finisher(NamedTuple):
    entry: Entry
    wins: int


@dataclass(frozen=True, slots=True)
class Ladder:
    """`up` places change between each two divisions, unless a number of wins decides instead."""

    up: int = 1
    up_wins: int | None = None  # at least so many go up
    down_wins: int | None = None  # at most so many go down

    def moves(self, tables: Sequence[Sequence[Finisher]]) -> dict[Entry, int]:
        """-1 for up, 1 for down and 0 for neither. Divisions and their players are best first.

        In a division too small for both, going up comes first.
        """
        moves = {}
        for index, table in enumerate(tables):
            for place, (entry, wins) in enumerate(table):
                rises = place < self.up if self.up_wins is None else wins >= self.up_wins
                falls = place >= len(table) - self.up if self.down_wins is None else wins <= self.down_wins
                moves[entry] = -1 if rises and index else int(falls and index < len(tables) - 1)
        return moves
