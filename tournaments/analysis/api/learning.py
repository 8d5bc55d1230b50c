"""A player's own performance, and the drill of their blunders."""

from typing import Any, cast

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from engine.notation.plays import MAX_PLAY_LENGTH
from engine.rules.codec import position_to_json
from players.models import User
from tournaments.analysis.services import learning
from tournaments.analysis.totals import Totals
from tournaments.core import limits
from tournaments.core.api.bodies import Body


class TallySerializer(serializers.Serializer[Any]):
    pr = serializers.FloatField(allow_null=True)
    decisions = serializers.IntegerField()
    loss = serializers.FloatField()


class MatchPerformanceSerializer(serializers.Serializer[Any]):
    match = serializers.IntegerField()
    finished_at = serializers.DateTimeField()
    overall = TallySerializer()
    parts = serializers.DictField(child=TallySerializer())


class PerformanceSerializer(serializers.Serializer[Any]):
    overall = TallySerializer()
    parts = serializers.DictField(child=TallySerializer(), help_text=f"By {', '.join(learning.PARTS)}.")
    matches = MatchPerformanceSerializer(many=True, help_text="The latest fifty, oldest first.")


class BlunderSerializer(serializers.Serializer[Any]):
    match = serializers.IntegerField(source="match.pk")
    seq = serializers.IntegerField()
    game = serializers.IntegerField()
    kind = serializers.CharField(help_text="`checker`, `double` or `take`.")
    phase = serializers.CharField()
    loss = serializers.FloatField()
    solved = serializers.BooleanField()


class ProblemSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    variant = serializers.CharField()
    seat = serializers.IntegerField()
    position = serializers.JSONField(help_text="By seat.")
    dice = serializers.ListField(child=serializers.IntegerField(), allow_null=True)
    score = serializers.ListField(child=serializers.IntegerField())
    cube = serializers.IntegerField()
    cube_owner = serializers.IntegerField(allow_null=True)
    crawford = serializers.BooleanField()


class DrillAnswerSerializer(Body):
    answer = serializers.CharField(
        max_length=MAX_PLAY_LENGTH, help_text="A play, or `double`, `no double`, `take` or `drop`."
    )


class DrillVerdictSerializer(serializers.Serializer[Any]):
    solved = serializers.BooleanField()
    loss = serializers.FloatField()
    best = serializers.CharField()
    played = serializers.CharField(help_text="In the match.")


class OwnView(GenericAPIView[Any]):
    permission_classes = [IsAuthenticated]

    @property
    def user(self) -> User:
        return cast(User, self.request.user)


class Performance(OwnView):
    @extend_schema(
        summary="Your PR over time, by kind of decision and by phase", responses=PerformanceSerializer
    )
    def get(self, request: Request) -> Response:
        played = learning.history(self.user.player)
        matches = [
            {
                "match": each.match.pk,
                "finished_at": each.match.finished_at,
                "overall": each.totals,
                "parts": learning.by_part([each]),
            }
            for each in played
        ]
        overall = sum((each.totals for each in played), Totals())
        return Response(
            PerformanceSerializer(
                {"overall": overall, "parts": learning.by_part(played), "matches": matches}
            ).data
        )


class Blunders(OwnView):
    @extend_schema(summary="Your worst blunders, the unsolved first", responses=BlunderSerializer(many=True))
    def get(self, request: Request) -> Response:
        found = learning.blunders(self.user, learning.history(self.user.player))
        return self.get_paginated_response(
            BlunderSerializer(self.paginate_queryset(cast(Any, found)), many=True).data
        )


class Drill(OwnView):
    @extend_schema(summary="The position before one of your blunders", responses=ProblemSerializer)
    def get(self, request: Request, id: int, seq: int) -> Response:
        asked = learning.problem(self.user.player, id, seq)
        game = asked.state.game
        return Response(
            {
                "kind": asked.decision["kind"],
                "variant": game.variant.slug,
                "seat": asked.decision["seat"],
                "position": position_to_json(game.position),
                "dice": game.dice,
                "score": asked.state.score,
                "cube": game.cube.value,
                "cube_owner": game.cube.owner,
                "crawford": game.crawford,
            }
        )

    @extend_schema(summary="Try it again", request=DrillAnswerSerializer, responses=DrillVerdictSerializer)
    def post(self, request: Request, id: int, seq: int) -> Response:
        asked = learning.problem(self.user.player, id, seq)
        given = DrillAnswerSerializer().run_validation(request.data)
        limits.spend("hint", request)
        attempt = learning.answer(self.user, asked, given["answer"])
        then = {key: asked.decision[key] for key in ("best", "played")}
        return Response({"solved": attempt.solved, "loss": attempt.loss, **then})
