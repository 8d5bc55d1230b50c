"""A club, its members and its history."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from engine.rules.rules import MAX_LENGTH
from players.names import NAME_LENGTH
from tournaments.clubs.models import Club, Member
from tournaments.desk.forms.fields import RowId, RowIds
from tournaments.rosters.history.dates import ORDERS
from tournaments.rosters.history.problems import BOUNDS
from tournaments.rosters.tables.encodings import ENCODINGS

_WORK_IT_OUT = {"": _("Work it out")}


class ClubForm(forms.Form):
    def __init__(self, *sent: Any, **options: Any) -> None:
        super().__init__(*sent, **options)
        self.fields.update(_fields_of(Club, ("name", "description")))
        self.fields["description"].widget.attrs["rows"] = 4


class MemberForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)

    def __init__(self, data: Any, member: Member, can_rename: bool) -> None:
        initial = {name: getattr(member, name) for name in Member.DETAILS}
        super().__init__(data, initial=initial | {"name": member.player.name})
        self.fields.update(_fields_of(Member, Member.DETAILS))
        self.fields["phone"].widget = forms.TextInput({"type": "tel", "maxlength": 40})
        if not can_rename:
            del self.fields["name"]


class PeopleForm(forms.Form):
    player = RowIds(label=_("Player"), required=False)


class PairForm(forms.Form):
    row = RowId()
    other = RowId()


class HistoryOptionsForm(forms.Form):
    """Arguments of `read_history`."""

    dates_are = forms.ChoiceField(
        label=_("Order of dates"), choices=(_WORK_IT_OUT | ORDERS).items(), required=False
    )
    length = forms.IntegerField(
        label=_("Match length"),
        min_value=1,
        max_value=MAX_LENGTH,
        required=False,
        help_text=_("For rows that give none."),
    )
    encoding = forms.ChoiceField(
        label=_("Encoding"), choices=(_WORK_IT_OUT | ENCODINGS).items(), required=False
    )
    sheet = forms.CharField(
        label=_("Sheet"), max_length=100, required=False, help_text=_("For a workbook with several.")
    )


class HistoryForm(forms.Form):
    text = forms.CharField(
        label=_("Paste results"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "placeholder": "Date, Winner, Loser, Length"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.md,.xlsx"}),
        help_text=_("CSV, .xlsx or a Markdown table, with a header. Score and Event are optional columns."),
    )

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors and bool(given["text"].strip()) == bool(given["file"]):
            raise ValidationError(_("Paste results or choose a file: one of the two."))
        return given

    def source(self) -> bytes | str:
        given = self.cleaned_data
        return bytes(given["file"].read(BOUNDS.size + 1)) if given["file"] else str(given["text"])


def _fields_of(model: type[Club | Member], names: tuple[str, ...]) -> dict[str, forms.Field]:
    return {name: field for name, field in forms.fields_for_model(model, names).items() if field is not None}
