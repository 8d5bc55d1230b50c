"""How often fair-play review flags simulated players.

`python -m benchmarks.fair_play [--expert N] [--normal N] [--keep FILE]`. Bots play 7-point matches, which are
analysed as hosted ones are. That is slow, so each simulated player is dealt matches from that one pool.
"""

import argparse
import json
from pathlib import Path
from random import Random

from tqdm import tqdm

from benchmarks.judging.players import player
from benchmarks.verdicts import Verdicts
from engine.bots.table import play_match
from engine.rules.rules import Rules
from tournaments.analysis import report
from tournaments.analysis.care import Care
from tournaments.fair_play import strength

RULES = Rules(length=7)
PLAYERS = 10_000
RECORD = 10

#: For each level, the loss and difficulty of every decision that it made in each match.
Pool = dict[str, list[list[tuple[float, float]]]]


def play(expert: int, normal: int) -> Pool:
    pool: Pool = {"expert": [], "normal": []}
    for seed, first in enumerate(tqdm(["expert"] * expert + ["normal"] * normal, disable=None)):
        levels = (first, "normal")
        _, events = play_match(RULES, [player(level) for level in levels], seed)
        decisions = report.build(RULES, list(enumerate(events)), 1)["decisions"]
        for seat, level in enumerate(levels):
            pool[level].append(
                [(each["loss"], each["difficulty"]) for each in decisions if each["seat"] == seat]
            )
    return pool


def flagged(normal: list[Care], expert: list[Care], honest: int, helped: int) -> float:
    rng = Random(1)
    careers = (rng.sample(normal, honest) + rng.sample(expert, helped) for _ in range(PLAYERS))
    return sum(bool(strength.review(career)[1].signs) for career in careers) / PLAYERS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--expert", type=int, default=16, help="matches of Expert against Normal")
    parser.add_argument("--normal", type=int, default=32, help="matches of Normal against Normal")
    parser.add_argument("--keep", type=Path, help="a file to save the pool in, or to take it from")
    options = parser.parse_args()
    kept = options.keep and options.keep.exists()
    pool: Pool = json.loads(options.keep.read_text()) if kept else play(options.expert, options.normal)
    if options.keep and not kept:
        options.keep.write_text(json.dumps(pool))
    normal, expert = (
        [Care.total(Care.of_decision(*each) for each in match) for match in pool[level]]
        for level in ("normal", "expert")
    )
    for name, matches in (("Normal", normal), ("Expert", expert)):
        total = Care.total(matches)
        print(
            f"{name}: {len(matches)} matches, {total.decisions:,} decisions, "
            f"weighted PR {total.weighted_pr:.1f}, mean difficulty {total.difficulty / total.decisions:.4f}, "
            f"{total.hard / total.decisions:.0%} hard"
        )
    verdicts, window = Verdicts(), strength.WINDOW
    for record in (RECORD, 0):
        honest, helped = flagged(normal, expert, record + window, 0), flagged(normal, expert, record, window)
        verdicts.judge(f"Honest, after {record} matches: {honest:.2%} flagged", "under 1%", honest < 0.01)
        verdicts.judge(f"Expert for five, after {record}: {helped:.2%} flagged", "over 90%", helped > 0.9)
    for count in (4, 3, 2):
        print(
            f"Expert for {count} of the five: {flagged(normal, expert, RECORD + window - count, count):.1%}"
        )
    verdicts.exit()


if __name__ == "__main__":
    main()
