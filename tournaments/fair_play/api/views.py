from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api.base import EventView
from tournaments.fair_play import services


class FormSerializer(serializers.Serializer[Any]):
    decisions = serializers.IntegerField()
    weighted_pr = serializers.FloatField(
        help_text="The PR of this play on decisions of the usual difficulty."
    )
    low = serializers.FloatField(help_text="With `high`, a 98% range.")
    high = serializers.FloatField()
    hard = serializers.IntegerField(help_text="How many of the decisions were hard.")
    hard_found = serializers.IntegerField(
        help_text="In how many of those the choice was as good as the engine's."
    )


class PlayerReviewSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="player.username")
    flags = serializers.ListField(
        source="signs", child=serializers.CharField(), help_text="`beyond_people`, `beyond_record`."
    )
    recent = FormSerializer()
    record = FormSerializer(allow_null=True)
    matches = serializers.SerializerMethodField(help_text="Those that `recent` is taken from.")

    def get_matches(self, review: services.PlayerReview) -> list[int]:
        return [each.match.pk for each in review.matches]


class ThrowingSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="player.username")
    in_losses = FormSerializer()
    elsewhere = FormSerializer()


class PairReviewSerializer(serializers.Serializer[Any]):
    players = serializers.SerializerMethodField()
    flags = serializers.ListField(
        source="patterns",
        child=serializers.CharField(),
        help_text="`one_sided`, `taking_turns`, `given_up`, `thrown`.",
    )
    rated = serializers.IntegerField()
    wins = serializers.IntegerField(help_text="The first player's, in the rated meetings.")
    expected_wins = serializers.FloatField()
    hosted = serializers.IntegerField()
    given_up = serializers.IntegerField()
    by_chance = serializers.DictField(
        child=serializers.FloatField(), help_text="How often honest play gives each."
    )
    throwing = ThrowingSerializer(many=True)

    def get_players(self, review: services.PairReview) -> list[str]:
        return [each.username for each in review.players]


class FairPlaySerializer(serializers.Serializer[Any]):
    players = PlayerReviewSerializer(many=True)
    pairs = PairReviewSerializer(many=True)


class FairPlay(EventView):
    @extend_schema(summary="Fair-play review, for the event's directors alone", responses=FairPlaySerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(FairPlaySerializer(services.review(self.actor, self.tournament(slug))).data)
