"""What the match routes accept."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from engine.notation.plays import MAX_PLAY_LENGTH, read_spans
from engine.rules.actions import Action, Kind
from engine.rules.rules import MAX_LENGTH
from engine.rules.variants import VARIANTS
from tournaments.core.api.bodies import Body
from tournaments.core.api.fields import two
from tournaments.matches.models import Preset

READY = "ready"
MAX_SEQ = 2**31 - 1

_NEEDS = {Kind.MOVE: "play", Kind.RESIGN: "value", Kind.NAME_DOUBLE: "die"}


def _count() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=99, default=0)


class SideSerializer(Body):
    """One side's checkers, counted from its own 1-point."""

    points = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=99), min_length=24, max_length=24
    )
    bar = _count()
    off = _count()
    waiting = _count()
    pinned = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=24),
        max_length=24,
        default=list,
        help_text="Own point numbers. A pinned checker is still counted in `points`.",
    )


def position_field(**options: Any) -> serializers.ListSerializer[Any]:
    return serializers.ListSerializer(child=SideSerializer(), min_length=2, max_length=2, **options)


def dice_field(**options: Any) -> serializers.ListField:
    return two(serializers.IntegerField(min_value=1, max_value=6), **options)


class PlaysQuerySerializer(Body):
    variant = serializers.ChoiceField(list(VARIANTS))
    position = position_field(help_text="The first side moves.")
    dice = dice_field()


class ChallengeSerializer(Body):
    preset = serializers.SlugField(max_length=50)
    opponent = serializers.CharField(
        max_length=150,
        help_text="A username such as `bot-easy`, `@link` for an invitation, or `@screen` for both seats.",
    )
    length = serializers.IntegerField(min_value=1, max_value=MAX_LENGTH, default=None, allow_null=True)
    cube = serializers.BooleanField(default=None, allow_null=True)
    gammons = serializers.BooleanField(default=None, allow_null=True)

    def validate_preset(self, slug: str) -> Preset:
        preset = Preset.objects.filter(slug=slug).first()
        if preset is None:
            raise serializers.ValidationError(_("There is no such preset."))
        return preset


class JoinSerializer(Body):
    invite = serializers.CharField(max_length=64)


class ActionSerializer(Body):
    seq = serializers.IntegerField(
        min_value=0,
        max_value=MAX_SEQ,
        required=False,
        help_text="The match's `seq`. Only `ready` needs none.",
    )
    action = serializers.ChoiceField([READY, *(kind.value for kind in Kind)])
    play = serializers.CharField(
        max_length=MAX_PLAY_LENGTH, required=False, help_text="For `move`, as `bar/22* 13/11(2) 6/off`."
    )
    value = serializers.IntegerField(min_value=1, max_value=3, required=False, help_text="For `resign`.")
    die = serializers.IntegerField(min_value=1, max_value=6, required=False, help_text="For `name_double`.")
    seed = serializers.RegexField(
        r"^[0-9a-fA-F]*$",
        max_length=64,
        required=False,
        allow_blank=True,
        error_messages={"invalid": gettext_lazy("A seed is written in hexadecimal digits.")},
        help_text="For `ready`: your share of the dice's randomness.",
    )

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if data["action"] != READY and "seq" not in data:
            raise serializers.ValidationError({"seq": _("Send the seq of the match as you last saw it.")})
        return data


def read_action(data: dict[str, Any]) -> Action:
    """The engine's action for a validated body."""
    kind = Kind(data["action"])
    if (field := _NEEDS.get(kind)) and field not in data:
        raise serializers.ValidationError({field: _("%(action)s needs this field.") % {"action": kind}})
    spans = read_spans(data["play"]) if kind is Kind.MOVE else ()
    return Action(kind, spans, data.get("value", 0), data.get("die", 0))


class AfterSerializer(Body):
    after = serializers.IntegerField(
        min_value=0, max_value=MAX_SEQ, default=0, help_text="Only events with a higher `seq`."
    )


class ReplayQuerySerializer(Body):
    game = serializers.IntegerField(
        min_value=1, required=False, help_text="Only this game's frames. By default, the whole match's."
    )
