"""Replay a match file through the engine, into the same events that a hosted match leaves."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from engine.notation.mat.boards import read_set_up
from engine.notation.mat.log import Log
from engine.notation.mat.plays import Hindsight
from engine.notation.mat.reader import read_transcript
from engine.notation.mat.record import GameRecord, Kind, Remark, Transcript
from engine.notation.mat.results import Settlement
from engine.notation.mat.turns import Turns
from engine.notation.mat.variations import variant_of
from engine.rules import events as ev
from engine.rules.errors import Refused
from engine.rules.game import Phase
from engine.rules.rules import Goal, Rules
from engine.rules.words import gettext as _
from engine.rules.words import grouped

MAX_WARNINGS = 200
_HINDSIGHT = 6000  # turns tried, in one file
_RESULTS = (Kind.WIN, Kind.LOSS, Kind.RESIGN)
_RULINGS = ("played", "forfeit", "time", "absent", "ruling", "void")


@dataclass(frozen=True)
class Replay:
    """A match from a file. Seat 0 is the left-hand column."""

    players: tuple[str, str]
    length: int  # 0 is a session
    rules: Rules
    events: tuple[ev.Event, ...]
    games: int
    score: ev.Score
    finished: bool
    winner: int | None
    warnings: tuple[Remark, ...]
    event: str = ""
    round: str = ""

    @property
    def variant(self) -> str:
        return self.rules.games[0]


def read_match(data: bytes) -> Replay:
    """Raises `Unreadable` for what is no match at all. Any lesser fault is a warning."""
    return replay_transcript(read_transcript(data))


def replay_transcript(transcript: Transcript) -> Replay:
    """The slow half of reading: every play is judged."""
    log = Log(_rules_of(transcript), transcript.players)
    hindsight = Hindsight(log.state.game.variant, _HINDSIGHT)
    records = transcript.games
    for previous, record, following in zip([None, *records], records, [*records[1:], None], strict=False):
        log.game_in_file = record.number
        if not _start_game(log, record, previous):
            break
        _play_game(log, hindsight, record, following, maybe_jacoby=_maybe_jacoby(transcript))
    _end_match(log, transcript)
    starts = [event for event in log.events if isinstance(event, ev.GameStarted)]
    return Replay(
        players=transcript.players,
        length=transcript.length or 0,
        rules=_with_start(log.state.rules, starts),
        events=tuple(log.events),
        games=len(starts),
        score=log.state.score,
        finished=log.state.over,
        winner=log.state.winner,
        warnings=_shortened(_in_order(transcript.warnings + log.warnings, transcript.unit)),
        event=transcript.tags.get("event", ""),
        round=transcript.tags.get("round", ""),
    )


def _rules_of(transcript: Transcript) -> Rules:
    def switched(name: str, default: bool) -> bool:
        value = transcript.tags.get(name, "").lower()
        return value in ("on", "true", "yes", "1") if value else default

    doubles = sum(cell.kind is Kind.DOUBLE for game in transcript.games for cell in game.cells)
    limit = transcript.tags.get("cubelimit", "")
    cube = doubles > 0 or limit != "1"
    gammons = switched("gammons", default=True)
    return Rules(
        games=(variant_of(transcript).slug,),
        length=transcript.length or len(transcript.games),
        goal=Goal.POINTS if transcript.length else Goal.GAMES,
        cube=cube,
        crawford=cube and bool(transcript.length) and switched("crawford", default=True),
        jacoby=cube and gammons and not transcript.length and switched("jacoby", default=False),
        cube_limit=int(limit) if limit in {str(2**power) for power in range(1, 10)} else None,
        gammons=gammons,
    )


def _with_start(rules: Rules, starts: list[ev.GameStarted]) -> Rules:
    """A position that every game is set up in is the match's own starting position."""
    position, *others = {start.position for start in starts}
    return rules if others or position == rules.variant(1).position else replace(rules, start=position)


def _maybe_jacoby(transcript: Transcript) -> bool:
    return not transcript.length and "jacoby" not in transcript.tags


def _start_game(log: Log, record: GameRecord, previous: GameRecord | None) -> bool:
    """Begin a game at the score that the file gives it. False if the match is over by then."""
    state, rules = log.state, log.state.rules
    score = record.score or state.score
    length = rules.length if rules.goal is Goal.POINTS else None
    if length:
        score = min(score[0], length), min(score[1], length)
    missing = _note_gap(log, record, previous)
    if score != state.score and not missing:
        text = _("the score is given as %(score)s, but the games before make it %(expected)s.") % {
            "score": _dashed(score),
            "expected": _dashed(state.score),
        }
        first = _("the match starts at %(score)s.") % {"score": _dashed(score)}
        log.warn(record.score_line, text if previous else first)
    if max(score) == length and previous:
        if record.cells:
            log.warn(record.line, "the match was already over, so this game and any after it are left out.")
        log.state = replace(state, score=score)
        return False
    doubled = any(cell.kind is Kind.DOUBLE for cell in record.cells)
    crawford = rules.crawford and not state.crawford_reached and max(score) == rules.length - 1 > min(score)
    if crawford and doubled and score != state.score:
        crawford = False  # the Crawford game is among those that are missing
        log.state = replace(state, crawford_reached=True)
    number = max(record.number, state.game.number + 1 if previous else 1)
    log.add(_opening(log, record, number, score, crawford))
    return True


def _note_gap(log: Log, record: GameRecord, previous: GameRecord | None) -> bool:
    first, last = previous.number + 1 if previous else 1, record.number - 1
    if first <= last:
        log.warn(
            record.line,
            f"game {first} is missing." if first == last else f"games {first} to {last} are missing.",
        )
    return first <= last


def _opening(log: Log, record: GameRecord, number: int, score: ev.Score, crawford: bool) -> ev.GameStarted:
    variant = log.state.game.variant
    position = variant.position
    if record.cells and record.cells[0].kind is Kind.SET_UP:
        with suppress(Refused):  # reported when the game is replayed
            position = read_set_up(record.cells[0].text, variant.checkers)
    first = next((cell for cell in record.cells if cell.kind in (Kind.ROLL, Kind.DOUBLE)), None)
    starter = None
    if first and (first.kind is Kind.DOUBLE or (first.dice and first.dice[0] == first.dice[1])):
        starter = first.seat
        if position == variant.position:
            log.warn(first.line, "the game opens with a double, which no opening roll gives.")
    return ev.GameStarted(number, variant.slug, position, score, crawford, starter)


def _play_game(
    log: Log, hindsight: Hindsight, record: GameRecord, following: GameRecord | None, maybe_jacoby: bool
) -> None:
    turns = Turns(log, hindsight, [cell for cell in record.cells if cell.kind not in _RESULTS])
    turns.replay()
    next_score = following.score if following and following.number <= record.number + 1 else None
    Settlement(log, record, turns.verdict, next_score, not turns.lost, maybe_jacoby).settle()
    if following and log.state.game.phase is not Phase.OVER:
        log.warn(record.cells[-1].line if record.cells else record.line, "the game has no result.")


def _end_match(log: Log, transcript: Transcript) -> None:
    state = log.state
    if ruling := _ruling(transcript):
        log.add(ruling)
    elif max(state.score) >= state.rules.length if transcript.length else state.game.phase is Phase.OVER:
        left, right = state.score
        log.add(ev.MatchOver(None if left == right else int(right > left), state.score))


def _ruling(transcript: Transcript) -> ev.MatchOver | None:
    """Our own tags for a match that ended in mid-game, which the format has no words for."""
    ending, winner = transcript.tags.get("ending"), transcript.tags.get("winner", "")
    score = re.fullmatch(r"([0-9]{1,6})-([0-9]{1,6})", transcript.tags.get("finalscore", ""))
    if ending not in _RULINGS or not score:
        return None
    left, right = (min(int(points), transcript.length or int(points)) for points in score.groups())
    return ev.MatchOver({"Player 1": 0, "Player 2": 1}.get(winner), (left, right), str(ending))


def _in_order(warnings: list[Remark], unit: str) -> list[Remark]:
    if unit == "line":
        return sorted(warnings, key=lambda remark: remark.line)
    return sorted((replace(each, unit=unit) for each in warnings), key=lambda each: (each.game, each.line))


def _shortened(warnings: list[Remark]) -> tuple[Remark, ...]:
    if len(warnings) <= MAX_WARNINGS:
        return tuple(warnings)
    rest = replace(
        warnings[MAX_WARNINGS],
        text=(_("%(count)s more warnings follow.") % {"count": grouped(len(warnings) - MAX_WARNINGS)}),
    )
    return (*warnings[:MAX_WARNINGS], rest)


def _dashed(score: ev.Score) -> str:
    return f"{score[0]}-{score[1]}"
