"""What learning and fair play need of a report, small enough to read for many matches at once."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from engine.bots.batch.boards import to_boards
from engine.bots.races import is_race
from engine.rules.codec import Json
from engine.rules.events import Event, GameStarted, Moved, Passed
from engine.rules.game import Game
from engine.rules.match import apply, new_match
from engine.rules.position import seen_by
from engine.rules.rules import Rules
from tournaments.analysis.care import Care

VERSION = 1
#: The opening lasts until this many turns have been played, counting both sides'.
OPENING_TURNS = 8
#: How many of a seat's blunders in one match are kept for the drill.
WORST = 10


class GamePhase(StrEnum):
    OPENING = "opening"
    MIDDLE = "middle"
    RACE = "race"
    BEAR_OFF = "bear_off"


def build(rules: Rules, log: Sequence[tuple[int, Event]], report: Json) -> Json:
    decisions = list(_in_phases(rules, log, report["decisions"]))
    seats = [_seat([each for each in decisions if each["seat"] == seat]) for seat in (0, 1)]
    return {"version": VERSION, "seats": seats}


def is_drilled(decision: Json) -> bool:
    """A blunder, but not in naming a double, which cannot be done on the board."""
    return decision["mark"] == "blunder" and not decision["best"].startswith("name")


def _in_phases(rules: Rules, log: Sequence[tuple[int, Event]], decisions: list[Json]) -> Iterator[Json]:
    by_seq = {each["seq"]: each for each in decisions}
    state, turns = new_match(rules), 0
    for seq, event in log if decisions else ():
        if decision := by_seq.get(seq):
            yield {**decision, "phase": _phase(state.game, decision["seat"], turns).value}
        turns = 0 if isinstance(event, GameStarted) else turns + isinstance(event, Moved | Passed)
        state = apply(state, event)


def _phase(game: Game, seat: int, turns: int) -> GamePhase:
    own = seen_by(seat, game.position)[0]
    if own.left == sum(own.points[:6]):
        return GamePhase.BEAR_OFF
    if is_race(game.variant, to_boards([game.position]))[0]:
        return GamePhase.RACE
    return GamePhase.OPENING if turns < OPENING_TURNS else GamePhase.MIDDLE


def _seat(own: list[Json]) -> Json:
    parts = {
        "checker": [each for each in own if each["kind"] == "checker"],
        "cube": [each for each in own if each["kind"] != "checker"],
        **{phase.value: [each for each in own if each["phase"] == phase] for phase in GamePhase},
    }
    blunders = filter(is_drilled, own)
    # The first reports held no difficulties.
    weighed = (Care.of_decision(each["loss"], each["difficulty"]) for each in own if "difficulty" in each)
    return {
        "parts": {
            name: [round(sum(each["loss"] for each in part), 4), len(part)] for name, part in parts.items()
        },
        "care": list(Care.total(weighed)),
        "worst": [
            {key: each[key] for key in ("seq", "game", "kind", "phase", "loss")}
            for each in sorted(blunders, key=lambda each: -each["loss"])[:WORST]
        ],
    }
