"""A club's past results, in and out."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from engine.rules.rules import MAX_LENGTH
from tournaments.clubs.api.base import ClubView
from tournaments.clubs.selectors import club_at
from tournaments.core import limits
from tournaments.core.api.bodies import Body
from tournaments.core.api.fields import one_of
from tournaments.core.api.parsers import ObjectParser
from tournaments.core.spreadsheets import download
from tournaments.ratings.models import PastImport, PastResult
from tournaments.rosters.api.serializers import with_one_source
from tournaments.rosters.history import importing
from tournaments.rosters.history.columns import HEADINGS
from tournaments.rosters.history.dates import ORDERS
from tournaments.rosters.history.exporting import Export
from tournaments.rosters.history.people import Choices, Person
from tournaments.rosters.history.problems import BOUNDS
from tournaments.rosters.history.reading import History, read_history


class LongObjectParser(ObjectParser):
    most_bytes = BOUNDS.size


class HistorySerializer(Body):
    """Either `text` or, as multipart/form-data, `file`."""

    text = serializers.CharField(required=False, trim_whitespace=False)
    file = serializers.FileField(required=False, help_text="CSV, xlsx or a Markdown table.")
    dates = serializers.ChoiceField(
        list(ORDERS), required=False, allow_blank=True, help_text="Needed where no row settles 03/04/2025."
    )
    length = serializers.IntegerField(
        min_value=1, max_value=MAX_LENGTH, required=False, help_text="For rows that give none."
    )
    encoding = serializers.CharField(max_length=40, allow_blank=True, default="")
    sheet = serializers.CharField(max_length=100, allow_blank=True, default="")
    choices = serializers.DictField(
        child=serializers.CharField(max_length=40),
        required=False,
        help_text="By a `name` of the preview's `players`: a username, or `@new`. In a form, send"
        " `choices.NAME`.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return with_one_source(attrs)


class HistoryPlayerSerializer(serializers.Serializer[Person]):
    name = serializers.CharField(source="label")
    results = serializers.IntegerField()
    status = one_of(["known", "new", "unclear"])
    player = serializers.CharField(source="player.username", allow_null=True)
    candidates = serializers.SerializerMethodField()

    def get_candidates(self, person: Person) -> list[str]:
        return [player.username for player in person.candidates]


class HistoryPreviewSerializer(serializers.Serializer[Any]):
    counts = serializers.DictField(
        child=serializers.IntegerField(),
        help_text="Results that are `new`, `known` or `skipped`; `new_players` and `unclear_players`.",
    )
    notes = serializers.ListField(child=serializers.CharField(), source="history.notes")
    players = HistoryPlayerSerializer(many=True, source="people")


class PastImportSerializer(serializers.ModelSerializer[PastImport]):
    class Meta:
        model = PastImport
        fields = read_only_fields = ("id", "count", "first_day", "last_day", "created_at")


class PastResultSerializer(serializers.ModelSerializer[PastResult]):
    date = serializers.DateField(source="day")
    winner = serializers.CharField(source="winner.username")
    loser = serializers.CharField(source="loser.username")

    class Meta:
        model = PastResult
        fields = read_only_fields = ("id", "date", "winner", "loser", "length", "score", "event")


class HistoryExportSerializer(Body):
    columns = serializers.ListField(
        child=serializers.CharField(max_length=400, allow_blank=True),
        max_length=len(HEADINGS),
        required=False,
        help_text=f"In order, repeated or with commas between: {', '.join(HEADINGS)}.",
    )
    since = serializers.DateField(required=False)
    until = serializers.DateField(required=False)

    def validate_columns(self, given: list[str]) -> list[str]:
        return [name.strip() for names in given for name in names.split(",") if name.strip()]


class HistoryView(ClubView):
    parser_classes = [LongObjectParser, MultiPartParser]

    def history(self) -> tuple[History, Choices]:
        limits.spend("upload", self.request)
        given = self.read(HistorySerializer)
        source = given["file"].read() if "file" in given else given["text"]
        options = {name: given[name] for name in ("length", "encoding", "sheet") if name in given}
        return read_history(source, dates_are=given.get("dates", ""), **options), given.get("choices", {})


class PreviewHistory(HistoryView):
    @extend_schema(
        summary="Compare past results with the club's",
        request=HistorySerializer,
        responses=HistoryPreviewSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        plan = importing.preview(self.actor, self.own_club(slug), *self.history())
        return Response(HistoryPreviewSerializer(plan).data)


class PastResults(HistoryView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(
        summary="A club's imported results, newest first", responses=PastResultSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        found = club_at(slug).past_results.select_related("winner", "loser").order_by("-day", "-pk")
        return self.page(PastResultSerializer, found)

    @extend_schema(
        summary="Import all the past results that are new, or none",
        request=HistorySerializer,
        responses={201: HistoryPreviewSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        plan = importing.apply(self.actor, self.own_club(slug), *self.history())[0]
        return Response(HistoryPreviewSerializer(plan).data, 201)


class OnePastResult(ClubView):
    @extend_schema(summary="Remove an imported result", responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        importing.strike_out(self.actor, get_object_or_404(self.own_club(slug).past_results, pk=id))
        return Response(status=204)


class Imports(ClubView):
    @extend_schema(summary="A club's imports, newest first", responses=PastImportSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page(PastImportSerializer, self.own_club(slug).imports.order_by("-pk"))


class OneImport(ClubView):
    @extend_schema(summary="Take a whole import out again", responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        importing.take_out(self.actor, get_object_or_404(self.own_club(slug).imports, pk=id))
        return Response(status=204)


class ExportHistory(ClubView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="A club's rated results, imported and played here, as CSV",
        operation_id="clubs_results_export",
        parameters=[HistoryExportSerializer],
        responses={(200, "text/csv"): OpenApiTypes.STR},
    )
    def get(self, request: Request, slug: str) -> HttpResponse:
        club, asked = club_at(slug), self.read(HistoryExportSerializer)
        limits.spend("export", request)
        export = Export(request.user, club, **asked)
        return download(f"{club.slug}-results.csv", export.heading, export.rows())
