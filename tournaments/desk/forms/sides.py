"""A pair's or a team's members, a line-up, and a board."""

from django import forms
from django.utils.translation import gettext_lazy

from players.names import NAME_LENGTH
from tournaments.formats.line_ups import MAX_BOARDS, MAX_SQUAD
from tournaments.formats.qualifiers import LATEST_BOUGHT_ROUND


class SideForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=NAME_LENGTH, required=False)
    members = forms.CharField(label=gettext_lazy("Members"), max_length=MAX_SQUAD * (NAME_LENGTH + 2))

    def clean_members(self) -> list[str]:
        return [line.strip() for line in self.cleaned_data["members"].splitlines() if line.strip()][
            : MAX_SQUAD + 1
        ]


class BoardForm(forms.Form):
    board = forms.IntegerField(label=gettext_lazy("Board"), min_value=1, max_value=MAX_BOARDS + 1)


class SeatForm(forms.Form):
    bought_round = forms.IntegerField(label=gettext_lazy("Round"), min_value=1, max_value=LATEST_BOUGHT_ROUND)
