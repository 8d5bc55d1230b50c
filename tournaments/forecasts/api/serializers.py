from datetime import UTC, datetime
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from engine.rules.rules import MAX_LENGTH
from tournaments.brackets.api.requests import PlanSerializer
from tournaments.brackets.models import Play
from tournaments.brackets.models.tournaments import validate_number
from tournaments.core.api.bodies import Body
from tournaments.forecasts.services.odds import Row
from tournaments.forecasts.wording import name_of
from tournaments.formats.odds import goals
from tournaments.formats.settings import MAX_FIELD

_IN_OUR_TIME = [
    MinValueValidator(datetime(2000, 1, 1, tzinfo=UTC)),
    MaxValueValidator(datetime(2200, 1, 1, tzinfo=UTC)),
]


class ReachSerializer(serializers.Serializer[Any]):
    stage = serializers.IntegerField()
    round = serializers.IntegerField(help_text="0 for qualifying for the stage.")
    name = serializers.CharField()
    chance = serializers.FloatField()


class OddsRowSerializer(serializers.Serializer[Row]):
    entry = serializers.IntegerField(source="entry.pk")
    name = serializers.CharField(source="entry.name")
    title = serializers.FloatField(help_text="The chance of winning the event, from 0 to 1.")
    prize = serializers.SerializerMethodField(help_text="Null unless the event publishes its prizes.")
    promotion = serializers.SerializerMethodField(help_text="Null unless there is a division above.")
    relegation = serializers.SerializerMethodField()
    reach = serializers.SerializerMethodField(help_text="Later stages and a knock-out's rounds, in order.")
    runs = serializers.SerializerMethodField(
        help_text="How many simulations gave `title`. Null if it is exact."
    )

    def get_prize(self, row: Row) -> float | None:
        return row.chances.get(goals.PRIZE)

    def get_promotion(self, row: Row) -> float | None:
        return row.chances.get(goals.PROMOTION)

    def get_relegation(self, row: Row) -> float | None:
        return row.chances.get(goals.RELEGATION)

    @extend_schema_field(ReachSerializer(many=True))
    def get_reach(self, row: Row) -> list[dict[str, object]]:
        return [
            {"stage": goal.stage, "round": goal.round, "name": name_of(goal), "chance": chance}
            for goal, chance in reversed(row.chances.items())
            if goal.stage
        ]

    def get_runs(self, row: Row) -> int | None:
        runs: int | None = self.context["runs"]
        return runs


class OddsPointSerializer(serializers.Serializer[Any]):
    results = serializers.IntegerField(help_text="How many were in.")
    titles = serializers.DictField(child=serializers.FloatField(), help_text="By entry id.")


class WhatIfSerializer(Body):
    entrants = serializers.IntegerField(
        min_value=2, max_value=MAX_FIELD, required=False, help_text="Before the start."
    )
    length = serializers.IntegerField(
        min_value=1, max_value=MAX_LENGTH, required=False, help_text="Before the start."
    )
    starts_at = serializers.DateTimeField(
        required=False, validators=_IN_OUR_TIME, help_text="Before the start."
    )
    tables = serializers.IntegerField(min_value=1, max_value=MAX_FIELD, required=False)
    minutes_per_point = serializers.FloatField(
        min_value=0.1,
        max_value=60,
        required=False,
        validators=[validate_number],
        help_text="Your own starting guess.",
    )
    leave_by = serializers.DateTimeField(required=False, validators=_IN_OUR_TIME)


class FinishPlanSerializer(PlanSerializer, WhatIfSerializer):
    play = serializers.ChoiceField(Play.choices, default=Play.BOARD.value)


class SavingSerializer(serializers.Serializer[Any]):
    points = serializers.IntegerField(help_text="Taken off every round that has not begun.")
    minutes = serializers.IntegerField()
    likely = serializers.DateTimeField()
    chance_in_time = serializers.FloatField(allow_null=True)


class FinishSerializer(serializers.Serializer[Any]):
    early = serializers.DateTimeField(help_text="With `late`, the 80% range.")
    likely = serializers.DateTimeField()
    late = serializers.DateTimeField()
    minutes = serializers.ListField(
        child=serializers.IntegerField(), help_text="The same three, from now or the start."
    )
    minutes_per_point = serializers.FloatField()
    timed = serializers.IntegerField(help_text="How many of this event's matches the pace rests on.")
    hold_up = serializers.IntegerField(source="hold_up.pk", allow_null=True, help_text="A pairing.")
    chance_in_time = serializers.FloatField(allow_null=True, help_text="Of ending by `leave_by`.")
    savings = SavingSerializer(many=True)
