"""Who has paid, the prizes, and handing them over."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.brackets.models import Entry
from tournaments.brackets.services.lifecycle import setup
from tournaments.core.collation import in_order
from tournaments.core.folding import fold
from tournaments.core.forms import showing_refusals
from tournaments.desk.forms.money import PaymentForm, PurseForm
from tournaments.desk.pages.base import Done, EventPage
from tournaments.prizes import selectors, services
from tournaments.prizes.models import Tab
from tournaments.prizes.templatetags.money import money


class PursePage(EventPage):
    template = "money/purse"
    tab = "money"

    def context(self) -> dict[str, Any]:
        return {"form": PurseForm(None, self.event.purse)}

    def do_save(self) -> Done:
        form = PurseForm(self.request.POST, self.event.purse)
        if form.is_valid():
            with showing_refusals(form):
                setup.update(self.user, self.event, {"purse": form.purse()})
                return self.go("event_money", _("The fees and prizes are saved."))
        return self.show(form=form)

    def do_remove(self) -> Done:
        setup.update(self.user, self.event, {"purse": None})
        return _("This event now has no fees or prizes.")


class MoneyBase(EventPage):
    tab = "money"

    def get(self, request: HttpRequest, **ids: int) -> HttpResponse:
        return super().get(request) if self.event.purse else redirect("admin:event_purse", self.event.pk)

    def entry(self) -> Entry:
        return get_object_or_404(self.event.entries, pk=self.read(PaymentForm)["row"])


class PaymentsPage(MoneyBase):
    template = "money/payments"

    def context(self) -> dict[str, Any]:
        sheet, words = selectors.sheet(self.event), fold(self.search).split()
        tabs = [tab for tab in sheet.tabs.values() if not tab.entry.player.is_bot]
        found = sorted(
            (tab for tab in tabs if all(word in tab.entry.player.folded for word in words)), key=_by_name
        )
        return {
            "sheet": sheet,
            "paid": sum(tab.paid for tab in tabs),
            "owing": sum(not tab.paid and tab.entry.status == Entry.Status.ENTERED for tab in tabs),
            "rows": self.slice_of([(tab, selectors.fee_of(sheet.purse, tab)) for tab in found]),
        }

    def do_pay(self) -> Done:
        return self._said(services.set_payment(self.user, self.entry(), paid=True))

    def do_change(self) -> Done:
        sent, amount = self.request.POST, self.read(PaymentForm)["amount"]
        return self._said(
            services.set_payment(self.user, self.entry(), "paid" in sent, sent.getlist("side_pools"), amount)
        )

    def do_refund(self) -> Done:
        tab = services.set_payment(self.user, self.entry(), paid=False)
        return _("%(entry)s has had everything back.") % {"entry": tab.entry}

    def do_all(self) -> Done:
        count = services.mark_all_paid(self.user, self.event)
        return ngettext("%(count)s more entry has paid.", "%(count)s more entries have paid.", count) % {
            "count": count
        }

    def _said(self, tab: Tab) -> str:
        purse = selectors.purse_of(self.event)
        amount = money(selectors.paid_in(purse, tab), purse.currency)
        return _("%(entry)s has paid %(amount)s in all.") % {"entry": tab.entry, "amount": amount}


class PayoutsPage(MoneyBase):
    template = "money/payouts"

    def context(self) -> dict[str, Any]:
        sheet = selectors.sheet(self.event)
        payouts = sheet.payouts
        totals = [sum(getattr(each, name) for each in payouts) for name in ("due", "handed_over")]
        return {"sheet": sheet, "payouts": payouts, "totals": totals}

    def do_hand_over(self) -> Done:
        tab = services.set_handed_over(self.user, self.entry(), self.read(PaymentForm)["amount"])
        amount = money(tab.handed_over, selectors.purse_of(self.event).currency)
        return _("%(entry)s has been handed %(amount)s in all.") % {"entry": tab.entry, "amount": amount}


def _by_name(tab: Tab) -> tuple[str, int]:
    return in_order(tab.entry.player.name), tab.entry.pk
