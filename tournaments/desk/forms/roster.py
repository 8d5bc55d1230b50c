from dataclasses import astuple
from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import ValidationError
from django.http import QueryDict

from tournaments.core.refusals import Invalid
from tournaments.rosters import limits
from tournaments.rosters.encodings import ENCODINGS
from tournaments.rosters.reading import Line, Roster, read_roster

_SALT = "brackets.roster"


class RosterForm(forms.Form):
    names = forms.CharField(
        label="Paste names",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 9, "placeholder": "One name on each line, or cells from a spreadsheet"}
        ),
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
        help_text=f"CSV, text or .xlsx, up to {limits.MAX_BYTES // 1_000_000} MB and "
        f"{limits.MAX_PLAYERS:,} players. "
        "Columns: Name (or First name and Last name), and optionally Username and Seed.",
    )
    encoding = forms.ChoiceField(choices={"": "Work it out", **ENCODINGS}.items(), required=False)
    sheet = forms.CharField(max_length=100, required=False, help_text="For a workbook with several lists.")

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors and bool(given["names"].strip()) == bool(given["file"]):
            raise ValidationError("Paste names or choose a file: one of the two.")
        return given

    def roster(self) -> Roster:
        given = self.cleaned_data
        source = given["file"].read(limits.MAX_BYTES + 1) if given["file"] else given["names"]
        return read_roster(source, encoding=given["encoding"], sheet=given["sheet"])


def pack(roster: Roster) -> str:
    """The roster travels with its preview, so the file is sent once and nothing is stored meanwhile."""
    return signing.dumps([list(map(astuple, roster.lines)), roster.notes], salt=_SALT, compress=True)


def unpack(data: QueryDict) -> tuple[Roster, dict[int, str]]:
    """The roster that was previewed, and the organiser's choice for each row."""
    try:
        lines, notes = signing.loads(data.get("roster", ""), salt=_SALT)
    except (signing.BadSignature, UnicodeError):
        raise Invalid("That preview can no longer be used. Send the list again.") from None
    roster = Roster(tuple(Line(*line) for line in lines), tuple(notes))
    choices = {line.row: data.get(f"row-{line.row}", "") for line in roster.lines}
    return roster, {row: choice for row, choice in choices.items() if choice}
