"""95% intervals."""

from collections.abc import Sequence
from math import atanh, sqrt, tanh
from statistics import stdev

from tournaments.analysis.totals import PR_SCALE, Totals

Z = 1.96


def margin_of_mean(values: Sequence[float]) -> float:
    return Z * stdev(values) / sqrt(len(values))


def margin_of_pr(samples: Sequence[Totals]) -> float:
    """Decisions in one match are not independent, so each sample is one seat's whole match."""
    total = sum(samples, Totals())
    residuals = [each.loss - each.decisions * total.loss / total.decisions for each in samples]
    return PR_SCALE * margin_of_mean(residuals) * len(samples) / total.decisions


def wilson(successes: int, trials: int) -> tuple[float, float]:
    centre = (successes + Z * Z / 2) / (trials + Z * Z)
    half = Z * sqrt(successes * (trials - successes) / trials + Z * Z / 4) / (trials + Z * Z)
    return centre - half, centre + half


def fisher(correlation: float, pairs: int) -> tuple[float, float]:
    half = Z / sqrt(pairs - 3)
    return tanh(atanh(correlation) - half), tanh(atanh(correlation) + half)
