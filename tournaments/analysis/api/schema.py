"""What the analysis routes answer, for the OpenAPI schema."""

from typing import Any

from rest_framework import serializers as s

from tournaments.core.api.fields import one_of, two
from tournaments.matches.api.requests import position_field
from tournaments.matches.api.schema import StepSerializer


class EngineSerializer(s.Serializer[Any]):
    name = s.CharField()
    depth = s.IntegerField(help_text="Rolls looked ahead, as GNU Backgammon counts plies.")
    own = s.BooleanField(help_text="One of Crawford's own networks.")

    def get_fields(self) -> dict[str, s.Field[Any, Any, Any, Any]]:
        return {**super().get_fields(), "label": s.CharField()}


class SeatRatingSerializer(s.Serializer[Any]):
    pr = s.FloatField(allow_null=True)
    checker_pr = s.FloatField(allow_null=True)
    cube_pr = s.FloatField(allow_null=True)
    decisions = s.IntegerField()
    loss = s.FloatField()
    checker_errors = s.IntegerField(help_text="Plays that lost 0.04 or more.")
    cube_errors = s.IntegerField()
    blunders = s.IntegerField(help_text="Errors of either kind that lost 0.08 or more.")
    luck = s.FloatField(help_text="The equity that the dice gave, over all rolls.")


class DecisionSerializer(s.Serializer[Any]):
    seq = s.IntegerField(help_text="The event that shows the choice. For `no double`, the roll.")
    game = s.IntegerField()
    seat = s.IntegerField()
    kind = one_of(["checker", "double", "take"])
    played = s.CharField()
    best = s.CharField()
    loss = s.FloatField()
    mark = s.CharField(allow_blank=True, help_text="Empty, `doubtful`, `error` or `blunder`.")
    best_position = position_field(allow_null=True, help_text="By seat, when there was a better play.")
    best_steps = StepSerializer(many=True)
    engine = s.CharField()
    depth = s.IntegerField()


class LuckSerializer(s.Serializer[Any]):
    seq = s.IntegerField()
    seat = s.IntegerField()
    luck = s.FloatField()
    engine = s.CharField()


class ChancePointSerializer(s.Serializer[Any]):
    seq = s.IntegerField()
    game = s.IntegerField()
    chance = s.FloatField(help_text="Seat 0's chance of the match; in a session or single game, of the game.")


class AnalysisSerializer(s.Serializer[Any]):
    status = one_of(["pending", "done", "failed"], "The lists are empty until `done`.")
    pr = two(s.FloatField(allow_null=True))
    engines = EngineSerializer(many=True)
    seats = SeatRatingSerializer(many=True)
    decisions = DecisionSerializer(many=True)
    rolls = LuckSerializer(many=True)
    graph = ChancePointSerializer(many=True)


class ChancesSerializer(s.Serializer[Any]):
    win = s.FloatField()
    win_gammon = s.FloatField()
    win_backgammon = s.FloatField()
    lose_gammon = s.FloatField()
    lose_backgammon = s.FloatField()


class RatedPlaySerializer(s.Serializer[Any]):
    play = s.CharField()
    steps = StepSerializer(many=True)
    position = position_field()
    equity = s.FloatField()
    loss = s.FloatField()
    chances = ChancesSerializer()


class CubeEquitiesSerializer(s.Serializer[Any]):
    """For the side that doubles."""

    no_double = s.FloatField()
    take = s.FloatField()
    drop = s.FloatField()


class AdvisedActionSerializer(s.Serializer[Any]):
    action = s.CharField()
    play = s.CharField(required=False)
    die = s.IntegerField(required=False)


class AdviceSerializer(s.Serializer[Any]):
    kind = one_of(["checker", "double", "take", "name_double", "resignation"])
    action = AdvisedActionSerializer(allow_null=True, help_text="Null when the dice cannot be played.")
    text = s.CharField()
    engine = s.CharField()
    plays = RatedPlaySerializer(many=True, help_text="The best five, best first.")
    cube = CubeEquitiesSerializer(allow_null=True)


class HintSerializer(AdviceSerializer):
    seq = s.IntegerField(help_text="The match's `seq` that the hint is for.")
