"""Whether a position ends its game, and for how much."""

from engine.rules.mover import Mover
from engine.rules.position import HOME, Position, Side, seen_by
from engine.rules.variant import Variant, Verdict

_ANY_DIE = (1, 2, 3, 4, 5, 6)


def verdict(variant: Variant, position: Position) -> Verdict | None:
    """Judge the position after a whole move. None means that play goes on."""
    for winner, side in enumerate(position):
        if not side.left:
            return Verdict(winner, loss_value(variant, position[1 - winner]), "borne_off")
    if variant.early_ending and (early := variant.early_ending(position)):
        return early
    if not any(Mover(variant, seen_by(seat, position)).can_step(_ANY_DIE) for seat in (0, 1)):
        return Verdict(None, 0, "blocked")
    return None


def loss_value(variant: Variant, loser: Side) -> int:
    """1, 2 or 3: what this side would lose if the other bore off its last checker now."""
    if loser.off:
        return 1
    stranded = loser.bar or any(loser.on(variant.facing(point)) for point in HOME)
    return min(3 if stranded else 2, variant.best_win)
