"""A log cut into games and tags, as any match file has them."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.notation.mat.variations import VARIATIONS
from engine.rules import events as ev
from engine.rules.match import MatchState, apply, new_match
from engine.rules.plays import legal_plays
from engine.rules.position import Roll, seen_by
from engine.rules.rules import Goal, Rules

_NO_LIMIT = 1024  # how other programs say so


class Moment(NamedTuple):
    event: ev.Event
    before: MatchState
    after: MatchState


@dataclass
class Sheet:
    """One game, as it will be written."""

    start: ev.GameStarted
    score: ev.Score
    moments: list[Moment] = field(default_factory=list)
    #: A seat, and dice that it never played.
    idle: tuple[int, Roll] | None = None
    result: ev.GameOver | None = None


def sheets_of(rules: Rules, events: Iterable[ev.Event]) -> tuple[list[Sheet], dict[str, str]]:
    state = new_match(rules)
    game = state.game
    sheets = [Sheet(ev.GameStarted(1, game.variant.slug, game.position, (0, 0)), (0, 0))]
    ruling = {}
    for event in events:
        before, state = state, apply(state, event)
        match event:
            case ev.GameStarted():
                _note_idle_roll(sheets[-1], before)
                sheets.append(Sheet(event, event.score))
            case ev.PointsAwarded(score=score) if rules.goal is not Goal.POINTS or max(score) < rules.length:
                sheets[-1].score = score  # the format can only change the score between games
            case ev.GameOver():
                _note_idle_roll(sheets[-1], before)
                sheets[-1].result = event
            case ev.MatchOver(winner, _, ending):
                _note_idle_roll(sheets[-1], before)
                if ending != "played" or (winner is not None and sheets[-1].result is None):
                    ruling = _ruling_tags(event)
            case _:
                sheets[-1].moments.append(Moment(event, before, state))
    _note_idle_roll(sheets[-1], state)
    return sheets[1:] or sheets, ruling  # the first only stands in for a match that has not begun


def _note_idle_roll(sheet: Sheet, state: MatchState) -> None:
    """Dice that were never played. Left out if they bear off the last checker: readers would play them."""
    game = state.game
    if game.dice and game.turn is not None:
        position = seen_by(game.turn, game.position)
        plays = legal_plays(game.variant, position, game.dice) if position[0].left <= 4 else []
        if all(play.position[0].left for play in plays):
            sheet.idle = game.turn, game.dice


def rule_tags(rules: Rules) -> dict[str, str]:
    tags = {"Variation": VARIATIONS[rules.games[0]]}
    name, on = ("Crawford", rules.crawford) if rules.goal is Goal.POINTS else ("Jacoby", rules.jacoby)
    tags[name] = "On" if on else "Off"
    tags["CubeLimit"] = str(rules.cube_limit or _NO_LIMIT if rules.cube else 1)
    return tags if rules.gammons else tags | {"Gammons": "Off"}


def _ruling_tags(end: ev.MatchOver) -> dict[str, str]:
    winner = "" if end.winner is None else f"Player {end.winner + 1}"
    return {"Ending": end.ending, "Winner": winner, "FinalScore": f"{end.score[0]}-{end.score[1]}"}


def one_line(text: str) -> str:
    """Without line ends, control characters or marks that reverse the direction of writing."""
    return " ".join("".join(" " if unicodedata.category(c)[0] == "C" else c for c in text).split())
