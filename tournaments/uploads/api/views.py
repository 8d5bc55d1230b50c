from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api.base import EventView
from tournaments.brackets.selectors.roles import Role
from tournaments.brackets.services.locking import require
from tournaments.core import limits
from tournaments.uploads import selectors, services
from tournaments.uploads.api import serializers
from tournaments.uploads.models import Upload


class UploadView(EventView):
    needs = Role.ASSISTANT

    def upload(self, id: int) -> Upload:
        upload = get_object_or_404(Upload.objects.select_related("tournament"), pk=id)
        require(self.role_in(upload.tournament), self.needs)
        return upload


class Uploads(UploadView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        summary="What became of each match file sent", responses=serializers.UploadSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        return self.page(serializers.UploadSerializer, selectors.uploads(self.tournament(slug)))

    @extend_schema(
        summary="Send many match files, to be attached to the pairings that their names fit",
        request=serializers.MatchFilesSerializer,
        responses={202: serializers.UploadsReceivedSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        tournament = self.tournament(slug)
        limits.spend("upload", request)
        sent = self.body(serializers.MatchFilesSerializer)["file"]
        received = services.receive(self.actor, tournament, ((each.name, each.read()) for each in sent))
        return Response({"received": received, **selectors.progress(tournament)}, status=202)


class Progress(UploadView):
    @extend_schema(
        summary="How many of the files sent have been read", responses=serializers.UploadProgressSerializer
    )
    def get(self, request: Request, slug: str) -> Response:
        return Response(selectors.progress(self.tournament(slug)))


class OneUpload(UploadView):
    @extend_schema(summary="Take a file off the list", responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        services.remove(self.actor, self.upload(id))
        return Response(status=204)


class Attach(UploadView):
    @extend_schema(
        summary="Say which pairing a file belongs to",
        request=serializers.UploadPlaceSerializer,
        responses=serializers.UploadSerializer,
    )
    def post(self, request: Request, id: int) -> Response:
        upload, given = self.upload(id), self.body(serializers.UploadPlaceSerializer)
        limits.spend("upload", request)
        services.attach(
            self.actor, upload, self.pairing(given["pairing"]), given["left"], given.get("winner")
        )
        return Response(serializers.UploadSerializer(self.upload(id)).data)
