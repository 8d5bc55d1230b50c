"""How hard a decision is: what a player who cannot quite tell its choices apart would lose by it."""

import numpy as np
from numpy.typing import ArrayLike

#: A choice that is this much worse than another is picked 1/e times as often.
_BLUR = 0.05


def difficulty(equities: ArrayLike) -> float:
    """Near 0 when one choice stands out, and when all are alike. Greatest with many tempting errors."""
    losses = np.max(equities) - np.asarray(equities, np.float64)
    odds = np.exp(-losses / _BLUR)
    return float(odds @ losses / odds.sum())
