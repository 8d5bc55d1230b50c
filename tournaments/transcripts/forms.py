import re
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from engine.notation.ids import Situation, has_ids, ids_of, read_id, state_of
from engine.rules.errors import Refused
from engine.rules.variant import Variant
from engine.rules.variants import VARIANTS
from tournaments.core.names import name_in_words
from tournaments.transcripts.selectors import OFF

USUAL_GAME = "backgammon"
NOT_ROLLED = "00"
GAMES = {
    slug: lazy(name_in_words, str)(variant.name) for slug, variant in VARIANTS.items() if has_ids(variant)
}
ROLLS = {f"{high}{low}": f"{high}-{low}" for high in range(1, 7) for low in range(1, high + 1)}


class PositionForm(forms.Form):
    """Gives `situation`, and the `state` of a match that stands at it."""

    id = forms.CharField(
        label=_("Position ID or XGID"),
        widget=forms.Textarea(
            {"rows": 2, "spellcheck": "false", "autocapitalize": "off", "placeholder": "4HPwATDgc/ABMA"}
        ),
    )
    game = forms.ChoiceField(label=_("Game"), choices=GAMES, required=False)
    cube = forms.ChoiceField(label=_("Cube"), choices={"": _("In play"), OFF: _("None")}, required=False)
    gammons = forms.ChoiceField(
        label=_("Gammons"), choices={"": _("Count"), OFF: _("Do not count")}, required=False
    )
    dice = forms.ChoiceField(
        label=_("Dice"), choices={"": _("As in the ID"), NOT_ROLLED: _("Not rolled"), **ROLLS}, required=False
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            variant = VARIANTS[data["game"] or USUAL_GAME]
            try:
                data["situation"] = _with_dice(_read(data["id"], variant), data["dice"])
                data["state"] = state_of(
                    data["situation"], variant, cube=data["cube"] != OFF, gammons=data["gammons"] != OFF
                )
            except Refused as error:
                self.add_error("id", str(error))
        return data

    def following(self) -> "PositionForm":
        """The form for the next question. Chosen dice move into the ID, so that a new ID brings its own."""
        data = self.cleaned_data
        shown = ids_of(data["situation"]).xgid if data["dice"] else data["id"]
        return PositionForm(
            initial={"id": shown, **{name: data[name] for name in ("game", "cube", "gammons")}}
        )


def _read(text: str, variant: Variant) -> Situation:
    """An ID that was typed into an address has had its + signs turned into spaces."""
    bare = re.fullmatch(r"[\w/+ ]{14}(?::[\w/+ ]{12})?", text)
    return read_id(text.replace(" ", "+") if bare else text, variant.checkers)


def _with_dice(situation: Situation, roll: str) -> Situation:
    if not roll:
        return situation
    dice = None if roll == NOT_ROLLED else (int(roll[0]), int(roll[1]))
    setting = replace(situation.setting, dice=dice, doubled=False, deciding=situation.setting.turn)
    return replace(situation, setting=setting)
