"""Writing down who has paid and who has been paid. Each call states a total, so sending it twice is safe."""

from collections.abc import Collection
from decimal import Decimal

from django.utils.translation import gettext as _

from players.models import User
from tournaments.brackets.models import Entry, Tournament
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.locking import Edit, lock_event
from tournaments.core.refusals import Conflict, Invalid, invalid
from tournaments.formats.purse import Purse
from tournaments.prizes import selectors
from tournaments.prizes.models import Tab


def set_payment(
    actor: User,
    entry: Entry,
    paid: bool,
    side_pools: Collection[str] | None = None,
    amount: Decimal | None = None,
) -> Tab:
    """Left out, `side_pools` stay while the fee is paid and go back with it. `amount` is another fee."""
    with lock_event(entry.tournament_id, actor, Role.OWNER) as edit:
        purse, tab = selectors.purse_of(edit.tournament), _tab(edit, entry)
        before, was = selectors.paid_in(purse, tab), (tab.paid, tab.fee, tab.side_pools)
        if side_pools is not None or not paid:
            tab.side_pools = _known(purse, side_pools or ())
        if amount is not None:
            tab.fee = None if amount == purse.fee_for(tab.entry.number > 1) else amount
        tab.paid = paid
        if was != (tab.paid, tab.fee, tab.side_pools):
            _write_down(edit, tab, before, selectors.paid_in(purse, tab))
        return tab


def mark_all_paid(actor: User, tournament: Tournament) -> int:
    """Every person who has a place. Says how many had not paid."""
    with lock_event(tournament.pk, actor, Role.OWNER) as edit:
        purse = selectors.purse_of(edit.tournament)
        tabs = selectors.tabs_of(edit.tournament).values()
        owing = [
            tab
            for tab in tabs
            if not tab.paid and tab.entry.status == Entry.Status.ENTERED and not tab.entry.player.is_bot
        ]
        for tab in owing:
            tab.paid = True
            _write_down(edit, tab, Decimal(0), selectors.paid_in(purse, tab))
        return len(owing)


def set_handed_over(actor: User, entry: Entry, amount: Decimal | None = None) -> Tab:
    """All that the entry has been given so far. Left out, it is all that they have won."""
    with lock_event(entry.tournament_id, actor, Role.OWNER) as edit:
        payouts, tab = selectors.sheet(edit.tournament).payouts, _tab(edit, entry)
        due = next((each.due for each in payouts if each.entry == entry), None)
        if amount is None and due is None:
            raise Conflict(_("%(entry)s has won no prize.") % {"entry": tab.entry}, "no_prize")
        amount = (due or Decimal(0)) if amount is None else amount
        if amount != tab.handed_over:
            tab.handed_over = amount
            tab.save()
            edit.log("payout", entry=tab.entry, amount=amount)
        return tab


def check_purse(tournament: Tournament) -> None:
    """New settings must leave a place for all the money that has been taken."""
    _check_tabs(tournament, Purse.from_json(tournament.purse) if tournament.purse else None)


def check_settled(tournament: Tournament) -> None:
    """Deleting the event would delete the only word of who is owed a refund."""
    try:
        _check_tabs(tournament, None)
    except Invalid as refusal:
        raise Conflict(str(refusal), "has_payments") from None


def _check_tabs(tournament: Tournament, purse: Purse | None) -> None:
    for tab in Tab.objects.filter(entry__tournament=tournament.pk):
        if not purse and (tab.paid or tab.side_pools or tab.handed_over):
            raise invalid("purse", _("Money has changed hands in this event. Refund it first."))
        for slug in set(tab.side_pools) - {side.slug for side in purse.side_pools} if purse else ():
            detail = _("%(entry)s has paid into the side pool “%(pool)s”. Refund that first.")
            raise invalid("purse.side_pools", detail % {"entry": tab.entry, "pool": slug})


def _tab(edit: Edit, entry: Entry) -> Tab:
    entry = edit.entry(entry)
    return getattr(entry, "tab", None) or Tab(entry=entry)


def _known(purse: Purse, slugs: Collection[str]) -> list[str]:
    known = [side.slug for side in purse.side_pools]
    for slug in set(slugs).difference(known):
        raise invalid("side_pools", _("This event has no side pool “%(pool)s”.") % {"pool": slug})
    return [slug for slug in known if slug in slugs]


def _write_down(edit: Edit, tab: Tab, before: Decimal, now: Decimal) -> None:
    if now < before:
        tab.refunded += before - now
        edit.log("payment.refund", entry=tab.entry, amount=before - now)
    else:
        edit.log("payment", entry=tab.entry, amount=now)
    tab.save()
