"""Our PR against GNU Backgammon's, over matches of mixed strength, and what each analysis costs."""

import time
from collections.abc import Callable
from itertools import combinations_with_replacement, cycle, islice
from statistics import correlation, mean

from benchmarks.judging.gnubg import judge
from benchmarks.judging.intervals import fisher, margin_of_mean
from benchmarks.judging.players import player
from benchmarks.verdicts import Verdicts
from engine.bots.evaluators import Evaluator, own_network, strongest
from engine.bots.levels import LEVELS, offered
from engine.bots.review import Decision, review
from engine.bots.table import play_match
from engine.rules.events import Event
from engine.rules.rules import Rules
from engine.rules.variant import Variant
from tournaments.analysis.totals import Totals

RULES = Rules(length=3)
MATCHES = 20
TARGET = 0.9
REVIEWS: dict[str, tuple[Callable[[Variant], Evaluator], int]] = {
    "usual (strongest engine, 1-ply)": (strongest, 1),
    "between bots (strongest engine, 0-ply)": (strongest, 0),
    "without Open Sage (own network, 1-ply)": (own_network, 1),
}


def our_prs(events: list[Event], evaluator_for: Callable[[Variant], Evaluator], depth: int) -> list[float]:
    seats = [Totals(), Totals()]
    for finding in review(RULES, events, evaluator_for, depth):
        if isinstance(finding, Decision):
            seats[finding.seat] += Totals(finding.choice.loss, 1)
    return [seat.pr or 0 for seat in seats]


def main() -> None:
    verdicts = Verdicts()
    pairings = combinations_with_replacement([level for level in LEVELS if offered(level, RULES)], 2)
    logs = [
        play_match(RULES, [player(level) for level in levels], seed)[1]
        for seed, levels in enumerate(islice(cycle(pairings), MATCHES), 100)
    ]
    judged = [judge(RULES, events) for events in logs]
    theirs = [(seat.checker + seat.cube).pr or 0 for verdict in judged for seat in verdict.seats]
    print(f"{MATCHES} 3-point matches, {len(theirs)} PRs")
    print(
        f"GNU Backgammon 2-ply: mean PR {mean(theirs):.1f}, {mean(v.seconds for v in judged):.1f} s a match"
    )
    for name, (evaluator_for, depth) in REVIEWS.items():
        began = time.process_time()
        ours = [pr for events in logs for pr in our_prs(events, evaluator_for, depth)]
        seconds = (time.process_time() - began) / MATCHES
        r = correlation(ours, theirs)
        low, high = fisher(r, len(ours))
        gaps = [a - b for a, b in zip(ours, theirs, strict=True)]
        verdicts.judge(
            f"{name}: correlation {r:.3f}, {low:.3f} to {high:.3f}", f"at least {TARGET}", r >= TARGET
        )
        print(f"  PR differs by {mean(gaps):+.1f} ± {margin_of_mean(gaps):.1f}; {seconds:.1f} s a match")
    verdicts.exit()


if __name__ == "__main__":
    main()
