from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api.answers import EntrySerializer
from tournaments.brackets.api.base import EventView
from tournaments.brackets.models import Entry
from tournaments.core.api.shared import shared_answer
from tournaments.seasons import services
from tournaments.seasons.api import serializers as shapes
from tournaments.seasons.models import Season
from tournaments.seasons.schemes import SCHEMES
from tournaments.seasons.selectors.tables import edition_of, table
from tournaments.seasons.services import keeping, promotion


class SeasonView(EventView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    def own_season(self, slug: str) -> Season:
        season = get_object_or_404(Season, slug=slug)
        keeping.require_director(self.actor, season)
        return season


class Seasons(SeasonView):
    @extend_schema(
        summary="Seasons, newest first",
        parameters=[shapes.SeasonFilterSerializer],
        responses=shapes.SeasonSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        found = Season.objects.select_related("club", "previous").prefetch_related("events").order_by("-pk")
        club = self.query(shapes.SeasonFilterSerializer).get("club")
        return self.page(shapes.SeasonSerializer, found.filter(club__slug=club) if club else found)

    @extend_schema(
        summary="Create a season",
        request=shapes.SeasonSettingsSerializer,
        responses={201: shapes.SeasonSerializer},
    )
    def post(self, request: Request) -> Response:
        season = services.create(self.actor, self.body(shapes.SeasonSettingsSerializer))
        return Response(shapes.SeasonSerializer(season).data, 201)


class OneSeason(SeasonView):
    @extend_schema(summary="A season", responses=shapes.SeasonSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(shapes.SeasonSerializer(get_object_or_404(Season, slug=slug)).data)

    @extend_schema(
        summary="Change a season", request=shapes.SeasonSettingsSerializer, responses=shapes.SeasonSerializer
    )
    def patch(self, request: Request, slug: str) -> Response:
        season, given = self.own_season(slug), self.body(shapes.SeasonSettingsSerializer, partial=True)
        return Response(shapes.SeasonSerializer(services.update(self.actor, season, given)).data)

    @extend_schema(summary="Delete a season that has no events", responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        services.delete(self.actor, self.own_season(slug))
        return Response(status=204)


class Standings(SeasonView):
    @extend_schema(summary="A season's table", responses=shapes.SeasonStandingSerializer(many=True))
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        return shared_answer(
            request,
            edition_of(slug),
            lambda: self.page(shapes.SeasonStandingSerializer, table(get_object_or_404(Season, slug=slug))),
        )


class Next(SeasonView):
    @extend_schema(
        summary="Make a league's next season",
        request=shapes.NextSeasonSerializer,
        responses={201: shapes.NewSeasonSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        made = promotion.next_season(
            self.actor, self.own_season(slug), **self.body(shapes.NextSeasonSerializer)
        )
        left_out = {"left_out": [entry.label for entry in made.left_out]}
        return Response({**shapes.SeasonSerializer(made.season).data, **left_out}, 201)


class Move(SeasonView):
    @extend_schema(
        summary="Move a player to another division",
        request=shapes.DivisionChangeSerializer,
        responses=EntrySerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        season, given = self.own_season(slug), self.body(shapes.DivisionChangeSerializer)
        entry = get_object_or_404(Entry, tournament__season=season, pk=given["entry"])
        to = get_object_or_404(season.events, slug=given["to"])
        return Response(EntrySerializer(promotion.move(self.actor, season, entry, to)).data)


class Schemes(SeasonView):
    @extend_schema(
        summary="Published points schemes, to start from",
        responses=shapes.PublishedSchemeSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        return self.page(shapes.PublishedSchemeSerializer, list(SCHEMES.values()))
