"""What listing the legal plays costs, against Open Sage's compiled generator on the same positions."""

import random
import time
from collections.abc import Callable

import bgsage

from engine.rules.ending import verdict
from engine.rules.plays import legal_plays
from engine.rules.position import Position, Roll
from engine.rules.variants import VARIANTS

GAME = VARIANTS["backgammon"]
POSITIONS = 4000
ROUNDS = 7
TARGET = 3.0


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


def timed(run: Callable[[], int]) -> tuple[float, int]:
    started = time.process_time()
    plays = run()
    return time.process_time() - started, plays


def main() -> None:
    turns = random_turns(random.Random(1))
    boards = [(sage_board(position), dice) for position, dice in turns]
    rounds = [
        (
            timed(lambda: sum(len(legal_plays(GAME, position, dice)) or 1 for position, dice in turns)),
            timed(lambda: sum(len(bgsage.possible_moves(board, *dice)) for board, dice in boards)),
        )
        for _ in range(ROUNDS)
    ]
    (ours, our_plays), (theirs, their_plays) = (min(side) for side in zip(*rounds, strict=True))
    assert our_plays == their_plays  # where nothing moves, Open Sage lists the position itself
    print(f"{POSITIONS} positions from random games, {our_plays} plays, best of {ROUNDS} rounds of CPU time")
    print(f"Crawford {ours / POSITIONS * 1e6:.1f} µs, Open Sage {theirs / POSITIONS * 1e6:.1f} µs a position")
    print(f"ratio {ours / theirs:.2f} (target: at most {TARGET})")


if __name__ == "__main__":
    main()
