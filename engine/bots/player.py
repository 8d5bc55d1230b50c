"""A bot's decisions, from the state of the match alone."""

from random import Random

import numpy as np

from engine.bots.batch.boards import Floats
from engine.bots.levels import LEVELS
from engine.bots.outcomes import possible
from engine.bots.races import is_race, without_the_impossible
from engine.bots.thinker import Thinker
from engine.rules.actions import Action, Kind
from engine.rules.errors import NotNow
from engine.rules.game import Phase
from engine.rules.match import MatchState
from engine.rules.scoring import counted_value

#: Plays in a race differ so little that full noise would choose among them at random.
_NOISE_IN_A_RACE = 0.15
#: Choices this close are all the same, and even a loose bot then makes the natural one.
_INDIFFERENCE = 0.002
#: The equity that a bot will waive to accept a resignation: the doubt in its own judgement.
_GOODWILL = 0.005


def choose_action(level: str, state: MatchState, rng: Random) -> Action:
    """What the seat to act does. A bot that cannot think raises an error; it never guesses."""
    if state.to_act is None:
        raise NotNow("Nobody has a decision to make.")
    chosen = LEVELS[level]
    thinker = Thinker(state, chosen.evaluator(state.game.variant), chosen.sieves)
    if chosen.resigns and (value := _lost_for(thinker)):
        return Action(Kind.RESIGN, value=value)
    match state.game.phase:
        case Phase.MOVE:
            plays = thinker.plays()
            if len(plays) == 1:
                return Action.move(plays[0])
            return Action.move(plays[_pick(thinker, thinker.rate_plays(plays).equities, chosen.noise, rng)])
        case Phase.NAME_DOUBLE:
            equities = thinker.rate_named_doubles().equities
            return Action(Kind.NAME_DOUBLE, die=1 + _pick(thinker, equities, chosen.noise, rng))
        case Phase.CUBE:
            cube, _ = thinker.cube()
            return Action(Kind.TAKE if cube.take + rng.gauss(0, chosen.noise) <= cube.drop else Kind.DROP)
        case Phase.RESIGNATION:
            return Action(Kind.ACCEPT if resignation_is_enough(thinker) else Kind.REJECT)
    return Action(Kind.DOUBLE if _doubles(thinker, chosen.noise, rng) else Kind.ROLL)


def resignation_is_enough(thinker: Thinker) -> bool:
    """Whether the offer of the side on turn costs it as much as playing on would."""
    state, stakes = thinker.state, thinker.stakes
    assert state.game.offer is not None
    offered = float(stakes.payoffs[2 + counted_value(state, state.game.offer.value)])
    if state.rules.per_checker or offered <= stakes.payoffs[-1]:
        return True
    return offered <= thinker.playing_on() + _GOODWILL


def _lost_for(thinker: Thinker) -> int | None:
    """What to resign, once the race is lost and no dice can change its cost. Refused, it plays on."""
    state, board = thinker.state, thinker.board
    game = state.game
    if game.phase not in (Phase.ROLL, Phase.MOVE) or game.rejected[thinker.seat] or state.rules.per_checker:
        return None
    chances = without_the_impossible(game.variant, board, possible(game.variant, board).astype(np.float32))
    left = np.flatnonzero(chances[:, 0] * possible(game.variant, board)[:, 0])
    if left[0] < 3 or np.ptp(thinker.stakes.payoffs[left]):
        return None
    return min(int(left[0]) - 2, state.rules.best_win(game.variant))


def _doubles(thinker: Thinker, noise: float, rng: Random) -> bool:
    stakes = thinker.stakes
    if stakes.trails_after_crawford or not stakes.may_double:
        return stakes.may_double
    cube, _ = thinker.cube()
    # The chance to double comes every turn, so the error is bounded: else some turn would bring a wild one.
    return cube.doubled + rng.uniform(-noise, noise) / 2 > cube.no_double


def _pick(thinker: Thinker, equities: Floats, noise: float, rng: Random) -> int:
    if not noise or np.ptp(equities) < _INDIFFERENCE:
        return int(equities.argmax())
    if is_race(thinker.state.game.variant, thinker.board)[0]:
        noise *= _NOISE_IN_A_RACE
    return int(np.argmax(equities + np.array([rng.gauss(0, noise) for _ in equities])))
