"""Who may double."""

from engine.rules.game import Phase
from engine.rules.match import MatchState
from engine.rules.rules import MAX_CUBE, Goal
from engine.rules.words import gettext as _


def why_no_double(state: MatchState, seat: int) -> str | None:
    """The reason why `seat` may not double on its turn, or None if it may."""
    rules, game = state.rules, state.game
    if not rules.cube:
        return _("This match is played without a cube.")
    if game.crawford:
        return _("There is no doubling in the Crawford game.")
    if game.cube.owner == 1 - seat:
        return _("Your opponent owns the cube.")
    if game.cube.value >= (limit := rules.cube_limit or MAX_CUBE):
        return _("The cube is at its limit of %(limit)s.") % {"limit": limit}
    if rules.goal is Goal.POINTS and state.score[seat] + game.cube.value >= rules.length:
        return _("The cube is dead: winning this game already wins you the match.")
    if game.phase is not Phase.ROLL:
        return _("You can only double before you roll.")
    return None


def can_double(state: MatchState, seat: int) -> bool:
    return state.game.turn == seat and why_no_double(state, seat) is None
