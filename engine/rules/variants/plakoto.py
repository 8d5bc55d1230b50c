"""Plakoto: lone checkers are pinned, not hit."""

from engine.rules.position import Position, Side
from engine.rules.variant import Contact, Variant, Verdict

START = 24


def mother_rule(position: Position) -> Verdict | None:
    """Pinning the last checker on its starting point wins double, once the same cannot happen to you."""
    trapped = [START in side.pinned for side in position]
    if all(trapped):
        return Verdict(None, 0, "both_mothers")
    for winner, side in enumerate(position):
        if trapped[1 - winner] and not side.on(START):
            return Verdict(winner, 2, "mother")
    return None


VARIANT = Variant(
    "plakoto",
    "Plakoto",
    Side.of({START: 15}),
    contact=Contact.PIN,
    cube=False,
    best_win=2,
    rolls_afresh=True,
    winner_starts=True,
    early_ending=mother_rule,
)
