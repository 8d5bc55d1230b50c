from django import forms
from django.http import QueryDict

from tournaments.brackets.models import Pairing, Result
from tournaments.brackets.services.results.corrections import Outcome
from tournaments.desk.forms.actions import ScoreForm
from tournaments.desk.forms.fields import Reason

Kind = Result.Kind


class CorrectionForm(ScoreForm):
    reason = Reason(required=True)
    keep_round = forms.BooleanField(
        label="Keep the next round as it is paired",
        required=False,
        help_text="Otherwise a round that nobody has begun is paired again. Played rounds always stand.",
    )
    #: From the preview that the director saw.
    token = forms.CharField(max_length=200, required=False)

    def __init__(self, data: QueryDict | None, pairing: Pairing) -> None:
        super().__init__(data)
        choices = {
            **{f"{Kind.PLAYED}:{entry.pk}": f"{entry} won" for entry in pairing.entries},
            **{f"{Kind.WALKOVER}:{entry.pk}": f"Walkover for {entry}" for entry in pairing.entries},
            f"{Kind.NO_SHOW}:": "Neither came",
            f"{Kind.ANNULLED}:": "No result: play it again",
        }
        self.fields["outcome"] = forms.ChoiceField(choices=choices.items(), widget=forms.RadioSelect)

    def outcome(self) -> Outcome:
        kind, _, winner = self.cleaned_data["outcome"].partition(":")
        score = self.cleaned_data["score"] if kind == Kind.PLAYED else None
        return Outcome(Kind(kind), int(winner) if winner else None, score)
