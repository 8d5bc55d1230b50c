"""Hints in a match, and the best play in a position of the caller's own."""

from engine.bots.advice import Advice, advise
from engine.bots.evaluators import NoEvaluator
from engine.notation.plays import write_play
from engine.rules.codec import Json, position_to_json, step_to_json
from engine.rules.match import MatchState
from engine.rules.position import seen_by
from players.models import Player
from tournaments.core.refusals import Conflict
from tournaments.matches.selectors import match_state
from tournaments.matches.services.fair_play import check_may_study
from tournaments.matches.services.playing import note_hint


def hint(match_id: int, player: Player) -> Json:
    match = note_hint(match_id, player)
    return {"seq": match.seq, **_advice(match_state(match))}


def best_plays(state: MatchState, asker: Player | None) -> Json:
    check_may_study(asker, state.game.position)
    return _advice(state)


def _advice(state: MatchState) -> Json:
    try:
        advice = advise(state)
    except NoEvaluator as error:
        raise Conflict(str(error), "no_engine") from error
    plays = [
        {
            "play": write_play(play.steps),
            "steps": [step_to_json(step) for step in play.steps],
            "position": position_to_json(seen_by(state.to_act or 0, play.position)),
            "equity": round(equity, 4),
            "loss": round(loss, 4),
            "chances": {name: round(chance, 4) for name, chance in chances._asdict().items()},
        }
        for play, equity, loss, chances in advice.plays
    ]
    cube = advice.cube and {name: round(equity, 4) for name, equity in advice.cube._asdict().items()}
    return {
        "kind": advice.kind,
        "action": _action(advice),
        "text": advice.text,
        "engine": advice.engine,
        "plays": plays,
        "cube": cube,
    }


def _action(advice: Advice) -> Json | None:
    """The body that the actions route takes, but for `seq`."""
    if advice.action is None:
        return None
    body: Json = {"action": advice.action.kind.value}
    if advice.plays:
        body["play"] = write_play(advice.plays[0].play.steps)
    if advice.action.die:
        body["die"] = advice.action.die
    return body
