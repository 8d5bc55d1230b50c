"""Temporal-difference learning: a position's chances should equal those after its best play."""

from collections.abc import Iterator

import numpy as np

from engine.bots.batch.boards import WIDTH, Boards, best_in_runs, to_boards
from engine.bots.network import Network
from engine.bots.outcomes import OUTCOMES, PLAIN_POINTS, grades_by_margin, settle
from engine.bots.training.optimiser import Optimiser
from engine.bots.turns import Turns, turns_for

# How many of its latest turns each table remembers, and how many turns are studied after each round.
MEMORY = 400
BATCH = 2048
# Play goes on from a slightly noisy choice, so the network also meets the positions that it would avoid.
EXPLORATION = 0.03
# A game that nobody can finish gives up its table.
LONGEST_GAME = 600


class _Memory:
    """The latest turns. Their targets are worked out afresh each time that they are studied."""

    def __init__(self, tables: int) -> None:
        self.size = MEMORY * tables
        self.before = np.zeros((self.size, 2, WIDTH), np.uint8)
        self.after = np.zeros_like(self.before)
        self.rolls_again = np.zeros(self.size, np.bool_)
        self.count = 0

    def add(self, boards: Boards, turns: Turns) -> None:
        rows = np.arange(self.count, self.count + len(boards)) % self.size
        self.before[rows], self.after[rows], self.rolls_again[rows] = boards, turns.boards, turns.rolls_again
        self.count += len(boards)

    def study(self, optimiser: Optimiser, rate: float, rng: np.random.Generator) -> None:
        rows = rng.integers(min(self.count, self.size), size=BATCH)
        chances = optimiser.network.chances(self.after[rows])
        optimiser.learn(self.before[rows], np.where(self.rolls_again[rows], chances, chances[::-1]), rate)


def train(network: Network, games: int, tables: int, rate: float, rng: np.random.Generator) -> Iterator[int]:
    """Improve the network in place, yielding the number of games finished after each round of turns.

    `tables` games are played at once; fewer means more study for each turn played.
    The learning rate falls in a straight line from `rate` to nearly nothing.
    """
    variant = network.variant
    payoffs = np.sign(PLAIN_POINTS) + PLAIN_POINTS / 20 if grades_by_margin(variant) else PLAIN_POINTS
    start = to_boards([variant.position])
    boards, ages = np.repeat(start, tables, axis=0), np.zeros(tables, np.intp)
    memory, optimiser, finished = _Memory(tables), Optimiser(network), 0
    while finished < games:
        turns = turns_for(variant, network.chances, boards, rng.integers(1, 7, (tables, 2)), payoffs)
        memory.add(boards, turns.best(payoffs))
        noise = EXPLORATION * rng.standard_normal(len(turns.roll), np.float32)
        boards = turns.boards[best_in_runs(turns.roll, payoffs @ turns.chances + noise)]
        ages += 1
        over = settle(variant, boards, np.empty((OUTCOMES, tables), np.float32)) | (ages > LONGEST_GAME)
        boards[over], ages[over] = start, 0
        warmed_up = min(memory.count / memory.size * 4, 1)
        memory.study(optimiser, rate * warmed_up * max(1 - finished / games, 0.01), rng)
        finished += int(over.sum())
        yield finished
