from typing import ClassVar, cast

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api.base import EventView
from tournaments.brackets.models import Tournament
from tournaments.clubs.models import Club
from tournaments.core import limits
from tournaments.festivals.models import Festival
from tournaments.notifications.api import serializers as shapes
from tournaments.notifications.models import Announcement
from tournaments.notifications.models.messages import Audience
from tournaments.notifications.selectors.announcements import shown_to
from tournaments.notifications.services import announcing


class ToEvent(EventView):
    permission_classes = [IsAuthenticatedOrReadOnly]
    model: ClassVar[type[Audience]] = Tournament

    @extend_schema(
        summary="Announcements, the latest first", responses=shapes.AnnouncementSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        return self.page(shapes.AnnouncementSerializer, shown_to(self._audience(slug)))

    @extend_schema(
        summary="Announce", request=shapes.TextSerializer, responses={201: shapes.AnnouncementSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        announcing.require_voice(self.actor, audience := self._audience(slug))
        given = self.body(shapes.TextSerializer)
        limits.spend("announcement", request)
        return Response(
            shapes.AnnouncementSerializer(announcing.announce(self.actor, audience, **given)).data, 201
        )

    def _audience(self, slug: str) -> Audience:
        return cast(Audience, get_object_or_404(self.model, slug=slug))


class ToFestival(ToEvent):
    model = Festival


class ToClub(ToEvent):
    model = Club


class OneAnnouncement(EventView):
    @extend_schema(summary="Take an announcement down", responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        announcing.take_down(self.actor, get_object_or_404(Announcement, pk=id))
        return Response(status=204)
