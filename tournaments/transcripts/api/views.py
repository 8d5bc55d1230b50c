from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import AllowAny
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournaments.core.refusals import Missing
from tournaments.matches.selectors import match_by_id
from tournaments.transcripts import selectors
from tournaments.transcripts.api import schema


class AnyAccept(DefaultContentNegotiation):
    """A file has one form, whatever the client asks for, and errors are JSON."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        return JSONRenderer(), JSONRenderer.media_type


def _attachment(download: selectors.Download) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, download.name)}
    return HttpResponse(download.text, content_type=download.content_type, headers=headers)


class MatExport(APIView):
    permission_classes = [AllowAny]
    content_negotiation_class = AnyAccept

    @extend_schema(
        summary="A match as a .mat file",
        description="For backgammon, Nackgammon and Hypergammon. Other games answer 409.",
        operation_id="matches_export_mat",
        responses={(200, "text/plain"): OpenApiTypes.STR},
    )
    def get(self, request: Request, id: int) -> HttpResponse:
        return _attachment(selectors.mat_export(match_by_id(id)))


class SgfExport(APIView):
    permission_classes = [AllowAny]
    content_negotiation_class = AnyAccept

    @extend_schema(
        summary="A match as GNU Backgammon's .sgf file",
        description="For backgammon, Nackgammon and Hypergammon. Other games answer 409.",
        operation_id="matches_export_sgf",
        responses={(200, "text/plain"): OpenApiTypes.STR},
    )
    def get(self, request: Request, id: int) -> HttpResponse:
        return _attachment(selectors.sgf_export(match_by_id(id)))


class JsonExport(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="A match of any game, with its whole log",
        operation_id="matches_export_json",
        responses=schema.ExportSerializer,
    )
    def get(self, request: Request, id: int) -> HttpResponse:
        return _attachment(selectors.json_export(match_by_id(id)))


class MatchIds(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="The Position ID, Match ID and XGID at any point of a match",
        description="Games with pins, blocks or waiting checkers have none, and answer 409.",
        parameters=[schema.IdsQuerySerializer],
        responses=schema.IdsSerializer,
    )
    def get(self, request: Request, id: int) -> Response:
        query = schema.IdsQuerySerializer().run_validation(request.query_params)
        return Response(selectors.ids_at(match_by_id(id), query.get("seq")))


class ImportReport(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="The warnings of an imported match's file", responses=schema.TranscriptSerializer)
    def get(self, request: Request, id: int) -> Response:
        if report := selectors.import_report(match_by_id(id)):
            return Response(report)
        raise Missing(_("That match was played here, so it came from no file."))
