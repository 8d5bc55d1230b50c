from typing import cast

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.models import User
from tournaments.analysis import selectors
from tournaments.analysis.api import requests, schema
from tournaments.analysis.services import advising
from tournaments.core import limits
from tournaments.matches.selectors import match_by_id


class MatchAnalysis(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="PR, errors, luck and chances of a finished match", responses=schema.AnalysisSerializer
    )
    def get(self, request: Request, id: int) -> Response:
        return Response(selectors.describe(match_by_id(id)))


class Hint(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(
        summary="A hint, in a casual match against a bot or on one screen",
        request=None,
        responses=schema.HintSerializer,
    )
    def post(self, request: Request, id: int) -> Response:
        limits.spend("hint", request)
        return Response(advising.hint(id, cast(User, request.user).player))


class BestPlays(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="The best plays, or the cube decision, in any position",
        request=requests.SituationSerializer,
        responses=schema.AdviceSerializer,
    )
    def post(self, request: Request) -> Response:
        state = requests.read_situation(requests.SituationSerializer().run_validation(request.data))
        limits.spend("hint", request)
        asker = request.user.player if request.user.is_authenticated else None
        return Response(advising.best_plays(state, asker))
