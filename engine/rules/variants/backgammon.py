"""Backgammon: the defaults of `Variant`."""

from engine.rules.position import Side
from engine.rules.variant import Variant

VARIANT = Variant("backgammon", "Backgammon", Side.of({24: 2, 13: 5, 8: 3, 6: 5}), rated=True)
