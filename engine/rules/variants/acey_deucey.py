"""American Acey-Deucey: every checker starts off the board, and a 1-2 earns a double and another roll."""

from engine.rules.position import Side
from engine.rules.variant import Variant

VARIANT = Variant(
    "acey-deucey",
    "Acey-Deucey",
    Side.of({}, waiting=15),
    cube=False,
    best_win=1,
    scores_checkers=True,
    rolls_afresh=True,
    bonus_roll=(2, 1),
)
