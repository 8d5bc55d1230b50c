"""A season and its points scheme, to and from plain inputs."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from players.models import User
from tournaments.clubs.models import Club
from tournaments.core.slugs import free_slug_in
from tournaments.desk.forms.fields import Numbers, RowId
from tournaments.formats.points import Scheme
from tournaments.seasons.models import Season

_WIN_BY = {
    "flat": _("Nothing"),
    "length": _("The match length"),
    "root_length": _("The square root of the length"),
}
_PLACES_BY = {
    "flat": _("Nothing"),
    "field": _("The number of players"),
    "log2_field": _("log₂ of the number of players"),
}
_SCHEME = tuple(Scheme().to_json())
_LADDER = ("up", "up_wins", "down_wins")


class NextSeasonForm(forms.Form):
    name = Season._meta.get_field("name").formfield()
    slug = forms.SlugField(
        label=_("Address"), max_length=60, required=False, help_text=_("Empty: made from its name.")
    )
    up = Season._meta.get_field("up").formfield()
    up_wins = Season._meta.get_field("up_wins").formfield()
    down_wins = Season._meta.get_field("down_wins").formfield()

    def ladder(self) -> list[forms.BoundField]:
        return [self[name] for name in _LADDER]

    def settings(self) -> dict[str, Any]:
        given = self.cleaned_data
        slug = given["slug"] or free_slug_in(Season, given["name"], "season")
        return {name: given[name] for name in ("name", *_LADDER)} | {"slug": slug}


class SeasonForm(NextSeasonForm):
    attend = forms.FloatField(label=_("For playing in an event"), required=False, localize=True)
    win = forms.FloatField(label=_("For a win"), required=False, localize=True)
    win_by = forms.ChoiceField(label=_("Multiplied by"), choices=_WIN_BY.items())
    places = Numbers(
        label=_("For the first places"), help_text=_("From first place down, with spaces between: 10 8 6 5")
    )
    places_by = forms.ChoiceField(label=_("Multiplied by"), choices=_PLACES_BY.items())
    best = forms.IntegerField(
        label=_("Events that count"),
        min_value=1,
        required=False,
        help_text=_("Each player's best so many. Empty: all."),
    )

    def __init__(self, data: QueryDict | None, initial: Mapping[str, Any], director: User) -> None:
        scheme = {name: value for name, value in (initial.get("points") or {}).items() if value}
        super().__init__(data, initial={**initial, **scheme})
        clubs = Club.objects.directed_by(director).order_by("name")
        self.fields["club"] = forms.ModelChoiceField(
            clubs, label=_("Club"), empty_label=None, disabled="slug" in initial
        )

    def scheme(self) -> list[forms.BoundField]:
        return [self[name] for name in _SCHEME]

    def settings(self) -> dict[str, Any]:
        given = self.cleaned_data
        has_points = given["attend"] or given["win"] or given["places"] or given["best"]
        points = {name: given[name] for name in _SCHEME} if has_points else None
        return super().settings() | {"club": given["club"], "points": points}


class MoveForm(forms.Form):
    row = RowId()
    to = RowId()
