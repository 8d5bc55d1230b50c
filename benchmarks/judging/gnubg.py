"""GNU Backgammon's verdict on a match: 2-ply, cubeful, with its "normal" move filter."""

import json
import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from engine.notation.mat.writer import write_match
from engine.rules.events import Event
from engine.rules.rules import Rules
from tournaments.analysis.totals import Totals

# Runs inside GNU Backgammon's own Python. Its X is the left-hand column.
_SCRIPT = """
import json, time, gnubg
for command in (
    "set threads 1",
    "set analysis chequerplay evaluation plies 2",
    "set analysis cubedecision evaluation plies 2",
    "set analysis movefilter 2 0 0 8 0.16",
    "import mat match.mat",
):
    gnubg.command(command)
began = time.process_time()
gnubg.command("analyse match")
seconds = time.process_time() - began
stats = gnubg.match(statistics=1, analysis=0, boards=0)["stats"]
with open("verdict.json", "w") as file:
    json.dump({"seconds": seconds, "seats": [stats["X"], stats["O"]]}, file)
"""
_CUBE_ERRORS = (
    "missed-double-above-cp",
    "missed-double-below-cp",
    "wrong-double-above-tg",
    "wrong-double-below-dp",
    "wrong-drop",
    "wrong-take",
)


class SeatVerdict(NamedTuple):
    """`checker` is over unforced moves, and `cube` over close or actual cube decisions."""

    checker: Totals
    cube: Totals
    cube_errors: int


class Verdict(NamedTuple):
    seats: list[SeatVerdict]
    seconds: float


def judge(rules: Rules, events: Sequence[Event]) -> Verdict:
    program = shutil.which("gnubg", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/games")
    if program is None:
        raise SystemExit("This benchmark needs GNU Backgammon (Debian: gnubg).")
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "match.mat").write_text(write_match(rules, events, ("left", "right")))
        (folder / "judge.py").write_text(_SCRIPT)
        subprocess.run(
            [program, "-t", "-q", "-r", "-p", "judge.py"],
            cwd=folder,
            env=os.environ | {"HOME": name},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
        )
        answer = json.loads((folder / "verdict.json").read_text())
    return Verdict([_seat(stats) for stats in answer["seats"]], answer["seconds"])


def _seat(stats: dict[str, Any]) -> SeatVerdict:
    moves, cube = stats["moves"], stats["cube"]
    return SeatVerdict(
        Totals(moves["error-skill"], moves["unforced-moves"]),
        # The cube's own "error-skill" is not a total, as that of the moves is.
        Totals(sum(cube[f"err-{name}-skill"] for name in _CUBE_ERRORS), cube["close-cube"]),
        sum(cube[name] for name in _CUBE_ERRORS),
    )
