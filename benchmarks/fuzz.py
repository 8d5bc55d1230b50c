"""A bounded, coverage-guided fuzz run over the parsers of plays, IDs and match files.

`python -m benchmarks.fuzz [--seconds N] [TARGET ...]`. Anything but a refusal is a crash, and so is an input
that is read but does not survive being written again. Ten seconds on one input is a hang, and
so is a gigabyte of memory. Packed formats are changed unpacked, or every input would fail its checksum.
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

from engine.notation.files import read_match, write_sgf
from engine.notation.ids import ids_of, read_id
from engine.notation.mat import write_match
from engine.notation.plays import read_play, write_play
from engine.rules.errors import Refused
from engine.rules.match import replay
from engine.rules.position import Side
from engine.rules.rules import Rules
from engine.rules.variants import VARIANTS
from tests.engine.notation import packed
from tests.engine.notation.matches import play_match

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
    for write in (write_match, write_sgf):
        again = read_match(write(match.rules, match.events, match.players).encode())
        assert match.warnings or again.score == match.score


TARGETS: dict[str, Callable[[bytes], None]] = {
    "plays": plays,
    "ids": ids,
    "files": files,
    "sgf": files,
    "zip": files,
    "xg": lambda data: files(packed.as_xg(data)),
    "bgf": lambda data: files(packed.as_bgf(data)),
}


def _seeds_of(target: str) -> list[bytes]:
    names, odd = ("Ann", "Zoë"), read_match(GAME.replace("62: 24/18 13/11", MARKED).encode())
    state, log = play_match(Rules(), 1, 5 if target == "xg" else 30)
    sgf = write_sgf(state.rules, log, names).encode()
    return {
        "sgf": [sgf, write_sgf(odd.rules, odd.events, names).encode()],
        "zip": [packed.as_zip({"a.sgf": sgf[:150] + b"])"}), packed.as_zip({"r/a.mat": GAME, "b.jpg": "x"})],
        "xg": [packed.xg_records(state.rules, log, names)],
        "bgf": [packed.as_smile(packed.bgf_match(state, log, names))],
    }[target]


def fuzz(target: str, seconds: int, folder: Path) -> None:
    """Never returns: the fuzzer ends the process."""
    (folder / "corpus").mkdir()
    seeds = [seed.encode() for seed in SEEDS[target]] if target in SEEDS else _seeds_of(target)
    for number, seed in enumerate(seeds):
        (folder / "corpus" / str(number)).write_bytes(seed)
    (folder / "words").write_text("".join(f'"{word}"\n' for word in WORDS))
    for name, module in list(sys.modules.items()):
        if name.startswith("engine."):
            _instrument(module, name)
    limits = [
        f"-max_total_time={seconds}",
        "-timeout=10",
        "-rss_limit_mb=1024",
        f"-max_len={2 * max(2048, *map(len, seeds))}",
        "-seed=1",
    ]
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
