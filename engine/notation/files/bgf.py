"""BGBlitz's own files: a line of JSON, and then the match, packed. Green is seat 0.

gvformat's converter knows a double only by its analysis, which a file need not have.
"""

import json
from itertools import takewhile
from typing import Any

from engine.notation.files import smile
from engine.notation.files.scribe import Scribe, play_text, refusing_damage, switch
from engine.notation.files.sizes import inflate
from engine.notation.mat.record import Kind, Transcript

#: About forty analysed games.
MAX_INFLATED = 4_000_000
_GREEN = -1
#: In place of the green die, this marks what is no play. The red die then says what it is.
_NO_PLAY = 7
_DOUBLE, _CANNOT_MOVE = 1, 5
_ANSWERS = {2: Kind.TAKE, 3: Kind.DROP}

Record = dict[str, Any]


def read_transcript(data: bytes) -> Transcript:
    with refusing_damage("BGBlitz"):
        first_line, _, body = data.partition(b"\n")
        header = json.loads(first_line)
        body = inflate(body, MAX_INFLATED) if header.get("compress") else body
        match: Record = smile.decode(body) if header.get("useSmile") else json.loads(body)
        scribe = _scribe_for(match)
        games = match["games"]
        scores = [_score(game, "score") for game in games] + [_score(match, "final")]
        for game, before, after in zip(games, scores, scores[1:], strict=False):
            scribe.begin_game(*before)
            _read_start(scribe, game.get("initial") or {})
            for move in game.get("moves") or ():
                _read_move(scribe, move)
            _read_result(scribe, int(game.get("wonPoints") or 0), before, after)
        return scribe.finish()


def _scribe_for(match: Record) -> Scribe:
    tags = {
        "crawford": switch(match.get("useCrawford")),
        "jacoby": switch(match.get("useJacoby")),
        "cubelimit": "" if match.get("useCube", True) else "1",
        **{name: str(match.get(name) or "") for name in ("event", "round")},
    }
    return Scribe(
        int(match["matchlen"]), (str(match.get(name) or "") for name in ("nameGreen", "nameRed")), tags
    )


def _score(record: Record, prefix: str) -> tuple[int, int]:
    return int(record.get(f"{prefix}Green") or 0), int(record.get(f"{prefix}Red") or 0)


def _read_start(scribe: Scribe, start: Record) -> None:
    """Red's 24 points, with Green's checkers counted up, and then Green's bar and Red's."""
    if counts := [int(count) for count in start.get("points") or ()]:
        green = [*(max(count, 0) for count in counts[23::-1]), abs(counts[24])]
        red = [*(max(-count, 0) for count in counts[:24]), abs(counts[25])]
        scribe.start_from(green, red)
    if (cube := int(start.get("cube") or 1)) > 1:
        scribe.cube_was_set(cube)


def _read_move(scribe: Scribe, move: Record) -> None:
    seat = 0 if move["player"] == _GREEN else 1
    if move["green"] != _NO_PLAY:
        hops = takewhile(lambda hop: hop[0] > 0, zip(move["from"], move["to"], strict=True))
        scribe.roll(seat, (move["red"], move["green"]), play_text(hops))
    elif move["red"] == _CANNOT_MOVE:
        scribe.roll(seat, (move["from"][0], move["to"][0]), "")
    elif move["red"] == _DOUBLE:
        scribe.double(seat)
    elif move["red"] in _ANSWERS:
        scribe.add(_ANSWERS[move["red"]], seat)


def _read_result(scribe: Scribe, points: int, before: tuple[int, int], after: tuple[int, int]) -> None:
    """A game does not name its winner, so that is whoever has more points after it."""
    gains = [new - old for old, new in zip(before, after, strict=True)]
    if max(gains) > 0:
        seat, length = gains.index(max(gains)), scribe.transcript.length or 0
        scribe.win(seat, points or max(gains), 0 < length <= after[seat])
