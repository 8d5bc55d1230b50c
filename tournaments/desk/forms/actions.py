"""The small forms behind the desk's buttons."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from engine.rules.rules import MAX_LENGTH
from players.names import NAME_LENGTH
from tournaments.brackets.models import Play
from tournaments.desk.forms.fields import Period, Reason, RowId, RowIds
from tournaments.formats.settings import MAX_FIELD

MAX_BOTS_AT_ONCE = 256


class RowForm(forms.Form):
    row = RowId()


class SeenForm(forms.Form):
    """Who was in a pairing when its page was drawn."""

    seen0 = RowId(required=False)
    seen1 = RowId(required=False)


class UndoForm(forms.Form):
    undo = RowIds(required=False)


class TickedForm(forms.Form):
    entry = RowIds(label=gettext_lazy("Player"), required=False)


class ApartForm(forms.Form):
    other = RowId(label=gettext_lazy("Player"))
    rounds = forms.IntegerField(label=gettext_lazy("Rounds"), required=False)


class ReasonForm(forms.Form):
    reason = Reason()


class RulingForm(ReasonForm):
    entry = RowId(label=gettext_lazy("Player"))


class ScoreForm(forms.Form):
    score0 = forms.IntegerField(label=gettext_lazy("Score"), min_value=0, required=False)
    score1 = forms.IntegerField(label=gettext_lazy("Score"), min_value=0, required=False)

    def clean(self) -> dict[str, Any]:
        score = (self.cleaned_data.get("score0"), self.cleaned_data.get("score1"))
        if score.count(None) == 1:
            raise ValidationError(_("Give both players' scores, or neither."))
        return self.cleaned_data | {"score": None if None in score else score}


class QuickResultForm(forms.Form):
    """Two taps: the winner, then the loser's points."""

    row = RowId()
    winner = RowId(label=gettext_lazy("Winner"))
    conceded = forms.IntegerField(label=gettext_lazy("Score"), min_value=0, required=False)


class ResultForm(ScoreForm):
    winner = RowId(label=gettext_lazy("Winner"))


class TableForm(forms.Form):
    table = forms.IntegerField(label=gettext_lazy("Table"), min_value=1, max_value=MAX_FIELD, required=False)


class SwitchForm(ReasonForm):
    play = forms.ChoiceField(label=pgettext_lazy("online or at boards", "Played"), choices=Play.choices)


class AddedTimeForm(RulingForm):
    minutes = forms.IntegerField(label=gettext_lazy("Minutes"), min_value=1, max_value=24 * 60)


class PenaltyForm(RulingForm):
    points = forms.IntegerField(
        label=pgettext_lazy("of a score", "Points"), min_value=1, max_value=MAX_LENGTH
    )


class DeadlineForm(forms.Form):
    within = Period(
        label=gettext_lazy("Time from now"), help_text=gettext_lazy("Leave it empty for no deadline.")
    )
    whole_round = forms.BooleanField(label=gettext_lazy("For the whole round"), required=False, initial=True)


class NameForm(ReasonForm):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=NAME_LENGTH)


class BotsForm(forms.Form):
    level = forms.SlugField(label=gettext_lazy("Level"), max_length=20)
    count = forms.IntegerField(label=gettext_lazy("How many"), min_value=1, max_value=MAX_BOTS_AT_ONCE)


class SeedsForm(forms.Form):
    """An input named `seed-ID` for each entry that was on the page."""

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        for name in filter(re.compile("seed-[0-9]{1,18}").fullmatch, data):
            self.fields[name] = forms.IntegerField(
                label=_("Seed"), min_value=1, max_value=MAX_FIELD, required=False
            )


class RedrawForm(forms.Form):
    seed = forms.SlugField(label=gettext_lazy("Draw seed"), max_length=64, required=False)


class PRsForm(forms.Form):
    pr0 = forms.FloatField(label=gettext_lazy("PR"), required=False, localize=True)
    pr1 = forms.FloatField(label=gettext_lazy("PR"), required=False, localize=True)

    def clean(self) -> dict[str, Any]:
        prs = (self.cleaned_data.get("pr0"), self.cleaned_data.get("pr1"))
        if prs.count(None) == 1:
            raise ValidationError(_("Give both players' PRs, or neither."))
        return {"pr": None if None in prs else prs}
