"""A bounded, coverage-guided fuzz run over the parsers of plays, IDs and match files.

`python -m benchmarks.fuzz [--seconds N] [TARGET ...]`. Anything but a refusal is a crash, and so is an input
that is read but does not survive being written again. Ten seconds on one input is a hang.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import atheris

from engine.notation.ids import ids_of, read_id
from engine.notation.mat import read_match, write_match
from engine.notation.plays import read_play, write_play
from engine.rules.errors import Refused
from engine.rules.match import replay
from engine.rules.position import Side
from engine.rules.variants import VARIANTS

BACKGAMMON = VARIANTS["backgammon"]
BOARDS = [
    *((variant, variant.position) for variant in VARIANTS.values()),
    (BACKGAMMON, (Side.of({13: 5, 8: 4, 6: 5}, bar=1), Side.of({18: 1, 14: 1, 6: 12, 3: 1}))),
    (BACKGAMMON, (Side.of({6: 2, 5: 1, 2: 2}, off=10), Side.of({24: 1, 22: 2, 6: 12}))),
]
GAME = """\
; [Variation "Backgammon"]
 5 point match
 Game 1
 Ann,1700 : 0                    Ben : 0
  1)                             62: 24/18 13/11
  2) 61: 13/7* 8/7               55: bar/20 13/8(2) 8/3
  3) 33: 24/21/18 13/10(2)        Doubles => 2
  4)  Takes                      21: ????
      Wins 2 points
 Game 2
 Ann : 2                         Ben : 0
; Set Pos=a-B--------------n--------/0
  1) 21: 2/off 2/1               66: Cannot Move
  2)  Doubles => 2                Beavers => 4
  3) 42: 1/0                      Losses 3 points
      Wins 3 points and the match
"""
BOARD = "0;-2;0;0;0;0;5;0;3;0;0;0;-5;5;0;0;0;-2;0;-4;-1;-1;0;0;2;0"
MARKED = f"11: Illegal play (5;0;1;0;0;B;A;0;0;0;1;0;{BOARD};6;5;)"
SEEDS = {
    "plays": ["\x00\x028/5 6/5", "\x07\x0bbar/22* 13/7", "\x08\x1c6/off(2) 5/0", "\x00\x2324/18/12(2)"],
    "ids": ["4HPwATDgc/ABMA:QYkqASAAIAAA", "XGID=a--aB-BBA--acDa-Ab-db---BA:0:0:1:64:2:0:0:13:10"],
    "files": [GAME, GAME.replace("5 point", "0 point"), GAME.replace("62: 24/18 13/11", MARKED)],
}
WORDS = (
    "Drops",
    "Takes",
    "Resigns",
    "Raccoons",
    "Wins ",
    " Game 3\\x0a",
    "???",
    "  ",
    "00:",
    "66:",
    "bar/",
    "/off",
)


def plays(data: bytes) -> None:
    if len(data) < 2:
        return
    (variant, position), dice = BOARDS[data[0] % len(BOARDS)], (data[1] // 6 % 6 + 1, data[1] % 6 + 1)
    try:
        play = read_play(data[2:].decode(errors="replace"), variant, position, dice)
    except Refused:
        return
    assert read_play(write_play(play.steps), variant, position, dice).position == play.position


def ids(data: bytes) -> None:
    try:
        situation = read_id(data.decode(errors="replace"))
    except Refused:
        return
    written = ids_of(situation)
    assert read_id(written.xgid).position == read_id(written.gnubg_id).position == situation.position


def files(data: bytes) -> None:
    try:
        match = read_match(data)
    except Refused:
        return
    state = replay(match.rules, match.events)
    assert state.score == match.score
    assert all(side.left + side.off == state.game.variant.checkers for side in state.game.position)
    again = read_match(write_match(match.rules, match.events, match.players).encode())
    assert match.warnings or again.score == match.score


TARGETS: dict[str, Callable[[bytes], None]] = {"plays": plays, "ids": ids, "files": files}


def fuzz(target: str, seconds: int, folder: Path) -> None:
    """Never returns: the fuzzer ends the process."""
    (folder / "corpus").mkdir()
    for number, seed in enumerate(SEEDS[target]):
        (folder / "corpus" / str(number)).write_text(seed, encoding="utf-8")
    (folder / "words").write_text("".join(f'"{word}"\n' for word in WORDS))
    for name, module in list(sys.modules.items()):
        if name.startswith("engine."):
            _instrument(module, name)
    limits = [f"-max_total_time={seconds}", "-timeout=10", "-max_len=4096", "-seed=1"]
    places = [f"-dict={folder}/words", f"-artifact_prefix={folder}/", str(folder / "corpus")]
    atheris.Setup([sys.argv[0], *limits, *places], TARGETS[target])
    atheris.Fuzz()


def _instrument(owner: object, module: str) -> None:
    """Only the engine's own functions and methods guide the search."""
    for member in list(vars(owner).values()):
        if getattr(member, "__module__", None) == module:
            if isinstance(member, type):
                _instrument(member, module)
            elif hasattr(member, "__code__"):
                with suppress(AttributeError):
                    atheris.instrument_func(member)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=list(TARGETS), help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    parser.add_argument("--inside", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.inside:
        fuzz(options.targets[0], options.seconds, options.inside)
    failed = False
    for target in options.targets:
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, "-m", "benchmarks.fuzz", target, f"--seconds={options.seconds}"]
            run = subprocess.run(
                [*command, f"--inside={folder}"], capture_output=True, text=True, errors="replace"
            )
            done = re.search(r"#(\d+)\s+DONE\s+cov: (\d+)", run.stderr)
            if done and not run.returncode:
                print(f"{target}: {int(done[1]):,} inputs, {done[2]} edges, 0 crashes or hangs (target 0)")
                continue
            failed = True
            print(f"{target}: FAILED\n{run.stdout[-3000:]}{run.stderr[-500:]}")
            for found in Path(folder).glob("*-*"):
                print(found.read_bytes())
    sys.exit(failed)


if __name__ == "__main__":
    main()
