"""Presets in the admin. Any organiser can use them all, add their own, and change those."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from engine.notation.ids import read_id
from engine.notation.layout import read_layout, write_layout
from engine.rules.errors import Refused
from engine.rules.position import Position
from engine.rules.variant import Variant
from engine.rules.variants import VARIANTS
from players.models import User
from tournaments.core.names import name_in_words
from tournaments.matches.models import Preset
from tournaments.matches.wording import describe_terms

#: Clients rely on these slugs, so they can be neither renamed nor deleted.
SHIPPED = (
    *("standard", "no-cube", "quick", "tournament", "money"),
    *("nackgammon", "hypergammon", "acey-deucey", "plakoto", "fevga", "tavli"),
    "slow",
)
GAMES = [(variant.slug, lazy(name_in_words, str)(variant.name)) for variant in VARIANTS.values()]
ROTATION = ("games", "second_game", "third_game")


class PresetForm(forms.ModelForm[Preset]):
    games = forms.ChoiceField(label=_("Game"), choices=GAMES, initial="backgammon")
    second_game = forms.ChoiceField(
        label=_("Second game"),
        choices=[("", _("None")), *GAMES],
        required=False,
        help_text=_("For a rotation, as in Tavli."),
    )
    third_game = forms.ChoiceField(label=_("Third game"), choices=[("", _("None")), *GAMES], required=False)
    start = forms.CharField(
        label=_("Starting position"),
        required=False,
        max_length=400,
        widget=forms.TextInput(attrs={"size": 50}),
        help_text=_(
            "Leave empty for the game's own. Paste a Position ID or an XGID, or list points and "
            "checkers, as 24:2 13:5 8:3 6:5. If the sides differ, list both with a / between them."
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.update(zip(ROTATION, self.instance.games.split(), strict=False))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "games" in data:
            first = VARIANTS[data["games"]]
            data["games"] = " ".join(data[name] for name in ROTATION if data.get(name))
            try:
                if data.get("start"):
                    data["start"] = write_layout(_read_start(data["start"], first))
            except Refused as error:
                self.add_error("start", str(error))
        super().clean()
        return data


def _read_start(text: str, variant: Variant) -> Position:
    """A layout opens with a short place and a colon. An ID has no colon so early."""
    if ":" in text[:9]:
        return read_layout(text)
    return read_id(text, checkers=variant.checkers).facing


@admin.register(Preset)
class PresetAdmin(admin.ModelAdmin[Preset]):
    form = PresetForm
    list_display = ["title", "summary", "slug"]
    search_fields = ["name", "slug"]
    actions = None

    @admin.display(description=_("Name"), ordering="name")
    def title(self, preset: Preset) -> str:
        return str(preset)

    @admin.display(description=_("Rules"))
    def summary(self, preset: Preset) -> str:
        return describe_terms(preset.terms())

    def get_fieldsets(self, request: HttpRequest, obj: Preset | None = None) -> Any:
        games = ROTATION if self.has_change_permission(request, obj) else ROTATION[:1]
        return [
            (None, {"fields": ["name", "slug", "description"]}),
            (_("Game"), {"fields": [*games, "start"]}),
            (_("Length"), {"fields": ["goal", "length"]}),
            (_("Cube"), {"fields": ["cube", "crawford", "jacoby", "cube_limit"]}),
            (_("Scoring"), {"fields": ["gammons", "per_checker"]}),
            (_("Clock"), {"fields": ["delay", "reserve", "move_hours"]}),
        ]

    def get_prepopulated_fields(self, request: HttpRequest, obj: Preset | None = None) -> dict[str, Any]:
        return {} if obj else {"slug": ["name"]}

    def get_readonly_fields(self, request: HttpRequest, obj: Preset | None = None) -> list[str]:
        return ["slug"] if obj and obj.slug in SHIPPED else []

    def save_model(self, request: HttpRequest, obj: Preset, form: Any, change: bool) -> None:
        if not change:
            obj.owner_id = request.user.pk
        obj.save()

    def has_module_permission(self, request: HttpRequest) -> bool:
        return isinstance(request.user, User) and request.user.may_organise

    def has_view_permission(self, request: HttpRequest, obj: Preset | None = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Preset | None = None) -> bool:
        own = obj is None or obj.owner_id == request.user.pk or request.user.is_superuser
        return own and self.has_module_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Preset | None = None) -> bool:
        return self.has_change_permission(request, obj) and not (obj and obj.slug in SHIPPED)
