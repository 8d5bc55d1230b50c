from engine.notation.mat import write_match
from engine.rules.rules import Rules
from tests.engine.notation.matches import play_match


def match_file(players, **options):
    """A three-point match as a .mat file, and its score, left column first."""
    rules = Rules(length=3)
    state, log = play_match(rules, seed=1, **options)
    return write_match(rules, log, players).encode(), tuple(min(points, 3) for points in state.score)
