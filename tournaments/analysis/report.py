"""A review of a match as JSON, to be stored and served. This module needs no Django."""

from collections.abc import Sequence

from engine.bots.advice import engine_label
from engine.bots.evaluators import strongest
from engine.bots.review import Decision, Luck, Standing, review
from engine.rules.codec import Json, position_to_json, step_to_json
from engine.rules.events import Event
from engine.rules.position import seen_by
from engine.rules.rules import Rules
from tournaments.analysis.totals import Totals

VERSION = 1
#: The least loss of equity for each mark, worst first.
MARKS = (("blunder", 0.08), ("error", 0.04), ("doubtful", 0.02))


def build(rules: Rules, log: Sequence[tuple[int, Event]], depth: int) -> Json:
    """`log` holds the referee's events, each with its `seq`."""
    seqs = [seq for seq, _ in log]
    decisions, rolls, graph = [], [], []
    engines: dict[str, Json] = {}
    for finding in review(rules, (event for _, event in log), strongest, depth):
        seq = seqs[finding.index]
        match finding:
            case Decision(engine=engine):
                decisions.append({"seq": seq, **_decision(finding)})
                label = engine_label(engine.name, engine.own, depth)
                engines[label] = {"name": engine.name, "depth": depth, "own": engine.own, "label": label}
            case Luck(_, seat, equity, engine):
                rolls.append({"seq": seq, "seat": seat, "luck": round(equity, 4), "engine": engine.name})
            case Standing(_, game, chance):
                graph.append({"seq": seq, "game": game, "chance": round(chance, 4)})
    return {
        "version": VERSION,
        "engines": list(engines.values()),
        "seats": [_seat(seat, decisions, rolls) for seat in (0, 1)],
        "decisions": decisions,
        "rolls": rolls,
        "graph": graph,
    }


def _decision(decision: Decision) -> Json:
    choice, play = decision.choice, decision.choice.best_play
    loss = round(choice.loss, 4)
    # A play that was right needs no diagram of a better one, and most are right.
    shown = play if loss else None
    return {
        "game": decision.game,
        "seat": decision.seat,
        "kind": decision.kind,
        "played": choice.played,
        "best": choice.best if loss else choice.played,
        "loss": loss,
        "mark": next((mark for mark, least in MARKS if loss >= least), ""),
        "best_position": position_to_json(seen_by(decision.seat, shown.position)) if shown else None,
        "best_steps": [step_to_json(step) for step in shown.steps] if shown else [],
        "engine": decision.engine.name,
        "depth": choice.depth,
        "difficulty": round(choice.difficulty, 4),
    }


def _seat(seat: int, decisions: list[Json], rolls: list[Json]) -> Json:
    own = [each for each in decisions if each["seat"] == seat]
    checker = [each for each in own if each["kind"] == "checker"]
    cube = [each for each in own if each["kind"] != "checker"]
    return {
        "pr": _tally(own).pr,
        "checker_pr": _tally(checker).pr,
        "cube_pr": _tally(cube).pr,
        "decisions": len(own),
        "loss": round(_tally(own).loss, 4),
        "checker_errors": sum(each["mark"] in ("error", "blunder") for each in checker),
        "cube_errors": sum(each["mark"] in ("error", "blunder") for each in cube),
        "blunders": sum(each["mark"] == "blunder" for each in own),
        "luck": round(sum(roll["luck"] for roll in rolls if roll["seat"] == seat), 3),
    }


def _tally(decisions: list[Json]) -> Totals:
    return Totals(sum(each["loss"] for each in decisions), len(decisions))
