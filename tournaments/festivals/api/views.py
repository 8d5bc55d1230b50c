from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.brackets.api.base import EventView
from tournaments.core.refusals import Forbidden, Missing
from tournaments.festivals.api import serializers
from tournaments.festivals.api.serializers import BreakSerializer, FestivalSerializer, ReservationSerializer
from tournaments.festivals.models import Festival
from tournaments.festivals.selectors import matches, room
from tournaments.festivals.services import breaks, reservations, setup
from tournaments.festivals.services.room import require_director


class FestivalView(EventView):
    def festival(self, slug: str) -> Festival:
        festival = Festival.objects.filter(slug=slug).first()
        if festival is None:
            raise Missing(_("There is no festival with that slug."))
        return festival

    def directed(self, slug: str) -> Festival:
        require_director(self.actor, festival := self.festival(slug))
        return festival


class Festivals(FestivalView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(summary="Festivals, newest first", responses=FestivalSerializer(many=True))
    def get(self, request: Request) -> Response:
        found = Festival.objects.select_related("club").prefetch_related("events")
        return self.page(FestivalSerializer, found.order_by("-pk"))

    @extend_schema(
        summary="Create a festival",
        request=serializers.NewFestivalSerializer,
        responses={201: FestivalSerializer},
    )
    def post(self, request: Request) -> Response:
        setup.require_organiser(self.actor)
        settings = self.body(serializers.NewFestivalSerializer)
        weekend = settings.pop("weekend")
        return Response(FestivalSerializer(setup.create(self.actor, settings, weekend)).data, 201)


class OneFestival(FestivalView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(summary="A festival and its events", responses=FestivalSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(FestivalSerializer(self.festival(slug)).data)

    @extend_schema(
        summary="Change a festival",
        request=serializers.FestivalSettingsSerializer,
        responses=FestivalSerializer,
    )
    def patch(self, request: Request, slug: str) -> Response:
        festival, settings = (
            self.directed(slug),
            self.body(serializers.FestivalSettingsSerializer, partial=True),
        )
        return Response(FestivalSerializer(setup.update(self.actor, festival, settings)).data)

    @extend_schema(summary="Delete a festival that has no events", responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        setup.delete(self.actor, self.festival(slug))
        return Response(status=204)


class Matches(FestivalView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="The open matches by table or, with `q`, all those of whoever has that name",
        parameters=[serializers.MatchSearchSerializer],
        responses=serializers.ListingSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        festival, sought = self.festival(slug), self.query(serializers.MatchSearchSerializer).get("q")
        if not sought:
            return self.page(serializers.ListingSerializer, matches.open_matches(festival))
        people = matches.likeliest(festival, sought)
        found = {each.key: each for player in people for each in matches.matches_of(festival, player)}
        return self.page(serializers.ListingSerializer, list(found.values()))


class HoldUps(FestivalView):
    @extend_schema(summary="Who holds up what", responses=serializers.HoldUpSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        festival = self.festival(slug)
        if not room.festivals_for(self.actor).filter(pk=festival.pk).exists():
            raise Forbidden(_("Only those who help to run the festival can see that."))
        return self.page(
            serializers.HoldUpSerializer, room.hold_ups(festival, matches.open_matches(festival))
        )


class Breaks(FestivalView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(summary="The break that is on, and those to come", responses=BreakSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page(BreakSerializer, self.festival(slug).breaks.not_over(timezone.now()))

    @extend_schema(
        summary="Hold new matches back",
        request=serializers.NewBreakSerializer,
        responses={201: BreakSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        made = breaks.hold(self.actor, self.directed(slug), **self.body(serializers.NewBreakSerializer))
        return Response(BreakSerializer(made).data, 201)


class OneBreak(FestivalView):
    @extend_schema(summary="Call off a break", responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        breaks.cancel(self.actor, get_object_or_404(self.directed(slug).breaks, pk=id))
        return Response(status=204)


class Resume(FestivalView):
    @extend_schema(summary="End the break now", request=None, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        breaks.resume(self.actor, self.festival(slug))
        return Response(status=204)


class Reservations(FestivalView):
    @extend_schema(summary="The reserved tables", responses=ReservationSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page(ReservationSerializer, self.directed(slug).reservations.select_related("player"))

    @extend_schema(
        summary="Reserve a table",
        request=serializers.NewReservationSerializer,
        responses={201: ReservationSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        made = reservations.reserve(
            self.actor, self.directed(slug), **self.body(serializers.NewReservationSerializer)
        )
        return Response(ReservationSerializer(made).data, 201)


class OneReservation(FestivalView):
    @extend_schema(summary="Give a reserved table back to the room", responses={204: None})
    def delete(self, request: Request, slug: str, table: int) -> Response:
        reservations.release(self.actor, self.festival(slug), table)
        return Response(status=204)
