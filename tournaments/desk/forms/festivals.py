"""A festival's settings, its breaks and its reserved tables."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.models import User
from players.names import NAME_LENGTH
from tournaments.clubs.models import Club
from tournaments.desk.forms.fields import RowId
from tournaments.festivals.models import Break, Festival
from tournaments.festivals.services.setup import SETTINGS
from tournaments.formats.settings import MAX_FIELD


class FestivalForm(forms.Form):
    def __init__(self, data: QueryDict | None, initial: Mapping[str, Any], director: User) -> None:
        super().__init__(data, initial=dict(initial))
        made = forms.fields_for_model(Festival, ("name", "tables", "description", "slug"))
        self.fields.update({name: field for name, field in made.items() if field is not None})
        self.fields["description"].widget.attrs["rows"] = 3
        self.fields["slug"].label, self.fields["slug"].required = _("Address"), False
        self.fields["slug"].help_text = _("The last part of its address. Empty: made from its name.")
        held = getattr(initial.get("club"), "pk", None)
        clubs = Club.objects.filter(Q(pk__in=Club.objects.directed_by(director)) | Q(pk=held))
        if clubs.exists():
            self.fields["club"] = forms.ModelChoiceField(
                clubs, label=_("Club"), required=False, help_text=_("Its directors can run the festival too.")
            )

    def settings(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name in SETTINGS}


class NewFestivalForm(FestivalForm):
    def __init__(self, data: QueryDict | None, director: User) -> None:
        super().__init__(data, {"weekend": True}, director)
        self.fields["weekend"] = forms.BooleanField(
            label=_("Start with the usual events"),
            required=False,
            help_text=_(
                "A main event, a jackpot, doubles and blitz qualifiers. Change or delete any of them."
            ),
        )


class BreakForm(forms.Form):
    kind = forms.ChoiceField(label=gettext_lazy("Kind"), choices=Break.Kind.choices)
    starts_at = forms.DateTimeField(label=gettext_lazy("From"), required=False)
    ends_at = forms.DateTimeField(label=gettext_lazy("Until"), required=False)
    minutes = forms.IntegerField(
        label=gettext_lazy("Minutes"), required=False, min_value=1, max_value=24 * 60
    )


class ReservationForm(forms.Form):
    table = forms.IntegerField(label=gettext_lazy("Table"), min_value=1, max_value=MAX_FIELD)
    player = forms.CharField(label=gettext_lazy("Player"), max_length=NAME_LENGTH, required=False)


class ShareForm(forms.Form):
    """What one event has of the room."""

    row = RowId()
    priority = forms.IntegerField(label=gettext_lazy("Priority"))
    first_table = forms.IntegerField(label=gettext_lazy("First table"), required=False)
    tables = forms.IntegerField(label=gettext_lazy("Tables"), required=False)
