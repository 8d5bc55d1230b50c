"""Sharing out a pool. What is awarded, what is still to be won and what is left over add up to it exactly."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from tournaments.formats.fixtures import Section
from tournaments.formats.places import Placing
from tournaments.formats.purse import MAIN_POOL, Prize, Purse, SidePool, exactly, round_down
from tournaments.formats.stage import Entry

_Holders = Mapping[tuple[Section, int], tuple[int, tuple[Entry, ...]]]


class Award(NamedTuple):
    entry: Entry | None  # None: still to be won
    amount: Decimal
    flight: Section | None  # None for the winner of a qualifier
    place: int
    shared: bool = False


@dataclass(frozen=True, slots=True)
class Pool:
    slug: str
    total: Decimal
    awards: Sequence[Award]

    @property
    def to_be_won(self) -> Decimal:
        return sum((award.amount for award in self.awards if award.entry is None), Decimal(0))

    @property
    def left_over(self) -> Decimal:
        return self.total - sum(award.amount for award in self.awards)


def main_pool(
    purse: Purse, fees: Decimal, places: Iterable[Placing], is_over: bool, qualified: Sequence[Entry] = ()
) -> Pool:
    """A flight pays once it is played out. At the end, a prize that nobody holds is shared among the rest."""
    total = purse.pool(fees)
    each = min(purse.qualifier_prize, round_down(Fraction(total) / max(1, len(qualified)), purse.round_to))
    fixed = [Award(entry, each, None, 1) for entry in qualified if each]
    holders = _holders(placing for placing in places if placing.settled or is_over)
    prizes = [prize for prize in purse.prizes if prize[:2] in holders or not is_over]
    return Pool(MAIN_POOL, total, _share(total - each * len(fixed), prizes, holders, purse.round_to) + fixed)


def side_pool(purse: Purse, side: SidePool, stakes: int, order: Sequence[Collection[Entry]] | None) -> Pool:
    """`order` has those who joined, best first and equals together. It is None until the event is over."""
    placings: list[Placing] = []
    for level in order or ():
        place = len(placings) + 1
        placings += [Placing(Section.MAIN, place, len(level) > 1, entry, True) for entry in level]
    shares = side.shares if order is None else side.shares[: len(placings)]
    prizes = [Prize(Section.MAIN, place, each) for place, each in enumerate(shares, start=1)]
    total = side.fee * stakes
    return Pool(side.slug, total, _share(total, prizes, _holders(placings), purse.round_to))


def side_order(
    purse: Purse, places: Iterable[Placing], table: Iterable[Collection[Entry]], joined: Mapping[Entry, int]
) -> list[list[Entry]]:
    """By the list of prizes, then by `table`. `joined` gives an entry's player, whose best entry counts."""
    holders = _holders(places)
    levels = [*(holders[prize[:2]][1] for prize in purse.prizes if prize[:2] in holders), *table]
    order: list[list[Entry]] = []
    seen: set[int] = set()
    for level in levels:
        fresh = {joined[entry]: entry for entry in level if entry in joined and joined[entry] not in seen}
        seen.update(fresh)
        order += [list(fresh.values())] if fresh else []
    return order


def _holders(places: Iterable[Placing]) -> _Holders:
    """For each place of each flight, the place that its holders are said to have, and who they are."""
    level = defaultdict(list)
    for placing in places:
        level[placing.flight, placing.place].append(placing.entry)
    groups = {(flight, place): (place, tuple(entries)) for (flight, place), entries in level.items()}
    return {
        (flight, place + step): group
        for (flight, place), group in groups.items()
        for step in range(len(group[1]))
    }


def _share(total: Decimal, prizes: Sequence[Prize], holders: _Holders, step: Decimal) -> list[Award]:
    all_shares = sum(exactly(prize.shares) for prize in prizes)
    won: defaultdict[tuple[Section, int], Fraction] = defaultdict(Fraction)
    for flight, place, shares in prizes:
        shown_place = holders[flight, place][0] if (flight, place) in holders else place
        won[flight, shown_place] += Fraction(total) * exactly(shares) / all_shares
    awards: list[Award] = []
    for (flight, place), money in won.items():
        entries: Sequence[Entry | None] = holders[flight, place][1] if (flight, place) in holders else [None]
        each = round_down(money / len(entries), step)
        awards += [Award(entry, each, flight, place, len(entries) > 1) for entry in entries]
    first = next((award for award in awards if (award.flight, award.place) == (Section.MAIN, 1)), None)
    if first is not None and not first.shared:
        rest = total - sum(award.amount for award in awards)
        awards[awards.index(first)] = first._replace(amount=first.amount + rest)
    return awards
