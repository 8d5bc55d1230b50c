"""Pairing a mid-event Swiss round of 1,024, against rustworkx matching the whole field at once."""

import random
import time
from dataclasses import replace
from itertools import combinations

import rustworkx

from tournaments.formats.draws import draw
from tournaments.formats.fixtures import Seed
from tournaments.formats.progress import next_round, with_next_round
from tournaments.formats.records import Record, records_of
from tournaments.formats.resolve import resolve
from tournaments.formats.settings import Settings
from tournaments.formats.stage import Result, Stage, Status
from tournaments.formats.swiss import pair_round

FIELDS = ((1024, 5), (1023, 5))  # entrants, rounds played
REPEATS = 3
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


def from_results(stage: Stage) -> float:
    """The whole of `next_round`, which first derives every player's record from the stored results."""
    started = time.process_time()
    next_round(stage)
    return time.process_time() - started


def ours(stage: Stage, records: dict[int, Record]) -> tuple[float, list[tuple[int, int]]]:
    """From the same records as the whole field, and including our graphs and the finished fixtures."""
    started = time.process_time()
    paired = pair_round(stage, records)
    spent = time.process_time() - started
    seats = [
        [stage.entries[source.number - 1] if isinstance(source, Seed) else BYE for source in fixture.sources]
        for fixture in paired.fixtures
    ]
    return spent, [(max(pair), min(pair)) for pair in seats]


def whole_field(records: dict[int, Record]) -> tuple[float, list[tuple[int, int]]]:
    """Only the matching is timed, not the building of its graph."""
    players = [*records, BYE] if len(records) % 2 else [*records]
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(players)
    for (a, first), (b, second) in combinations(enumerate(players), 2):
        repeats, byes, gap = faults(records, [(first, second)])
        graph.add_edge(a, b, 10**9 - 10**6 * (repeats + byes) - gap)
    started = time.process_time()
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return time.process_time() - started, [(players[min(edge)], players[max(edge)]) for edge in found]


def faults(records: dict[int, Record], pairs: list[tuple[int, int]]) -> tuple[int, int, int]:
    """Rematches, repeat byes, and the sum of squared score gaps, a bye having a score of 0."""
    return (
        sum(second in records[first].opponents for first, second in pairs),
        sum(records[first].byes for first, second in pairs if second == BYE),
        sum((records[a].wins - (0 if b == BYE else records[b].wins)) ** 2 for a, b in pairs),
    )


def main() -> None:
    for entrants, played in FIELDS:
        stage = mid_event(entrants, played)
        records = records_of(stage, resolve(stage).values())
        runs = {
            "Crawford": min(ours(stage, records) for _ in range(REPEATS)),
            "whole field": min(whole_field(records) for _ in range(REPEATS)),
        }
        print(f"{entrants:,} players, round {played + 1}")
        for name, (spent, pairs) in runs.items():
            rematches, byes, gaps = faults(records, pairs)
            print(
                f"  {name:12}{spent * 1000:6.0f} ms, {rematches} rematches, {byes} repeat byes, gaps {gaps}"
            )
        print(f"  ratio {runs['Crawford'][0] / runs['whole field'][0]:.2f} (target: at most {TARGET:.2f})")
        whole = min(from_results(stage) for _ in range(REPEATS))
        print(
            f"  with deriving the records: {whole * 1000:.0f} ms, ratio {whole / runs['whole field'][0]:.2f}"
        )


if __name__ == "__main__":
    main()
