from collections.abc import Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.models import Player
from tournaments.brackets.models import Pairing, Result
from tournaments.brackets.services.results.corrections import Outcome
from tournaments.desk.forms.actions import ScoreForm
from tournaments.desk.forms.fields import Reason

Kind = Result.Kind


class CorrectionForm(ScoreForm):
    reason = Reason(required=True)
    keep_round = forms.BooleanField(
        label=gettext_lazy("Keep the next round as it is paired"),
        required=False,
        help_text=gettext_lazy(
            "Otherwise a round that nobody has begun is paired again. Played rounds always stand."
        ),
    )
    #: Whether a later stage keeps its draw, where the correction changes who qualified for it.
    reseed = forms.BooleanField(required=False, widget=forms.HiddenInput)
    #: From the preview that the director saw.
    token = forms.CharField(max_length=200, required=False)

    def __init__(self, data: QueryDict | None, pairing: Pairing, players: Sequence[Player] = ()) -> None:
        """`players` are those of one board. An encounter as a whole is never won by a typed result."""
        super().__init__(data)
        names = {
            entry.pk: name for entry, name in zip(pairing.entries, players or pairing.entries, strict=True)
        }
        played = {} if pairing.is_encounter and not players else names
        choices = {
            **{f"{Kind.PLAYED}:{pk}": _("%(entry)s won") % {"entry": name} for pk, name in played.items()},
            **{
                f"{Kind.WALKOVER}:{pk}": _("Walkover for %(entry)s") % {"entry": name}
                for pk, name in names.items()
            },
            f"{Kind.NO_SHOW}:": _("Neither came"),
            f"{Kind.ANNULLED}:": _("No result: play it again"),
        }
        self.fields["outcome"] = forms.ChoiceField(
            label=_("Outcome"), choices=choices.items(), widget=forms.RadioSelect
        )

    def options(self) -> dict[str, bool]:
        return {"keep_round": self.cleaned_data["keep_round"], "keep_draw": not self.cleaned_data["reseed"]}

    def outcome(self) -> Outcome:
        kind, _colon, winner = self.cleaned_data["outcome"].partition(":")
        score = self.cleaned_data["score"] if kind == Kind.PLAYED else None
        return Outcome(Kind(kind), int(winner) if winner else None, score)
