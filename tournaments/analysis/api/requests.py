"""A position with its score and cube, as `best-plays/` accepts it."""

from django.utils.translation import gettext as _
from rest_framework import serializers

from engine.rules.codec import Json, position_from_json
from engine.rules.ending import verdict
from engine.rules.game import Cube, Game, Phase
from engine.rules.match import MatchState
from engine.rules.position_check import check_position
from engine.rules.rules import MAX_CUBE, MAX_LENGTH, Goal, Rules
from engine.rules.variants import VARIANTS
from tournaments.core.api.bodies import Body
from tournaments.core.api.fields import two
from tournaments.matches.api.requests import dice_field, position_field
from tournaments.matches.services.log import as_refusals


class SituationCubeSerializer(Body):
    value = serializers.IntegerField(min_value=1, max_value=MAX_CUBE)
    owner = serializers.IntegerField(
        min_value=0, max_value=1, allow_null=True, default=None, help_text="0 for the side on turn."
    )

    def validate(self, data: Json) -> Json:
        if data["value"].bit_count() != 1:
            raise serializers.ValidationError(_("The cube shows 1, 2, 4, 8 and so on."))
        return data


class SituationSerializer(Body):
    variant = serializers.ChoiceField(list(VARIANTS))
    position = position_field(help_text="The first side is on turn.")
    dice = dice_field(
        allow_null=True, default=None, help_text="Without dice, the question is whether to double."
    )
    length = serializers.IntegerField(
        min_value=0, max_value=MAX_LENGTH, default=0, help_text="0 to play for points, as in a session."
    )
    score = two(serializers.IntegerField(min_value=0), default=[0, 0])
    cube = SituationCubeSerializer(allow_null=True, default=None)
    crawford = serializers.BooleanField(default=False, help_text="This is the Crawford game.")
    jacoby = serializers.BooleanField(default=False)
    gammons = serializers.BooleanField(default=True, help_text="False if every win is a single.")

    def validate(self, data: Json) -> Json:
        length, leader = data["length"], max(data["score"])
        if length and leader >= length:
            raise serializers.ValidationError({"score": _("At that score the match is over.")})
        if data["crawford"] and leader != length - 1:
            raise serializers.ValidationError(
                {"crawford": _("In the Crawford game a side is one point short.")}
            )
        turned = data["cube"] and data["cube"]["value"] > 1
        if turned and (data["crawford"] or not VARIANTS[data["variant"]].cube):
            raise serializers.ValidationError({"cube": _("There is no doubling in this game.")})
        return data


def read_situation(data: Json) -> MatchState:
    """A match in which seat 0 has this decision to make."""
    variant, position = VARIANTS[data["variant"]], position_from_json(data["position"])
    rules = Rules(
        games=(variant.slug,),
        length=data["length"] or 1,
        goal=Goal.POINTS if data["length"] else Goal.SINGLE,
        cube=variant.cube,
        crawford=variant.cube and data["length"] > 0,
        jacoby=data["jacoby"],
        gammons=data["gammons"] and variant.best_win > 1,
    )
    with as_refusals():
        rules.checked()
        check_position(variant, position)
    if verdict(variant, position):
        raise serializers.ValidationError({"position": _("In that position the game is over.")})
    dice = (data["dice"][0], data["dice"][1]) if data["dice"] else None
    phase, cube = Phase.MOVE if dice else Phase.ROLL, Cube(**data["cube"] or {})
    game = Game(1, variant, position, data["crawford"], phase, turn=0, dice=dice, cube=cube)
    return MatchState(rules, game, (data["score"][0], data["score"][1]))
