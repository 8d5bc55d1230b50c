"""Inputs that Django has no friendly form of."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.brackets.services.locking import MAX_REASON

UNITS = {unit: timedelta(**{unit: 1}) for unit in ("seconds", "minutes", "hours", "days")}
_UNIT_CHOICES = [
    ("seconds", gettext_lazy("seconds")),
    ("minutes", gettext_lazy("minutes")),
    ("hours", gettext_lazy("hours")),
    ("days", gettext_lazy("days")),
]


class RowId(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=2**63 - 1, **options)


class RowIds(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        return list(dict.fromkeys(RowId().clean(each) for each in value or ()))


class Reason(forms.CharField):
    def __init__(self, required: bool = False) -> None:
        super().__init__(
            max_length=MAX_REASON,
            required=required,
            label=gettext_lazy("Reason"),
            help_text=gettext_lazy("Kept in the event's log."),
        )


class PeriodWidget(forms.MultiWidget):
    def __init__(self) -> None:
        amount = forms.NumberInput({"min": 1, "aria-label": gettext_lazy("How many")})
        super().__init__([amount, forms.Select({"aria-label": gettext_lazy("Unit")}, _UNIT_CHOICES)])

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


class Numbers(forms.CharField):
    """With spaces between. A comma may follow one, but between digits it is not a separator."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, max_length=2000, **options)

    def prepare_value(self, value: Any) -> Any:
        is_list = isinstance(value, list | tuple)
        return " ".join(number_format(f"{each:.15g}") for each in value) if is_list else value

    def clean(self, value: Any) -> list[float]:
        number = forms.FloatField(
            min_value=0,
            localize=True,
            error_messages={"invalid": _("Give numbers with spaces between them.")},
        )
        return [number.clean(word.rstrip(",;")) for word in super().clean(value).split()]
