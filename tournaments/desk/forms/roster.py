"""A list as it is sent, and as its preview sends it back."""

import base64
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tournaments.core.numbers import grouped
from tournaments.core.refusals import Invalid
from tournaments.rosters import limits
from tournaments.rosters.importing import Choices
from tournaments.rosters.lines import Roster
from tournaments.rosters.matching import KEEP, LEAVE_OUT
from tournaments.rosters.reading import read_roster
from tournaments.rosters.tables.encodings import ENCODINGS

_SALT = "desk.roster"
_WORK_IT_OUT = {"": _("Work it out")}


@dataclass(frozen=True)
class Sent:
    """The list travels with its preview, so a file is chosen once and nothing is stored meanwhile."""

    source: bytes | str
    encoding: str = ""
    sheet: str = ""
    name_column: str = ""

    def read(self, choices: Choices) -> Roster:
        return read_roster(
            self.source,
            encoding=self.encoding,
            sheet=self.sheet,
            name_column=self.name_column,
            choices=choices,
        )

    @property
    def is_file(self) -> bool:
        return isinstance(self.source, bytes)

    def packed(self) -> str:
        data = self.source if isinstance(self.source, bytes) else self.source.encode()
        parts = [base64.b64encode(data).decode(), self.is_file, self.encoding, self.sheet, self.name_column]
        return signing.dumps(parts, salt=_SALT, compress=True)

    @classmethod
    def unpacked(cls, packed: str) -> "Sent":
        try:
            text, is_file, *options = signing.loads(packed, salt=_SALT)
        except (signing.BadSignature, UnicodeError):
            raise Invalid(str(_("That preview can no longer be used. Send the list again."))) from None
        data = base64.b64decode(text)
        return cls(data if is_file else data.decode(), *options)


def _encoding() -> forms.ChoiceField:
    return forms.ChoiceField(label=_("Encoding"), choices=(_WORK_IT_OUT | ENCODINGS).items(), required=False)


class RosterForm(forms.Form):
    names = forms.CharField(
        label=_("Paste names"),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 9, "placeholder": _("One name on each line, or cells from a spreadsheet")}
        ),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )
    encoding = _encoding()
    sheet = forms.CharField(
        label=_("Sheet"), max_length=100, required=False, help_text=_("For a workbook with several lists.")
    )

    def __init__(self, *sent: Any) -> None:
        super().__init__(*sent)
        self.fields["file"].help_text = _(
            "CSV, text or .xlsx, up to %(size)d MB and %(players)s players. "
            "Columns: Name (or First name and Last name), and optionally Username and Seed."
        ) % {"size": limits.MAX_BYTES // 1_000_000, "players": grouped(limits.MAX_PLAYERS)}

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors and bool(given["names"].strip()) == bool(given["file"]):
            raise ValidationError(_("Paste names or choose a file: one of the two."))
        return given

    def sent(self) -> Sent:
        given = self.cleaned_data
        source = given["file"].read(limits.MAX_BYTES + 1) if given["file"] else given["names"]
        return Sent(source, given["encoding"], given["sheet"])


class ReadingForm(forms.Form):
    """How to read the list, as the preview offers it."""

    name_column = forms.ChoiceField(label=_("The names are in"), required=False)
    joined_column = forms.ChoiceField(label=_("Followed by"), required=False)
    encoding = _encoding()

    def __init__(self, sent: Sent, columns: tuple[str, ...]) -> None:
        first, _plus, second = sent.name_column.partition("+")
        super().__init__(initial={"name_column": first, "joined_column": second, "encoding": sent.encoding})
        offered = {str(number): f"{number}: {label}" for number, label in enumerate(columns, 1) if label}
        for name, empty in (("name_column", _WORK_IT_OUT), ("joined_column", {"": _("Nothing more")})):
            if len(offered) > 1:
                self.fields[name].widget.choices = [*empty.items(), *offered.items()]
            else:
                del self.fields[name]
        if not sent.is_file:
            del self.fields["encoding"]


def as_now_asked(sent: Sent, data: QueryDict) -> Sent:
    """The list, to be read as `ReadingForm` came back. The reader refuses what it does not know."""
    columns = filter(None, (data.get(name, "") for name in ("name_column", "joined_column")))
    return replace(sent, encoding=data.get("encoding", ""), name_column="+".join(columns))


def choices_in(data: QueryDict) -> dict[int, str]:
    """By row. `row-N` comes for every player, and `tick-N` only while it is ticked."""
    choices = {}
    for name in data:
        kind, _dash, number = name.partition("-")
        if not (number.isascii() and number.isdigit() and len(number) < 10):
            continue
        if kind == "row":
            choices[int(number)] = data.get(name, "") if f"tick-{number}" in data else LEAVE_OUT
        elif kind == "keep":
            choices[int(number)] = KEEP
    return {row: choice for row, choice in choices.items() if choice}
