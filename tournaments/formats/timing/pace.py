"""How long matches take: a starting guess, corrected by those of this event that are over or under way."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

#: Minutes for each point of a match's length: about 30 turns, at an assumed 16 seconds or 9.
AT_A_BOARD, ONLINE = 8.0, 4.5
#: Even a match to 1 point is a whole game, which takes as long as this many points do.
_ONE_GAME = 1.7
#: Standard deviations of the logarithm of time: between matches of one evening, and between evenings.
MATCH_SPREAD, EVENING_SPREAD = 0.45, 0.22
#: How often a time is no match's length, as when results are typed in together, and how often an evening is
#: nothing like the guess, as when bots play.
_STRAY = 0.02
_PACES = np.linspace(-7, 3, 501)  # logarithms, about the guess
_Z = np.linspace(-6, 6, 601)
_BELOW = np.array([NormalDist().cdf(z) for z in _Z])


class Timed(NamedTuple):
    length: int
    minutes: float


def usual_minutes(length: float, per_point: float) -> float:
    """Half of all matches take longer."""
    return per_point * max(length, _ONE_GAME)


class Pace:
    """How likely each pace is. A match that is still going counts too, or the quick ones would mislead."""

    def __init__(self, guess: float, finished: Sequence[Timed] = (), going: Sequence[Timed] = ()) -> None:
        self.guess = guess
        logs = np.log(_density(_PACES, EVENING_SPREAD))
        logs += np.log(_density(self._surprise(finished), MATCH_SPREAD)).sum(axis=0)
        outlasts = 1 - np.interp(self._surprise(going) / MATCH_SPREAD, _Z, _BELOW)
        logs += np.log(outlasts + _STRAY / 2).sum(axis=0)
        weights = np.exp(logs - logs.max())
        self.cumulative = np.cumsum(weights) / weights.sum()

    def _surprise(self, matches: Sequence[Timed]) -> Floats:
        ratios = [max(each.minutes, 0.01) / usual_minutes(each.length, self.guess) for each in matches]
        return np.log(np.array(ratios, np.float64))[:, None] - _PACES

    def at(self, shares: Floats) -> Floats:
        """The minutes a point that so many of the likely paces are quicker than."""
        logs: Floats = np.interp(shares, self.cumulative, _PACES + (_PACES[1] - _PACES[0]) / 2)
        return self.guess * np.exp(logs)


def _density(errors: Floats, spread: float) -> Floats:
    normal = np.exp(-((errors / spread) ** 2) / 2) / (spread * math.sqrt(math.tau))
    return normal + _STRAY / float(np.ptp(_PACES))


def still_to_go(usual: Floats, elapsed: Floats, lots: Floats) -> Floats:
    """Minutes, for matches that have lasted so long already. `lots` are from 0 to 1."""
    so_far = np.log(np.maximum(elapsed, 1e-9) / usual) / MATCH_SPREAD
    # One that has far outlasted belief is taken to be as near its end as one that is merely very long.
    so_far = np.minimum(so_far, 3)
    passed = np.interp(so_far, _Z, _BELOW)
    whole = np.interp(passed + lots * (1 - passed), _BELOW, _Z)
    left: Floats = usual * (np.exp(MATCH_SPREAD * whole) - np.exp(MATCH_SPREAD * so_far))
    return np.maximum(left, 0)
