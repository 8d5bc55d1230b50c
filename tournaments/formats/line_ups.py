"""Which of a team plays on each board, and when an encounter is over."""

from collections.abc import Sequence
from math import isqrt
from typing import TypeVar

MAX_BOARDS = 25
MAX_SQUAD = 40

Person = TypeVar("Person")


def players_needed(boards: int, squad: int) -> int:
    """One for each board. On 9, 16 or 25 boards, a smaller squad fields 3, 4 or 5 to play all against all."""
    root = isqrt(boards)
    return root if squad < boards and root > 2 and root * root == boards else boards


def on_boards(line_up: Sequence[Person], boards: int, seat: int) -> list[Person]:
    """Where all play all, one side moves along a place after each turn of matches."""
    size = len(line_up)
    return [line_up[(board + seat * (board // size)) % size] for board in range(boards)]
