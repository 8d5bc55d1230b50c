"""A list of players, pasted or uploaded."""

from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api.base import EventView
from tournaments.core import limits
from tournaments.rosters import importing
from tournaments.rosters.api import serializers
from tournaments.rosters.lines import Roster
from tournaments.rosters.reading import read_roster


class RosterView(EventView):
    parser_classes = [*EventView.parser_classes, MultiPartParser]

    def roster(self) -> tuple[Roster, importing.Choices, list[int]]:
        limits.spend("upload", self.request)
        given = self.body(serializers.RosterSerializer)
        source = given["file"].read() if "file" in given else given["text"]
        options = {name: given[name] for name in ("encoding", "sheet", "name_column")}
        choices = given.get("choices", {})
        return read_roster(source, choices=choices, **options), choices, given["undo"]


class PreviewRoster(RosterView):
    @extend_schema(
        summary="Match a roster against known players",
        request=serializers.RosterSerializer,
        responses=serializers.RosterPreviewSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        plan = importing.preview(self.actor, self.tournament(slug), *self.roster()[:2])
        return Response(serializers.RosterPreviewSerializer(plan).data)


class ImportRoster(RosterView):
    @extend_schema(
        summary="Enter a whole roster, or none of it",
        request=serializers.RosterSerializer,
        responses={201: serializers.RosterPreviewSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        plan, _ = importing.apply(self.actor, self.tournament(slug), *self.roster())
        return Response(serializers.RosterPreviewSerializer(plan).data, status=201)
