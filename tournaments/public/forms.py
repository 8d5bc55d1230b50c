"""What a player fills in after a match at a real board."""

from base64 import b64decode, b64encode
from binascii import Error as NotBase64
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from engine.notation.files import MAX_BYTES
from tournaments.brackets.models import Pairing
from tournaments.brackets.services.results.revisions import Score


def _entry_field(label: StrOrPromise, missing: StrOrPromise, required: bool = True) -> forms.TypedChoiceField:
    errors = {"required": missing, "invalid_choice": _("That player is not in this match.")}
    return forms.TypedChoiceField(
        label=label, coerce=int, widget=forms.RadioSelect, error_messages=errors, required=required
    )


def _offer(field: forms.Field, pairing: Pairing) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = [(entry.pk, entry.label) for entry in pairing.entries]


class ReportForm(forms.Form):
    """Players think of a score as "7-3 to me", so this asks for the points of winner and loser."""

    winner = _entry_field(gettext_lazy("Who won?"), gettext_lazy("Say who won."))
    won = forms.IntegerField(label=gettext_lazy("Winner’s points"), required=False, min_value=0)
    lost = forms.IntegerField(label=gettext_lazy("Loser’s points"), required=False, min_value=0)
    seats = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, pairing: Pairing, length: int | None) -> None:
        self.pairing, self.length = pairing, length
        self.seated = f"{pairing.entry0_id},{pairing.entry1_id}"
        super().__init__(data, initial={"won": length, "seats": self.seated})
        _offer(self.fields["winner"], pairing)

    def clean(self) -> None:
        won, lost = self.cleaned_data.get("won"), self.cleaned_data.get("lost")
        if self.cleaned_data.get("seats") not in ("", self.seated):
            raise forms.ValidationError(
                _("The draw has been corrected since you opened this page. Open it again.")
            )
        if self.errors:
            return
        if lost is None and won not in (None, self.length):
            self.add_error("lost", _("Give the loser’s points too."))
        elif lost is not None and won is None:
            self.add_error("won", _("Give the winner’s points too."))

    @property
    def score(self) -> Score | None:
        """In the order of the seats."""
        won, lost = self.cleaned_data["won"], self.cleaned_data["lost"]
        if lost is None:
            return None
        return (won, lost) if self.cleaned_data["winner"] == self.pairing.entry0_id else (lost, won)


class UploadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("Match file"),
        help_text=gettext_lazy("A .mat, .txt, .sgf, .xg or .bgf file, of at most 3 MB."),
    )


class NamesForm(forms.Form):
    """Carries the file from its preview to its confirmation, so that nothing is stored until then."""

    content = forms.CharField(widget=forms.HiddenInput, max_length=2 * MAX_BYTES)
    left = _entry_field(gettext_lazy("Who is who?"), gettext_lazy("Say which name in the file is whose."))
    winner = _entry_field(
        gettext_lazy("Who won?"), gettext_lazy("Say who won."), required=False
    )  # for a file that breaks off

    def __init__(self, data: Any, pairing: Pairing, content: bytes = b"", left: int | None = None) -> None:
        super().__init__(data, initial={"content": b64encode(content).decode(), "left": left})
        _offer(self.fields["left"], pairing)
        _offer(self.fields["winner"], pairing)

    def clean_content(self) -> bytes:
        try:
            return b64decode(self.cleaned_data["content"].encode(), validate=True)
        except NotBase64 as error:
            raise forms.ValidationError(_("The file did not arrive whole. Choose it again.")) from error
