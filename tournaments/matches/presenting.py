"""Matches as the API and the streams show them. `api/schema.py` documents these shapes."""

from datetime import datetime

from engine.notation.plays import write_play
from engine.rules.actions import Kind, legal_actions
from engine.rules.codec import Json, event_to_json, position_to_json, rules_to_json, step_to_json
from engine.rules.game import Game, Phase
from engine.rules.plays import legal_plays
from engine.rules.position import Position, Roll, Step, dice_to_play, seen_by
from engine.rules.step_graph import step_graph
from engine.rules.variant import Variant
from engine.rules.variants import variant_named
from players.models import Player
from tournaments.matches.hosting.deadlines import deadline
from tournaments.matches.hosting.instants import from_ms
from tournaments.matches.hosting.live_state import SECOND, LiveState
from tournaments.matches.models import Match, MatchEvent, Preset


def public(match: Match, live: LiveState, now: int) -> Json:
    """What anyone may know."""
    state, players = live.state, match.players
    move, due = live.last_move, deadline(live, match.attendance)
    return {
        "id": match.pk,
        "kind": match.kind,
        "status": match.status,
        "seq": match.seq,
        "preset": live.terms.preset,
        "preset_name": live.terms.name,
        "length": state.rules.length,
        "rules": rules_to_json(state.rules),
        "event": match.event,
        "round": match.round,
        "rematch_of": match.rematch_of_id,
        "players": [player and player.username for player in players],
        "names": [player and player.name for player in players],
        "bots": [player.bot_level if player else "" for player in players],
        "ready": list(live.ready),
        "score": list(state.score),
        "winner": state.winner,
        "ending": live.ending or None,
        "to_act": state.to_act,
        "paused": live.paused,
        "deadline": None if due is None else _instant(from_ms(due)),
        "clock": _clock(live, now),
        "bot_error": match.bot_error,
        "game": game(state.game),
        "last_move": move and {"seat": move.seat, "dice": list(move.dice), **_steps(move.steps)},
        "last_game": state.last_game and event_to_json(state.last_game),
    }


def for_viewer(shown: Json, match: Match, live: LiveState, viewer: Player | None) -> Json:
    """Add what depends on who asks."""
    seats = match.seats_of(viewer)
    actions = list(dict.fromkeys(action for seat in seats for action in _actions(live, seat)))
    now = live.state.game
    found = []
    if Kind.MOVE in actions and now.turn is not None and now.dice:
        found = plays(now.variant, now.position, now.dice, now.turn)
    return shown | {
        "seats": seats,
        "legal_actions": actions,
        "legal_plays": found,
        "hints": bool(seats) and match.allows_hints and not live.state.over,
        "invite": match.invite if seats and match.invite else None,
    }


def game(now: Game) -> Json:
    return {
        "number": now.number,
        "variant": now.variant.slug,
        "position": position_to_json(now.position),
        "facing": list(now.variant.opposite),
        "pips": [side.pips for side in now.position],
        "phase": str(now.phase),
        "turn": now.turn,
        "dice": now.dice and list(now.dice),
        "cube": {"value": now.cube.value, "owner": now.cube.owner},
        "crawford": now.crawford,
        "offer": now.offer and now.offer.value,
        "best_win": now.variant.best_win,
    }


def plays(variant: Variant, position: Position, dice: Roll, seat: int = 0) -> list[Json]:
    """The legal plays of `seat`, with the sides of each result in the order given."""
    return [
        {"play": write_play(play.steps), "position": position_to_json(seen_by(seat, play.position))}
        for play in legal_plays(variant, seen_by(seat, position), dice)
    ]


def steps(match: Match) -> Json:
    return {"seq": match.seq, **steps_in(match.live_state().state.game)}


def steps_in(now: Game) -> Json:
    if now.phase is not Phase.MOVE or now.turn is None or now.dice is None:
        return {"dice": [], "nodes": []}
    nodes = [
        {
            "steps": [step_to_json(step) | {"next": index} for step, index in node.choices],
            "play": node.play and write_play(node.play),
        }
        for node in step_graph(now.variant, seen_by(now.turn, now.position), now.dice)
    ]
    return {"dice": list(dice_to_play(now.dice)), "nodes": nodes}


def event(row: MatchEvent) -> Json:
    shown = {"seq": row.seq, "at": _instant(row.at), **row.data}
    del shown["version"]
    if shown["type"] == "move":
        shown["play"] = write_play([Step(s["from"], s["to"], s["die"], s["hit"]) for s in shown["steps"]])
    elif shown["type"] == "game_started":
        shown["facing"] = list(variant_named(shown["variant"]).opposite)
    return shown


def frame(row: MatchEvent, live: LiveState) -> Json:
    return {"event": event(row), "game": game(live.state.game), "score": list(live.state.score)}


def preset(row: Preset) -> Json:
    terms = row.terms().to_json()
    named = {"slug": row.slug, "name": row.name, "description": row.description}
    return named | {"rules": terms["rules"], "clock": terms["clock"]}


def _actions(live: LiveState, seat: int) -> list[str]:
    if live.waiting:
        return [Kind.FORFEIT.value] if live.ready[seat] else ["ready", Kind.FORFEIT.value]
    return [kind.value for kind in legal_actions(live.state, seat) if kind is Kind.FORFEIT or not live.paused]


def _clock(live: LiveState, now: int) -> Json | None:
    control = live.terms.clock
    if control is None:
        return None
    waited = 0 if live.timed_seat is None else live.waited(now)
    return {
        "delay": control.delay,
        "delay_left": max(0, control.delay * SECOND - waited) / SECOND,
        "reserve": [left / SECOND for left in live.reserve_at(now)],
        "running": None if live.paused else live.timed_seat,
        "paused": live.paused,
    }


def _steps(made: tuple[Step, ...]) -> Json:
    return {"play": write_play(made), "steps": [step_to_json(step) for step in made]}


def _instant(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
