"""What listing the legal plays costs, against Open Sage's compiled generator on the same positions."""

import random
import time
from collections.abc import Callable
from functools import partial

import bgsage

from benchmarks.verdicts import Verdicts
from engine.rules.ending import verdict
from engine.rules.plays import legal_plays
from engine.rules.position import Position, Roll
from engine.rules.variants import VARIANTS

GAME = VARIANTS["backgammon"]
POSITIONS = 4000
#: Short batches take turns, and each counts at its best, so that a busy spell falls on neither side alone.
BATCH = 100
ROUNDS = 25
TARGET = 2.0


def random_turns(rng: random.Random) -> list[tuple[Position, Roll]]:
    turns, position = [], GAME.position
    for _ in range(POSITIONS):
        dice = (rng.randint(1, 6), rng.randint(1, 6))
        turns.append((position, dice))
        plays = legal_plays(GAME, position, dice)
        own, other = rng.choice(plays).position if plays else position
        position = GAME.position if verdict(GAME, (own, other)) else (other, own)
    return turns


def sage_board(position: Position) -> list[int]:
    own, other = position
    return [other.bar, *(a - b for a, b in zip(own.points, other.points[::-1], strict=True)), own.bar]


def ours(turns: list[tuple[Position, Roll]]) -> int:
    """Where nothing moves, Open Sage lists the position itself."""
    return sum(len(legal_plays(GAME, position, dice)) or 1 for position, dice in turns)


def theirs(boards: list[tuple[list[int], Roll]]) -> int:
    return sum(len(bgsage.possible_moves(board, *dice)) for board, dice in boards)


def timed(run: Callable[[], int]) -> float:
    started = time.process_time()
    run()
    return time.process_time() - started


def main() -> None:
    verdicts, turns = Verdicts(), random_turns(random.Random(1))
    boards = [(sage_board(position), dice) for position, dice in turns]
    assert ours(turns) == theirs(boards)
    runs = [
        run
        for start in range(0, POSITIONS, BATCH)
        for run in (
            partial(ours, turns[start : start + BATCH]),
            partial(theirs, boards[start : start + BATCH]),
        )
    ]
    best = list(map(min, *([timed(run) for run in runs] for _ in range(ROUNDS))))
    own, sage = (1e6 * sum(best[side::2]) / POSITIONS for side in (0, 1))
    print(
        f"{POSITIONS} positions from random games, {ours(turns)} plays, best of {ROUNDS} rounds of CPU time"
    )
    figure = f"Crawford {own:.1f} µs, Open Sage {sage:.1f} µs a position: {own / sage:.2f} times"
    verdicts.judge(figure, f"at most {TARGET}", own / sage <= TARGET)
    verdicts.exit()


if __name__ == "__main__":
    main()
