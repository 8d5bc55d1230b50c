from dataclasses import replace

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api.base import EventView
from tournaments.brackets.selectors import specs
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.lifecycle.setup import require_organiser
from tournaments.brackets.services.locking import require
from tournaments.forecasts.api import serializers
from tournaments.forecasts.selectors import finish
from tournaments.forecasts.selectors.history import history
from tournaments.forecasts.services import odds


class Public(EventView):
    permission_classes = [AllowAny]
    needs = None
    runs: int | None = None


class Odds(Public):
    def get_serializer_context(self) -> dict[str, object]:
        return {"runs": self.runs}

    @extend_schema(
        summary="Each entry's chance of the title, the favourite first",
        description="404 if the director has turned odds off. Empty while qualifiers are played.",
        responses=serializers.OddsRowSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        def rows() -> list[odds.Row]:
            tournament = self.tournament(slug)
            found = odds.current(tournament)
            self.runs = found.runs
            return found.rows(tournament.entries.select_related("player"))

        return self.shared_page(slug, serializers.OddsRowSerializer, rows)


class OddsHistory(Public):
    @extend_schema(
        summary="How the chances of the title have moved",
        responses=serializers.OddsPointSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        tournament = self.tournament(slug)
        odds.current(tournament)
        return self.page(serializers.OddsPointSerializer, history(tournament))


class Finish(Public):
    @extend_schema(
        summary="When the event will finish",
        description="Parameters but `leave_by` are for those who run it. 409 says why there is none.",
        parameters=[serializers.WhatIfSerializer],
        responses=serializers.FinishSerializer,
    )
    def get(self, request: Request, slug: str) -> Response:
        tournament, asked = self.tournament(slug), self.query(serializers.WhatIfSerializer)
        leave_by = asked.pop("leave_by", None)
        if asked:
            require(self.role_in(tournament), Role.ASSISTANT)
        outlook = finish.of_event(tournament, finish.WhatIf(**asked))
        return Response(serializers.FinishSerializer(replace(outlook, leave_by=leave_by)).data)


class PlannedFinish(EventView):
    @extend_schema(
        summary="When an event that is only planned would finish",
        request=serializers.FinishPlanSerializer,
        responses=serializers.FinishSerializer,
    )
    def post(self, request: Request) -> Response:
        require_organiser(self.actor)
        asked = self.body(serializers.FinishPlanSerializer)
        plans = specs.read_stages(asked.pop("stages"), "standard", asked.pop("length", None), {})
        play, leave_by = asked.pop("play"), asked.pop("leave_by", None)
        outlook = finish.of_plan(plans, play, finish.WhatIf(**asked))
        return Response(serializers.FinishSerializer(replace(outlook, leave_by=leave_by)).data)
