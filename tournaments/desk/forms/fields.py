"""Inputs that Django has no friendly form of."""

from datetime import timedelta
from typing import Any

from django import forms

from tournaments.brackets.services.locking import MAX_REASON

UNITS = {unit: timedelta(**{unit: 1}) for unit in ("seconds", "minutes", "hours", "days")}
_UNIT_CHOICES = [(unit, unit) for unit in UNITS]


class RowId(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=2**63 - 1, **options)


class Reason(forms.CharField):
    def __init__(self, required: bool = False) -> None:
        super().__init__(max_length=MAX_REASON, required=required, help_text="Kept in the event's log.")


class PeriodWidget(forms.MultiWidget):
    def __init__(self) -> None:
        amount = forms.NumberInput({"min": 1, "aria-label": "How many"})
        super().__init__([amount, forms.Select({"aria-label": "Unit"}, _UNIT_CHOICES)])

    def decompress(self, value: timedelta | None) -> list[Any]:
        if value is None:
            return [None, "minutes"]
        unit = next((name for name in reversed(UNITS) if not value % UNITS[name]), "seconds")
        return [value // UNITS[unit], unit]


class Period(forms.MultiValueField):
    """A number and its unit, in place of Django's "7 00:00:00"."""

    widget = PeriodWidget

    def __init__(self, **options: Any) -> None:
        parts = [
            forms.IntegerField(min_value=1, max_value=99_999_999, required=False),
            forms.ChoiceField(choices=_UNIT_CHOICES, required=False),
        ]
        super().__init__(parts, require_all_fields=False, required=False, **options)

    def compress(self, data_list: list[Any]) -> timedelta | None:
        amount, unit = data_list or (None, None)
        return amount * UNITS[unit or "minutes"] if amount else None
