"""Builds a report in a process of its own, at low priority.

A thread would share the interpreter's lock with the embedded mode's requests and bots, and could not be
stopped. This module is both ends: the caller, and the program that it runs.
"""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from engine.rules.codec import Json, event_from_json, event_to_json, rules_from_json, rules_to_json
from engine.rules.events import Event
from engine.rules.rules import Rules
from tournaments.analysis import report

#: Just short of the limit on any task.
LONGEST_SECONDS = 280
_NICENESS = 5
_ROOT = Path(__file__).parents[2]
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}


class ReportFailed(Exception):
    """The process crashed or ran out of time."""


def build_report(rules: Rules, log: Sequence[tuple[int, Event]], depth: int) -> Json:
    job = [rules_to_json(rules), [(seq, event_to_json(event)) for seq, event in log], depth]
    try:
        done = subprocess.run(
            [sys.executable, "-m", __name__],
            input=json.dumps(job).encode(),
            capture_output=True,
            cwd=_ROOT,
            env=os.environ | _ONE_THREAD,
            timeout=LONGEST_SECONDS,
        )
    except (subprocess.TimeoutExpired, OSError) as error:
        raise ReportFailed(str(error)) from error
    if done.returncode:
        raise ReportFailed(done.stderr.decode(errors="replace").strip() or f"Exit status {done.returncode}")
    built: Json = json.loads(done.stdout)
    return built


def main() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    rules, log, depth = json.load(sys.stdin)
    events = [(seq, event_from_json(event)) for seq, event in log]
    json.dump(report.build(rules_from_json(rules), events, depth), sys.stdout, allow_nan=False)


if __name__ == "__main__":
    main()
