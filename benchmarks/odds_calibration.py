"""Whether those who are given a chance of 30% win 30% of the time.

`python -m benchmarks.odds_calibration [--events N]`. Each event is played by the formats' own code, with
winners drawn by the rating formula, and its odds are taken once, at a point chosen by lot.
"""

import argparse
import math
from bisect import bisect
from collections import defaultdict
from random import Random

from benchmarks.judging.events import any_event
from benchmarks.verdicts import Verdicts
from tournaments.formats.chain import overall
from tournaments.formats.odds.choosing import odds
from tournaments.formats.odds.goals import TITLE, Aims, Form
from tournaments.formats.playing_on import next_matches
from tournaments.formats.ratings import win_chance

EDGES = (0, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1)
MOST_ERRORS = 3


def one_event(number: int) -> list[tuple[float, float]]:
    """Each entry's chance, and its share of the title."""
    rng = Random(number)
    course, ready = next_matches(any_event(number, rng)[1])
    form = Form({entry: rng.gauss(1550, 180) for entry in course.stages[0].entries})
    moments = []
    while ready:
        moments.append(course)
        winners = []
        for pairing in ready[: rng.randint(1 + len(ready) // 2, len(ready))]:
            first, second = pairing.players
            chance = win_chance(form.ratings[first], form.ratings[second], course.length(0, pairing.fixture))
            winners.append((pairing, first if rng.random() < chance else second))
        course, ready = next_matches(course.won_by(winners))
    titles = odds(rng.choice(moments), form, Aims(), number).chances[TITLE]
    assert math.isclose(sum(titles.values()), 1)
    champions = [row.entry for row in overall(course.stages) if row.rank == 1]
    return [(titles.get(entry, 0), (entry in champions) / len(champions)) for entry in form.ratings]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1000)
    bands = defaultdict(list)
    for number in range(parser.parse_args().events):
        for chance, won in one_event(number):
            if chance or won:
                bands[min(bisect(EDGES, chance), len(EDGES) - 1)].append((chance, won))
    verdicts = Verdicts()
    for band, rows in sorted(bands.items()):
        given, won = (sum(each) / len(rows) for each in zip(*rows, strict=True))
        errors = (won - given) * len(rows) / math.sqrt(sum(chance * (1 - chance) for chance, _ in rows))
        figure = f"{EDGES[band - 1]:.0%} to {EDGES[band]:.0%}: {len(rows):,} given {given:.1%}, won {won:.1%}"
        verdicts.judge(
            f"{figure}, {errors:+.1f} standard errors", f"within {MOST_ERRORS}", abs(errors) < MOST_ERRORS
        )
    verdicts.exit()


if __name__ == "__main__":
    main()
