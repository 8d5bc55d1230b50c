"""Nackgammon: backgammon with two more back checkers, taken from the midpoint and the 6-point."""

from engine.rules.position import Side
from engine.rules.variant import Variant

VARIANT = Variant("nackgammon", "Nackgammon", Side.of({24: 2, 23: 2, 13: 4, 8: 3, 6: 4}))
