"""An event's money as it stands. Prizes are worked out from the places, so they follow every correction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors import qualifiers
from tournaments.brackets.selectors.roles import Role, role
from tournaments.brackets.selectors.stages import public_stages
from tournaments.brackets.selectors.standings import mean_pr
from tournaments.core.refusals import Conflict, Forbidden
from tournaments.formats import prizes
from tournaments.formats.chain import overall
from tournaments.formats.places import places
from tournaments.formats.prizes import Award, Pool
from tournaments.formats.purse import Purse
from tournaments.prizes.models import Tab

ZERO = Decimal(0)


class Winning(NamedTuple):
    pool: str
    award: Award
    entry: Entry | None  # None: still to be won


class Payout(NamedTuple):
    entry: Entry
    due: Decimal
    handed_over: Decimal

    @property
    def owed(self) -> Decimal:
        """Below zero where a correction has left them overpaid."""
        return self.due - self.handed_over

    @property
    def overpaid(self) -> Decimal:
        return max(ZERO, -self.owed)


@dataclass(frozen=True, slots=True)
class Sheet:
    purse: Purse
    entries: Mapping[int, Entry]
    tabs: Mapping[int, Tab]
    fees: Decimal
    pools: Sequence[Pool]  # the main one first

    def winnings(self, pool: Pool) -> list[Winning]:
        return [Winning(pool.slug, award, self.entries.get(award.entry or 0)) for award in pool.awards]

    @property
    def by_pool(self) -> list[tuple[Pool, list[Winning]]]:
        return [(pool, self.winnings(pool)) for pool in self.pools]

    @property
    def payouts(self) -> list[Payout]:
        """The largest first, with anyone who was paid for a prize that is no longer theirs."""
        due = dict.fromkeys((pk for pk, tab in self.tabs.items() if tab.handed_over), ZERO)
        for award in (award for pool in self.pools for award in pool.awards):
            if award.entry is not None and award.amount:
                due[award.entry] = due.get(award.entry, ZERO) + award.amount
        found = (Payout(self.entries[pk], amount, self.tabs[pk].handed_over) for pk, amount in due.items())
        return sorted(found, key=lambda payout: (-payout.due, payout.entry.pk))

    @property
    def kept(self) -> Decimal:
        """The part of the fees that is not returned as prizes."""
        return self.fees + self.purse.added - self.pools[0].total

    @property
    def refunded(self) -> Decimal:
        return sum((tab.refunded for tab in self.tabs.values()), ZERO)


def purse_of(tournament: Tournament) -> Purse:
    if tournament.purse is None:
        raise Conflict(_("This event has no fees or prizes. Set them first."), "no_purse")
    return Purse.from_json(tournament.purse)


def check_shown_to(user: User | AnonymousUser, tournament: Tournament) -> None:
    if not (tournament.purse and tournament.purse["public"]) and role(user, tournament) is not Role.OWNER:
        raise Forbidden(_("This event does not publish its prizes."), "not_public")


def fee_of(purse: Purse, tab: Tab) -> Decimal:
    """What the entry costs, paid or not."""
    return purse.fee_for(tab.entry.number > 1) if tab.fee is None else tab.fee


def paid_in(purse: Purse, tab: Tab) -> Decimal:
    stakes = sum((side.fee for side in purse.side_pools if side.slug in tab.side_pools), ZERO)
    return stakes + (fee_of(purse, tab) if tab.paid else ZERO)


def tabs_of(tournament: Tournament) -> dict[int, Tab]:
    """One for every entry, by its id. It is unsaved if no money has changed hands."""
    entries = tournament.entries.select_related("player", "tab")
    return {entry.pk: getattr(entry, "tab", None) or Tab(entry=entry) for entry in entries}


def sheet(tournament: Tournament) -> Sheet:
    purse, is_over = purse_of(tournament), tournament.status == Tournament.Status.FINISHED
    stages, figures = [facts for _row, facts in public_stages(tournament)], mean_pr(tournament)
    tabs = tabs_of(tournament)  # after the stages, so that every seat has its entry
    entries = {pk: tab.entry for pk, tab in tabs.items()}
    fees = sum((fee_of(purse, tab) for tab in tabs.values() if tab.paid), ZERO)
    placings = places(stages, figures)
    winners = qualifiers.winners(tournament) if purse.qualifier_prize else []
    qualified = [entry.pk for entry in winners if entry.status != Entry.Status.DISQUALIFIED]
    pools = [prizes.main_pool(purse, fees, placings, is_over, qualified)]
    rows = (
        [row for row in overall(stages, figures) if not row.disqualified]
        if is_over and purse.side_pools
        else []
    )
    table = [[row.entry for row in level] for _rank, level in groupby(rows, lambda row: row.rank)]
    for side in purse.side_pools:
        staked = [tab.entry.player_id for tab in tabs.values() if side.slug in tab.side_pools]
        players = set(staked)
        joined = {pk: entry.player_id for pk, entry in entries.items() if entry.player_id in players}
        order = prizes.side_order(purse, placings, table, joined) if is_over else None
        pools.append(prizes.side_pool(purse, side, len(staked), order))
    return Sheet(purse, entries, tabs, fees, pools)
