"""Hints in a match, and the best play in a position of the caller's own."""

from engine.bots.advice import Advice, advise
from engine.bots.evaluators import NoEvaluator
from engine.notation.plays import write_play
from engine.rules.codec import Json, position_to_json, step_to_json
from engine.rules.match import MatchState
from engine.rules.position import Position, seen_by
from players.models import Player
from tournaments.core.refusals import Conflict, Forbidden
from tournaments.matches.models import Match
from tournaments.matches.selectors import match_state, unfinished_matches
from tournaments.matches.services.playing import note_hint


def hint(match_id: int, player: Player) -> Json:
    match = note_hint(match_id, player)
    return {"seq": match.seq, **_advice(match_state(match))}


def best_plays(state: MatchState, asker: Player | None) -> Json:
    if asker and _is_playing(asker, state.game.position):
        raise Forbidden(
            "That position is from a match that you are playing, where hints are off.", "no_hints"
        )
    return _advice(state)


def _is_playing(player: Player, position: Position) -> bool:
    playing = unfinished_matches(player).filter(status=Match.Status.PLAYING)
    boards = (match_state(match).game.position for match in playing if not match.allows_hints)
    return any(board in (position, seen_by(1, position)) for board in boards)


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
