"""A purse, as the service takes it, to and from plain inputs."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tournaments.desk.forms.fields import Numbers, RowId
from tournaments.formats.purse import MAX_SIDE_POOLS, Purse
from tournaments.prizes.templatetags.money import FLIGHT_NAMES

_AMOUNTS = ("fee", "re_entry_fee", "added", "round_to", "qualifier_prize")


def _money(label: StrOrPromise, help_text: StrOrPromise = "") -> forms.DecimalField:
    return forms.DecimalField(
        label=label,
        help_text=help_text,
        min_value=0,
        max_digits=11,
        decimal_places=2,
        required=False,
        localize=True,
        widget=forms.TextInput({"inputmode": "decimal"}),
    )


class PaymentForm(forms.Form):
    row = RowId()
    amount = _money(_("Amount"))


class PurseForm(forms.Form):
    fee = _money(_("Entry fee"))
    currency = forms.CharField(label=_("Currency"), max_length=3, required=False, help_text=_("Such as EUR."))
    returned = forms.FloatField(
        label=_("Percentage returned as prizes"), min_value=0, max_value=100, localize=True
    )
    added = _money(_("Money added"))
    round_to = _money(_("Round prizes down to"), _("What is left goes to the first prize."))
    re_entry_fee = _money(_("Re-entry fee"), _("Empty: the entry fee."))
    qualifier_prize = _money(_("Prize for each qualifier's winner"))
    public = forms.BooleanField(
        label=_("Show the prizes to everyone"), required=False, help_text=_("Who has paid is never shown.")
    )

    def __init__(self, data: QueryDict | None, stored: Mapping[str, Any] | None) -> None:
        purse = Purse.from_json(stored or {})
        initial = {name: getattr(purse, name) or None for name in self.base_fields} | {
            "returned": purse.returned,
            "re_entry_fee": purse.re_entry_fee,
        }
        for flight in FLIGHT_NAMES:
            shares = {prize.place: prize.shares for prize in purse.prizes if prize.flight is flight}
            initial[flight] = [shares.get(place, 0) for place in range(1, max(shares, default=0) + 1)]
        for row, side in enumerate(purse.side_pools):
            initial |= {f"side-{row}-{name}": value for name, value in side._asdict().items()}
        super().__init__(data, initial=initial)
        self.fields |= {flight.value: Numbers(label=name) for flight, name in FLIGHT_NAMES.items()}
        self.side_rows = range(min(MAX_SIDE_POOLS, len(purse.side_pools) + 1))
        for row in self.side_rows:
            self.fields[f"side-{row}-slug"] = forms.CharField(label=_("Name"), max_length=40, required=False)
            self.fields[f"side-{row}-fee"] = _money(_("Stake"))
            self.fields[f"side-{row}-shares"] = Numbers(label=_("Shares"))

    def terms(self) -> list[forms.BoundField]:
        return [self[name] for name in self.base_fields]

    def flights(self) -> list[forms.BoundField]:
        return [self[flight] for flight in FLIGHT_NAMES]

    def sides(self) -> list[list[forms.BoundField]]:
        return [[self[f"side-{row}-{name}"] for name in ("slug", "fee", "shares")] for row in self.side_rows]

    def clean(self) -> None:
        for name, stake, _shares in self.sides():
            if bool(name.data) != bool(stake.data):
                self.add_error(name.name, _("A side pool needs both a name and a stake."))

    def purse(self) -> dict[str, Any]:
        given = self.cleaned_data
        return {
            **{name: given[name] for name in self.base_fields},
            **{name: f"{given[name]:f}" for name in _AMOUNTS if given[name] is not None},
            "currency": given["currency"].upper(),
            "prizes": [
                {"flight": flight, "place": place, "shares": shares}
                for flight in FLIGHT_NAMES
                for place, shares in enumerate(given[flight], start=1)
                if shares
            ],
            "side_pools": [
                {
                    "slug": "-".join(given[name.name].split()),
                    "fee": f"{given[stake.name]:f}",
                    "shares": given[shares.name],
                }
                for name, stake, shares in self.sides()
                if given[name.name]
            ],
        }
