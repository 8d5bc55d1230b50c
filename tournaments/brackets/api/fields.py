from datetime import timedelta
from typing import Any, cast

from django.db.models import Model
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from players.models import Player
from players.selectors import find_player
from tournaments.brackets.models import Tournament
from tournaments.brackets.services.locking import MAX_REASON
from tournaments.brackets.services.results.revisions import MAX_POINTS
from tournaments.formats.fixtures import Section
from tournaments.formats.settings import (
    MAX_LIVES,
    MAX_ROUNDS,
    MAX_SEATS,
    QUALIFIER_SIZES,
    Format,
    Seeding,
    TieBreak,
)

_YEAR = 365 * 24 * 3600
_FLAGS = (
    "third_place",
    "replay_final",
    "progressive",
    "last_chance",
    "double",
    "by_rounds",
    "strike_leavers",
    "continuous",
)
_TERMS = {
    "preset": {"type": "string", "nullable": True},
    "length": {"type": "integer", "nullable": True, "minimum": 1, "maximum": 25},
}


def _count(most: int | None = None, least: int = 1) -> dict[str, Any]:
    return {"type": "integer", "nullable": True, "minimum": least, **({"maximum": most} if most else {})}


def _enum(values: Any) -> dict[str, Any]:
    return {"type": "string", "enum": [value.value for value in values]}


@extend_schema_field(
    {
        "type": "object",
        "required": ["format"],
        "properties": {
            "format": _enum(Format),
            "seeding": _enum(Seeding),
            "tie_breaks": {"type": "array", "items": _enum(TieBreak)},
            "rounds": _count(MAX_ROUNDS),
            "lives": _count(MAX_LIVES),
            "groups": _count(),
            "advance": _count(),
            "size": {**_count(max(QUALIFIER_SIZES), min(QUALIFIER_SIZES)), "description": "4, 8 or 16."},
            "seats": _count(MAX_SEATS),
            "scoring": {
                "type": "object",
                "nullable": True,
                "properties": {name: {"type": "number"} for name in ("win", "loss", "lower_pr", "walkover")},
            },
            **{flag: {"type": "boolean"} for flag in _FLAGS},
            **_TERMS,
            "by_round": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": {
                        "from_final": _count(least=0),
                        "round": _count(),
                        "section": {"type": "string", "nullable": True, "description": ", ".join(Section)},
                        **_TERMS,
                    },
                },
            },
        },
    },
    component_name="Stage",
)
class StageField(serializers.JSONField):
    """Passed on as it came: the same code reads stages for the admin and for the API."""


class SecondsField(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            **{"min_value": 60, "max_value": _YEAR, "allow_null": True, "required": False, **options}
        )

    def run_validation(self, *args: Any, **kwargs: Any) -> Any:
        seconds = super().run_validation(*args, **kwargs)
        return None if seconds is None else timedelta(seconds=seconds)

    def to_representation(self, value: Any) -> int:
        return int(value.total_seconds())


class UsernameField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": 40, "help_text": "A username.", **options})

    def run_validation(self, *args: Any, **kwargs: Any) -> Player:
        player = find_player(super().run_validation(*args, **kwargs))
        if player is None:
            raise serializers.ValidationError(_("There is no player with that username."))
        return player


class ScoreField(serializers.ListField):
    child = serializers.IntegerField(min_value=0, max_value=MAX_POINTS)

    def __init__(self, **options: Any) -> None:
        usual = {"min_length": 2, "max_length": 2, "help_text": "In the order of the pairing's `entries`."}
        super().__init__(**{**usual, "allow_null": True, **options})

    def to_internal_value(self, data: Any) -> Any:
        return tuple(super().to_internal_value(data))


class PRsField(serializers.ListField):
    child = serializers.FloatField()

    def __init__(self, **options: Any) -> None:
        super().__init__(
            min_length=2,
            max_length=2,
            allow_null=True,
            help_text="In the order of the pairing's `entries`.",
            **options,
        )

    def to_internal_value(self, data: Any) -> Any:
        return tuple(super().to_internal_value(data))


_MONEY = {"type": "string", "description": "A decimal, with at most two places."}
_PRIZE = {"flight": {"type": "string"}, "place": {"type": "integer"}, "shares": {"type": "number"}}
_SIDE_POOL = {
    "slug": {"type": "string"},
    "fee": _MONEY,
    "shares": {"type": "array", "items": {"type": "number"}},
}


@extend_schema_field(
    {
        "type": "object",
        "nullable": True,
        "properties": {
            "currency": {"type": "string"},
            **dict.fromkeys(("fee", "re_entry_fee", "added", "round_to", "qualifier_prize"), _MONEY),
            "returned": {"type": "number", "description": "The percentage of the fees that is won."},
            "public": {"type": "boolean"},
            "prizes": {"type": "array", "items": {"type": "object", "properties": _PRIZE}},
            "side_pools": {"type": "array", "items": {"type": "object", "properties": _SIDE_POOL}},
        },
    },
    component_name="Purse",
)
class PurseField(serializers.JSONField):
    """Passed on as it came, like a stage."""


def entry_id(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(**{"min_value": 1, "help_text": "An entry's id.", **options})


def reason_text() -> serializers.CharField:
    return serializers.CharField(
        max_length=MAX_REASON, allow_blank=True, default="", help_text="For the audit log."
    )


class HomeField(serializers.SlugRelatedField[Any]):
    """The slug of an event's club, season or festival."""

    default_error_messages = {"does_not_exist": gettext_lazy("There is none with that slug.")}

    def __init__(self, name: str) -> None:
        model = Tournament._meta.get_field(name).related_model
        everything = cast(type[Model], model)._default_manager.all()
        super().__init__("slug", queryset=everything, allow_null=True, required=False, help_text="Its slug.")

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(serializers.SlugField(max_length=60).run_validation(data))
