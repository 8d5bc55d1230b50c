"""The CPU time of a move: each level, against Open Sage's own cubeful 2-ply on the same match positions."""

import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from random import Random
from statistics import mean
from typing import Any

from benchmarks.judging.intervals import margin_of_mean
from benchmarks.judging.players import player
from benchmarks.verdicts import Verdicts
from engine.bots.batch.boards import to_boards
from engine.bots.levels import LEVELS, offered
from engine.bots.sage import as_just_moved
from engine.bots.table import play_match
from engine.rules.game import Phase
from engine.rules.match import MatchState, apply, new_match
from engine.rules.position import seen_by
from engine.rules.rules import Rules

RULES = Rules(length=5)
POSITIONS = 300


def positions() -> list[MatchState]:
    """States in which a player had to move, from matches of Normal against itself."""
    found: list[MatchState] = []
    for seed in range(5):
        state = new_match(RULES)
        for event in play_match(RULES, [player("normal")] * 2, seed)[1]:
            if event.type == "move" and state.game.phase is Phase.MOVE:
                found.append(state)
            state = apply(state, event)
    return Random(0).sample(found, POSITIONS)


def sage_move(analyzer: Any, state: MatchState) -> None:
    game, seat = state.game, state.to_act or 0
    assert game.dice is not None
    analyzer.checker_play(
        as_just_moved(to_boards([seen_by(1 - seat, game.position)]))[0],
        *game.dice,
        cube_value=game.cube.value,
        cube_owner={None: "centered", seat: "player", 1 - seat: "opponent"}[game.cube.owner],
        away1=RULES.length - state.score[seat],
        away2=RULES.length - state.score[1 - seat],
        is_crawford=game.crawford,
        jacoby=False,
        beaver=False,
    )


def level_move(level: str, state: MatchState) -> None:
    player(level)(state, Random(0))


def timed(name: str, move: Callable[[MatchState], None], states: list[MatchState]) -> float:
    move(states[0])  # loads the weights
    times = []
    for state in states:
        began = time.process_time()
        move(state)
        times.append(1000 * (time.process_time() - began))
    print(f"{name}: {mean(times):.1f} ± {margin_of_mean(times):.1f} ms a move, longest {max(times):.0f} ms")
    return mean(times)


def main() -> None:
    verdicts = Verdicts()
    if not offered("expert", RULES):
        raise SystemExit("This benchmark needs Open Sage.")
    states = positions()
    print(f"{len(states)} positions from 5-point matches")
    times = {level: timed(level, partial(level_move, level), states) for level in LEVELS}
    analyzer = import_module("bgsage").BgBotAnalyzer(eval_level="2ply", cubeful=True, parallel_threads=1)
    ratio = times["hard"] / timed("Open Sage 2-ply", partial(sage_move, analyzer), states)
    verdicts.judge(f"Hard / Open Sage 2-ply: {ratio:.2f}", "at most 1", ratio <= 1)
    verdicts.exit()


if __name__ == "__main__":
    main()
