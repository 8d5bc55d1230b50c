"""Pairing a mid-event Swiss round of 1,024, against rustworkx matching the whole field at once."""

import random
import time
from dataclasses import replace
from itertools import combinations

import rustworkx

from benchmarks.verdicts import Verdicts
from tournaments.formats.draws import draw
from tournaments.formats.fixtures import Seed
from tournaments.formats.progress import next_round, with_next_round
from tournaments.formats.records import Record, records_of
from tournaments.formats.resolve import resolve
from tournaments.formats.settings import Settings
from tournaments.formats.stage import Result, Stage, Status

FIELDS = ((1024, 5), (1023, 5))  # entrants, rounds played
REPEATS = 5
TARGET = 1 / 3
BYE = -1


def mid_event(entrants: int, played: int) -> Stage:
    rng = random.Random(entrants)
    stage = draw(Settings.from_json({"format": "swiss", "rounds": 10}), range(entrants), seed=1)
    for _ in range(played):
        stage = with_next_round(stage)
        results = {
            key: Result((pairing.players[0], pairing.players[1]), rng.choice(pairing.players))
            for key, pairing in resolve(stage).items()
            if pairing.status is Status.READY
        }
        stage = replace(stage, results={**stage.results, **results})
    return stage


def ours(stage: Stage) -> tuple[float, list[tuple[int, int]]]:
    """All of the way from the results so far to the new round's fixtures."""
    started = time.process_time()
    paired = next_round(stage)
    spent = time.process_time() - started
    assert paired is not None
    entries = stage.entries
    seats = [
        [entries[source.number - 1] if isinstance(source, Seed) else BYE for source in fixture.sources]
        for fixture in paired.fixtures
    ]
    return spent, [(max(pair), min(pair)) for pair in seats]


def whole_field(stage: Stage) -> tuple[float, float, list[tuple[int, int]]]:
    """The time of the matching alone, the time from the same results, and the pairs."""
    started = time.process_time()
    records = records_of(stage, resolve(stage).values())
    players = [*records, BYE] if len(records) % 2 else [*records]
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(players)
    graph.add_edges_from(
        [
            (a, b, weight(records, first, second))
            for (a, first), (b, second) in combinations(enumerate(players), 2)
        ]
    )
    built = time.process_time()
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    ended = time.process_time()
    return ended - built, ended - started, [(players[min(edge)], players[max(edge)]) for edge in found]


def weight(records: dict[int, Record], first: int, second: int) -> int:
    own = records[first]
    if second == BYE:
        return 10**9 - 10**6 * own.byes - own.wins**2
    return 10**9 - 10**6 * (second in own.opponents) - (own.wins - records[second].wins) ** 2


def faults(records: dict[int, Record], pairs: list[tuple[int, int]]) -> tuple[int, int, int]:
    """Rematches, repeat byes, and the sum of squared score gaps, a bye having a score of 0."""
    return (
        sum(second in records[first].opponents for first, second in pairs),
        sum(records[first].byes for first, second in pairs if second == BYE),
        sum((records[a].wins - (0 if b == BYE else records[b].wins)) ** 2 for a, b in pairs),
    )


def main() -> None:
    verdicts = Verdicts()
    for entrants, played in FIELDS:
        stage = mid_event(entrants, played)
        records = records_of(stage, resolve(stage).values())
        runs = [(ours(stage), whole_field(stage)) for _ in range(REPEATS)]
        spent, pairs = min(run for run, _ in runs)
        matching, _, rival_pairs = min(run for _, run in runs)
        whole = min(run[1] for _, run in runs)
        print(f"{entrants:,} players, round {played + 1}")
        for name, seconds, found in (("Crawford", spent, pairs), ("whole field", whole, rival_pairs)):
            rematches, byes, gaps = faults(records, found)
            print(
                f"  {name:12}{seconds * 1000:5.0f} ms, {rematches} rematches, {byes} repeat byes, gaps {gaps}"
            )
        print(f"  ratio, both from the results: {spent / whole:.2f}")
        figure = f"  ratio to rustworkx's matching alone ({matching * 1000:.0f} ms): {spent / matching:.2f}"
        verdicts.judge(figure, f"at most {TARGET:.2f}", spent / matching <= TARGET)
        no_worse = all(
            a <= b for a, b in zip(faults(records, pairs)[:2], faults(records, rival_pairs), strict=False)
        )
        verdicts.judge("  rematches and repeat byes", "no more than the whole field's", no_worse)
    verdicts.exit()


if __name__ == "__main__":
    main()
