"""Each level's PR in 5-point matches against itself, judged by GNU Backgammon at 2-ply."""

from argparse import ArgumentParser
from itertools import count

from benchmarks.judging.gnubg import SeatVerdict, judge
from benchmarks.judging.intervals import margin_of_pr
from benchmarks.judging.players import player
from benchmarks.verdicts import Verdicts
from engine.bots.levels import offered
from engine.bots.table import play_match
from engine.rules.rules import Rules
from tournaments.analysis.totals import Totals

RULES = Rules(length=5)
TARGETS = {"easy": (28, 40), "normal": (12, 18), "hard": (0, 4.5), "expert": (0, 1.2)}


def judged_seats(level: str, decisions: int) -> list[SeatVerdict]:
    seats: list[SeatVerdict] = []
    seeds = count(1)
    while sum(seat.checker.decisions for seat in seats) < decisions:
        _, events = play_match(RULES, [player(level)] * 2, next(seeds))
        seats += judge(RULES, events).seats
    return seats


def report(level: str, seats: list[SeatVerdict], verdicts: Verdicts) -> None:
    checker, cube = (sum(part, Totals()) for part in zip(*((s.checker, s.cube) for s in seats), strict=True))
    low, high = TARGETS[level]
    verdicts.judge(
        f"{level}: checker PR {checker.pr} ± {margin_of_pr([seat.checker for seat in seats]):.2f} over "
        f"{checker.decisions} decisions in {len(seats) // 2} matches",
        f"{low} to {high}",
        checker.pr is not None and low <= checker.pr <= high,
    )
    print(
        f"  cube PR {cube.pr} ± {margin_of_pr([seat.cube for seat in seats]):.1f}, "
        f"{sum(seat.cube_errors for seat in seats)} errors in {cube.decisions} decisions; "
        f"both together {(checker + cube).pr}",
        flush=True,
    )


def main() -> None:
    verdicts = Verdicts()
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--levels", nargs="+", choices=TARGETS, default=list(TARGETS))
    parser.add_argument("--decisions", type=int, default=2000)
    options = parser.parse_args()
    for level in options.levels:
        if offered(level, RULES):
            report(level, judged_seats(level, options.decisions), verdicts)
        else:
            print(f"{level}: not offered here")
    verdicts.exit()


if __name__ == "__main__":
    main()
