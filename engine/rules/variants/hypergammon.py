"""Hypergammon: backgammon with three checkers a side."""

from engine.rules.position import Side
from engine.rules.variant import Variant

VARIANT = Variant("hypergammon", "Hypergammon", Side.of({24: 1, 23: 1, 22: 1}))
