"""How much of a hosted win was earned at the board.

It goes by the turns that the loser played, and not by how the match ended: a forfeit, a fallen flag,
a resignation and a dropped cube all hand over a match equally well.
"""

from tournaments.matches import selectors
from tournaments.matches.models import Match

#: Of each game. Giving a game away with the cube takes a turn or two.
OPENING_TURNS = 2
#: For full credit. A loser plays about 15 turns for each point of the length.
TURNS_A_POINT = 2
FEWEST_TURNS = 10
LEAST_CREDIT = 0.01


def credit_for(match: Match | None, length: int) -> float:
    """1 for a result that the site did not see played, such as a director's or one from a file."""
    if match is None or match.kind == Match.Kind.IMPORTED or match.winner is None or not match.was_played:
        return 1
    turns = in_game = 0
    for data in selectors.log(match.pk).values_list("data", flat=True):
        if data["type"] == "game_started":
            in_game = 0
        elif data["type"] in ("move", "pass") and data["seat"] != match.winner:
            in_game += 1
            turns += in_game > OPENING_TURNS
    return credit_of(turns, length)


def credit_of(turns: int, length: int) -> float:
    """Squared, so that a few token turns buy next to nothing."""
    share = min(1, turns / max(FEWEST_TURNS, TURNS_A_POINT * length))
    return max(LEAST_CREDIT, share**2)
