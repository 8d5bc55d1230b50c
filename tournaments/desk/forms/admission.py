from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from players.models import Player, User
from players.selectors import find_player
from tournaments.brackets.services.locking import MAX_REASON
from tournaments.clubs.models import Club


class BanForm(forms.Form):
    player = forms.CharField(
        label=_("Username"), max_length=41, help_text=_("It ends the address of their page.")
    )
    until = forms.DateField(
        label=_("Last day"),
        required=False,
        widget=forms.DateInput({"type": "date"}),
        help_text=_("Empty: until you lift it."),
    )
    reason = forms.CharField(label=_("Reason"), max_length=MAX_REASON, required=False)

    def __init__(self, data: QueryDict | None, director: User) -> None:
        super().__init__(data)
        self.fields["club"] = forms.ModelChoiceField(
            Club.objects.directed_by(director).order_by("name"),
            label=_("From the events of"),
            required=not director.is_superuser,
            empty_label=_("The whole site") if director.is_superuser else None,
        )
        self.order_fields(["player", "club"])

    def clean_player(self) -> Player:
        player = find_player(self.cleaned_data["player"].removeprefix("@"))
        if player is None:
            raise ValidationError(_("There is no player with that username."))
        return player
