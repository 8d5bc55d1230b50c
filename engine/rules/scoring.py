"""What a game is worth, and what follows it: the next game, or the end of the match."""

from engine.rules import events as ev
from engine.rules.match import MatchState
from engine.rules.rules import Goal
from engine.rules.variant import Verdict


def counted_value(state: MatchState, value: int) -> int:
    """How much of a single game, gammon or backgammon counts, before the cube."""
    if state.rules.jacoby and state.game.cube.owner is None:
        return 1
    return min(value, state.rules.best_win(state.game.variant))


def game_over(state: MatchState, verdict: Verdict) -> ev.GameOver:
    winner, value, how = verdict
    if winner is None:
        return ev.GameOver(None, 0, 0, how, state.score)
    value = counted_value(state, value)
    worth = state.game.position[1 - winner].left if state.rules.per_checker else value
    points = worth * state.game.cube.value
    return ev.GameOver(winner, points, value, how, score_with(state, winner, points))


def score_with(state: MatchState, seat: int, points: int) -> ev.Score:
    """The score after `seat` gains points. Points past a match's length count for nothing."""
    total = state.score[seat] + points
    if state.rules.goal is Goal.POINTS:
        total = min(total, state.rules.length)
    return (state.score[0], total) if seat else (total, state.score[1])


def match_over(state: MatchState) -> ev.MatchOver | None:
    progress = max(state.score) if state.rules.goal is Goal.POINTS else state.decided
    if progress < state.rules.length:
        return None
    first, second = state.score
    return ev.MatchOver(None if first == second else int(second > first), state.score)


def game_started(state: MatchState, number: int) -> ev.GameStarted:
    rules = state.rules
    variant = rules.variant(number)
    one_away = rules.length > 1 and max(state.score) == rules.length - 1
    crawford = rules.crawford and one_away and not state.crawford_reached
    starter = state.last_game.winner if variant.winner_starts and state.last_game else None
    return ev.GameStarted(
        number, variant.slug, rules.start or variant.position, state.score, crawford, starter
    )
