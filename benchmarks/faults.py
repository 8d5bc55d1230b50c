"""Clocked tournaments under 100 seeded faults, on PostgreSQL and Redis. docs/faults.md has the method."""

import argparse
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

from tqdm import tqdm

from tests.journeys.faults.checks import CHECKS
from tests.journeys.faults.cluster import running_cluster
from tests.journeys.faults.notice_checks import NOTICE_CHECKS
from tests.journeys.faults.trial import Trial


def describe_faults(recoveries: list[tuple[str, float]]) -> None:
    by_kind = defaultdict(list)
    for name, seconds in recoveries:
        by_kind[name].append(seconds)
    print(f"{'Fault':<20}{'Times':>6}   Seconds until play had caught up: median, longest")
    for name, waits in sorted(by_kind.items()):
        print(f"{name:<20}{len(waits):>6}   {statistics.median(waits):.1f}, {max(waits):.1f}")


def describe_play(trial: Any, evidence: Any) -> None:
    logs = [match["log"] for match in evidence.matches]
    credited = sum(any(event["type"] == "outage" for event in log) for log in logs)
    formats = {event["format"] for event in evidence.events}
    print(f"{len(evidence.events)} events in {len(formats)} formats, {len(logs)} matches")
    print(f"{len(evidence.acknowledged):,} actions acknowledged, {len(evidence.in_doubt)} sent again")
    print(f"{credited} matches were given time back")
    ids = {call.headers["webhook-id"] for call in evidence.calls}
    print(
        f"{len(evidence.told['notices']):,} notices, {len(trial.organiser.previewed)} corrections rolled back"
    )
    print(f"{len(ids):,} webhook messages, {len(evidence.calls) - len(ids)} repeats")
    print(f"Answers by status (0 is none): {dict(sorted(trial.statuses.items()))}")


def breaches(trial: Any, evidence: Any, count: int) -> dict[str, list[str]]:
    found = {check.__name__.replace("_", " "): list(check(evidence)) for check in (*CHECKS, *NOTICE_CHECKS)}
    dealt = len(trial.recoveries)
    return found | {
        "play recovered from every fault": [f"it stopped after {dealt}"] if dealt < count else [],
        "no 500": [str(status) for status in trial.statuses if status >= 500 and status != 503],
        "no process ended by itself": trial.cluster.crashes,
    }


def run(folder: Path, count: int, seed: int, minutes: float) -> dict[str, list[str]]:
    started = time.monotonic()
    with running_cluster(folder) as cluster:
        with tqdm(total=count, unit="fault", disable=None) as progress:
            trial = Trial(cluster, seed).run(count, lambda *_: progress.update(), 60 * minutes)
        evidence = trial.evidence()
    print(f"{len(trial.recoveries)} faults from seed {seed}, in {time.monotonic() - started:.0f} s")
    describe_faults(trial.recoveries)
    describe_play(trial, evidence)
    return breaches(trial, evidence, count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minutes", type=float, default=120, help="after which no more faults are dealt")
    parser.add_argument("--logs", type=Path, help="a folder in which to keep the processes' logs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="crawford-faults-") as scratch:
        found = run((options.logs or Path(scratch)).resolve(), options.faults, options.seed, options.minutes)
    for name, failures in found.items():
        print(f"{name}: {'FAILED' if failures else 'yes'}", *failures[:10], sep="\n  ")
    sys.exit(any(found.values()))


if __name__ == "__main__":
    main()
