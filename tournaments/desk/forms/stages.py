"""A stage's description, as the services take it, to and from plain inputs."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from engine.rules.rules import MAX_LENGTH
from tournaments.brackets.selectors.specs import MAX_ROUND_RULES
from tournaments.core.names import name_in_words
from tournaments.formats.fixtures import Section
from tournaments.formats.settings import OPTIONS, QUALIFIER_SIZES, Format, Seeding, Settings, TieBreak

Presets = list[tuple[str, str]]

_USUAL, _NONE = "", "none"
_TIE_BREAKS = [(each.value, lazy(name_in_words, str)(each.label)) for each in TieBreak]
_TIE_BREAK_FIELDS = [f"tie_break_{place}" for place in range(1, len(TieBreak) + 1)]
_CLOSING_ROUNDS = [
    gettext_lazy("Final or last round"),
    gettext_lazy("Semi-final or last but one"),
    gettext_lazy("Quarter-final or last but two"),
]
_SECTIONS = {
    "": gettext_lazy("Main draw"),
    Section.CONSOLATION.value: gettext_lazy("Consolation"),
    Section.LAST_CHANCE.value: gettext_lazy("Last chance"),
    Section.THIRD_PLACE.value: gettext_lazy("Third place"),
    Section.LOWER.value: gettext_lazy("Lower bracket"),
    Section.FINAL.value: gettext_lazy("Grand final"),
    Section.MAIN.value: gettext_lazy("Main draw, without a grand final"),
}
_SEEDINGS = {
    Seeding.RANDOM.value: gettext_lazy("At random"),
    Seeding.RATING.value: gettext_lazy("By rating"),
    Seeding.MANUAL.value: gettext_lazy("By hand"),
}
_SCORING = {
    "win": gettext_lazy("A win"),
    "loss": gettext_lazy("A loss"),
    "lower_pr": gettext_lazy("The lower PR"),
    "walkover": gettext_lazy("A walkover or bye"),
}


def _rounds() -> dict[str, StrOrPromise]:
    earlier = [_("%(back)s rounds before the final") % {"back": back} for back in range(3, 7)]
    backwards: list[StrOrPromise] = [*_CLOSING_ROUNDS, *earlier]
    return {
        **{f"from_final:{back}": name for back, name in enumerate(backwards)},
        **{f"round:{number}": _("Round %(number)s") % {"number": number} for number in range(1, 17)},
    }


def _switch(label: StrOrPromise, help_text: StrOrPromise = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def _number(label: StrOrPromise, help_text: StrOrPromise = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=help_text, required=False, min_value=1)


def _length() -> forms.IntegerField:
    widget = forms.NumberInput({"placeholder": gettext_lazy("The same")})
    return forms.IntegerField(
        label=gettext_lazy("Match length"), required=False, min_value=1, max_value=MAX_LENGTH, widget=widget
    )


class ScoringWidget(forms.MultiWidget):
    template_name = "desk/labelled_parts.html"

    def __init__(self) -> None:
        super().__init__(
            {
                name: forms.NumberInput({"min": 0, "step": "any", "title": label})
                for name, label in _SCORING.items()
            }
        )

    def decompress(self, value: Mapping[str, float] | None) -> list[Any]:
        return [value[name] if value and name in value else None for name in _SCORING]


class ScoringField(forms.MultiValueField):
    widget = ScoringWidget

    def __init__(self, **options: Any) -> None:
        parts = [forms.FloatField(min_value=0, required=False) for _name in _SCORING]
        super().__init__(parts, require_all_fields=False, required=False, **options)

    def compress(self, data_list: list[Any]) -> dict[str, float] | None:
        given = zip(_SCORING, data_list, strict=False)
        return {
            name: int(value) if value.is_integer() else value for name, value in given if value is not None
        } or None


class RoundForm(forms.Form):
    """Another length or preset for some rounds. A row that sets neither is ignored."""

    def __init__(
        self, data: QueryDict | None, prefix: str, rule: Mapping[str, Any], presets: Presets
    ) -> None:
        which = next(
            (f"{key}:{rule[key]}" for key in ("from_final", "round") if rule.get(key) is not None), ""
        )
        super().__init__(data, prefix=prefix, initial={**rule, "which": which})
        rounds = {"": _("Every round"), **_rounds()}
        rounds.setdefault(
            which, which.replace("_", " ").replace(":", " ").capitalize()
        )  # set through the API
        self.fields.update(
            section=forms.ChoiceField(label=_("Draw"), choices=_SECTIONS.items(), required=False),
            which=forms.ChoiceField(label=_("Round"), choices=rounds.items(), required=False),
            length=_length(),
            preset=forms.ChoiceField(
                label=_("Preset"), choices=[("", _("The same")), *presets], required=False
            ),
        )

    def rule(self) -> dict[str, Any]:
        given = {name: value for name, value in self.cleaned_data.items() if value}
        if "length" not in given and "preset" not in given:
            return {}
        if which := given.pop("which", ""):
            key, _colon, number = which.partition(":")
            return {key: int(number), **given}
        return {"section": Section.MAIN.value, **given}


class StageForm(forms.Form):
    format = forms.ChoiceField(
        label=gettext_lazy("Format"),
        choices=lambda: [(each.value, name_in_words(each.label)) for each in Format],
    )
    seeding = forms.ChoiceField(label=gettext_lazy("Draw"), choices=_SEEDINGS.items(), required=False)
    third_place = _switch(gettext_lazy("Play for third place"))
    replay_final = _switch(
        gettext_lazy("Replay the final"), gettext_lazy("If the unbeaten finalist loses it.")
    )
    progressive = _switch(
        gettext_lazy("Progressive consolation"), gettext_lazy("Later losers enter it too, at a later round.")
    )
    last_chance = _switch(
        gettext_lazy("Last chance"), gettext_lazy("A third draw, for consolation losers who ask for it.")
    )
    groups = _number(gettext_lazy("Groups"))
    double = _switch(gettext_lazy("Everyone meets twice"))
    by_rounds = _switch(gettext_lazy("Round by round"), gettext_lazy("Otherwise all matches open at once."))
    strike_leavers = _switch(
        gettext_lazy("Strike out early leavers"),
        gettext_lazy(
            "Whoever leaves having played under half their matches counts for nothing in the table. "
            "Otherwise their other matches are walkovers."
        ),
    )
    rounds = _number(gettext_lazy("Rounds"), gettext_lazy("Empty: enough to leave one player unbeaten."))
    lives = _number(gettext_lazy("Lives"), gettext_lazy("A player is out after this many losses."))
    continuous = _switch(gettext_lazy("Pair players as they come free"))
    advance = _number(
        gettext_lazy("Players who advance"), gettext_lazy("From each group, if another stage follows.")
    )
    size = forms.TypedChoiceField(
        label=gettext_lazy("Players in each qualifier"),
        choices=[(size, str(size)) for size in QUALIFIER_SIZES],
        coerce=int,
        required=False,
    )
    seats = _number(
        gettext_lazy("Seats for one player"), gettext_lazy("The most, won or bought, in the play-off.")
    )
    scoring = ScoringField(
        label=gettext_lazy("League points"), help_text=gettext_lazy("Empty: the table goes by wins.")
    )
    length = _length()

    def __init__(
        self, data: QueryDict | None, prefix: str, spec: Mapping[str, Any], presets: Presets
    ) -> None:
        super().__init__(data, prefix=prefix, initial=_initial(spec))
        self.fields["preset"] = forms.ChoiceField(
            label=_("Preset"), choices=[("", _("The event's")), *presets], required=False
        )
        for place, name in enumerate(_TIE_BREAK_FIELDS, 1):
            empty = (
                [(_USUAL, _("The format's usual ones")), (_NONE, _("None"))]
                if place == 1
                else [("", _("Nothing more"))]
            )
            label = _("First by") if place == 1 else _("Then by")
            self.fields[name] = forms.ChoiceField(label=label, choices=empty + _TIE_BREAKS, required=False)
        rules = spec.get("by_round", [])
        count = min(MAX_ROUND_RULES, len(rules) + 4)
        if data is not None:
            count = sum(f"{prefix}-round-{row}-which" in data for row in range(MAX_ROUND_RULES))
        self.round_forms = [
            RoundForm(data, f"{prefix}-round-{row}", rules[row] if row < len(rules) else {}, presets)
            for row in range(count)
        ]

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(form.is_valid() for form in self.round_forms)])

    def options(self) -> list[tuple[forms.BoundField, str]]:
        """Each option with the formats that have it, so that the style sheet can hide the others."""
        names = [name for name in self.fields if any(name in own for own in OPTIONS.values())]
        return [(self[name], " ".join(kind for kind in Format if name in OPTIONS[kind])) for name in names]

    def tie_breaks(self) -> list[forms.BoundField]:
        return [self[name] for name in _TIE_BREAK_FIELDS]

    def has_own_terms(self) -> bool:
        forms_with_terms: list[forms.Form] = [self, *self.round_forms]
        return any(form[name].value() for form in forms_with_terms for name in ("length", "preset"))

    def spec(self) -> dict[str, Any]:
        given = self.cleaned_data
        names = ("format", "seeding", "preset", "length", *OPTIONS[Format(given["format"])])
        spec = {name: given[name] for name in names if given[name] not in (None, "")}
        if chosen := [given[name] for name in _TIE_BREAK_FIELDS if given[name]]:
            spec["tie_breaks"] = [name for name in chosen if name != _NONE]
        if rules := [rule for form in self.round_forms if (rule := form.rule())]:
            spec["by_round"] = rules
        return spec


def _initial(spec: Mapping[str, Any]) -> dict[str, Any]:
    """Tie-breaks that are the format's usual ones stay "usual", and so follow a change of format."""
    usual = Settings.from_json({"format": spec.get("format", Format.SINGLE_ELIMINATION)})
    initial = {name: getattr(usual, name) for names in OPTIONS.values() for name in names} | dict(spec)
    if tuple(spec.get("tie_breaks", usual.tie_breaks)) != usual.tie_breaks:
        initial.update(zip(_TIE_BREAK_FIELDS, spec["tie_breaks"] or [_NONE], strict=False))
    return initial
