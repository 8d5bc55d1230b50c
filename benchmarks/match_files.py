"""Ten times the input against ten times the time, for real transcripts and for text built to be slow."""

import random
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from engine.notation.ids import read_id
from engine.notation.ids.pasted import LONGEST_PASTE
from engine.notation.mat import MAX_FILE_BYTES, read_match, write_match
from engine.notation.plays import MAX_PLAY_LENGTH, read_spans
from engine.rules import referee
from engine.rules.actions import Action, Kind
from engine.rules.errors import Refused
from engine.rules.game import Phase
from engine.rules.match import new_match
from engine.rules.plays import legal_plays
from engine.rules.position import Roll, seen_by
from engine.rules.rules import Goal, Rules

TARGET = 15.0
REPEATS = 3
HEAD = " 0 point match\n Game 1\n Ann : 0      Ben : 0\n"


def session(games: int, seed: int = 0) -> str:
    """Random legal play, with no doubling."""
    rng, rules = random.Random(seed), Rules(length=games, goal=Goal.GAMES, crawford=False)

    def dice(_number: int) -> Roll:
        return rng.randint(1, 6), rng.randint(1, 6)

    state, log = referee.start(new_match(rules), dice)
    while (seat := state.to_act) is not None:
        game, action = state.game, Action(Kind.ROLL)
        if game.phase is Phase.MOVE and game.dice:
            action = Action.move(
                rng.choice(legal_plays(game.variant, seen_by(seat, game.position), game.dice))
            )
        state, events = referee.act(state, seat, action, dice)
        log += events
    return write_match(rules, log, ("Ann", "Ben"))


def files() -> dict[str, Callable[[int], str]]:
    """Each gives a file at a scale of 1 or 10."""
    games = session(20).partition("point match\n")[2]
    shuffle = "  1) 11: 6/5(4)     11: 6/5(4)\n  2) 66: ???\n  3) 21: 6/3\n      Wins 1 point\n"
    return {
        "legal games": lambda scale: " 0 point match\n" + games * scale,
        "games of faulty plays": lambda scale: HEAD + f"{shuffle} Game 2\n" * 90 * scale,
        "one endless game": lambda scale: (
            HEAD + "; Set Pos=aBBBBBB------C-----n------/0\n" + "66:\n" * 2000 * scale
        ),
        "results only": lambda scale: HEAD + "      Wins 1 point\n" * 2000 * scale,
        "words": lambda scale: HEAD + "no plays here\n" * 5000 * scale,
        "one line": lambda scale: HEAD + "a : 1 " * 15_000 * scale,
        **{
            f"long lines of {piece!r}": _long_lines(piece)
            for piece in (": 1 ", " ", "(", "{", '[a "', "illegal play (", "1", "\t")
        },
    }


def _long_lines(piece: str) -> Callable[[int], str]:
    return lambda scale: HEAD + f"1) 21: {piece * (980 // len(piece))}x\n" * 90 * scale


def cost(read: Callable[[str], object], text: str, times: int = 1) -> float:
    spent = []
    for _ in range(REPEATS):
        started = time.process_time()
        for _ in range(times):
            with suppress(Refused):
                read(text)
        spent.append((time.process_time() - started) / times)
    return min(spent)


def read_file(text: str) -> object:
    return read_match(text.encode())


def main() -> None:
    rows = [(name, read_file, make(1), make(10), 1) for name, make in files().items()]
    assert all(len(large.encode()) <= MAX_FILE_BYTES for _, _, _, large, _ in rows)
    for piece in ("A", "XGID", "-"):
        size = LONGEST_PASTE // 10 // len(piece)
        rows.append((f"an ID of {piece!r}", read_id, piece * size, piece * size * 10, 50))
    size = MAX_PLAY_LENGTH // 50
    rows.append(("a play", read_spans, "13/8 " * size, "13/8 " * size * 10, 500))
    worst = 0.0
    for name, read, small, large, times in rows:
        before, after = cost(read, small, times), cost(read, large, times)
        worst = max(worst, after / before)
        print(
            f"{name:32} {len(large):9,} characters {after * 1000:9.2f} ms {after / before:5.1f} times a tenth"
        )
    print(f"worst ratio {worst:.1f}, target at most {TARGET:.0f}")
    sys.exit(worst > TARGET)


if __name__ == "__main__":
    main()
