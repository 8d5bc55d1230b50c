"""Seeding a knock-out so that players who came through one group meet as late as possible."""

from collections import defaultdict
from collections.abc import Sequence

from tournaments.formats.knockout import draw_size, seed_order
from tournaments.formats.stage import Entry

_REACH = 16  # how far a seed may move within its tier in one exchange
_EARLIER = 16  # how much worse it is to meet one round sooner


def keep_apart(tiers: Sequence[Sequence[tuple[Entry, int]]]) -> list[Entry]:
    """Each tier is (entry, group), best first. Seeds change only within a tier, and never in the first."""
    seeded = [qualifier for tier in tiers for qualifier in tier]
    lines = {seed - 1: line for line, seed in enumerate(seed_order(draw_size(len(seeded))))}
    rounds = (len(seeded) - 1).bit_length()
    placed: dict[int, list[int]] = defaultdict(list)  # the lines that each group holds in earlier tiers

    def cost(holder: int, seed: int) -> int:
        meetings = ((lines[seed] ^ line).bit_length() for line in placed[seeded[holder][1]])
        return sum(_EARLIER ** (rounds - meeting) - 1 for meeting in meetings)

    start = 0
    for tier in tiers:
        end = start + len(tier)
        improved = True
        while improved:  # each exchange lowers the total cost, so this ends
            improved = False
            for a in (seed for seed in range(start, end) if cost(seed, seed)):
                nearby = range(max(start, a - _REACH), min(end, a + _REACH + 1))
                gain, _, b = min(
                    (cost(a, b) + cost(b, a) - cost(a, a) - cost(b, b), abs(a - b), b) for b in nearby
                )
                if gain < 0:
                    seeded[a], seeded[b] = seeded[b], seeded[a]
                    improved = True
        for seed in range(start, end):
            placed[seeded[seed][1]].append(lines[seed])
        start = end
    return [entry for entry, _ in seeded]
