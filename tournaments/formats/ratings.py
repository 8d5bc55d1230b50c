"""The FIBS rating formula."""

import math
from dataclasses import dataclass

START = 1500.0

#: From this much experience on, a rating moves at its ordinary pace.
SETTLED = 400


@dataclass(frozen=True, slots=True)
class Strength:
    rating: float = START
    experience: int = 0  # the sum of the lengths of all rated matches


def win_chance(rating: float, opponent: float, length: int) -> float:
    """A longer match gives the stronger player more time to show it."""
    return 1 / (math.pow(10, (opponent - rating) * math.sqrt(length) / 2000) + 1)


def boost(experience: int) -> float:
    """K: a newcomer's rating moves up to five times as fast, to find its level."""
    return max(1, 5 - experience / 100)


def after_match(
    winner: Strength, loser: Strength, length: int, credit: float = 1
) -> tuple[Strength, Strength]:
    """Each side moves by the chance that the other result had, times its own K, this match included.

    The winner gets only `credit` of their points and experience. The loser always pays in full.
    """
    stake = 4 * math.sqrt(length) * win_chance(loser.rating, winner.rating, length)

    def moved(side: Strength, by: float, share: float) -> Strength:
        experience = side.experience + math.ceil(length * share)
        return Strength(side.rating + by * share * boost(experience), experience)

    return moved(winner, stake, credit), moved(loser, -stake, 1)
