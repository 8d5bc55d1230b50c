"""Events as a club sees them: one after another."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from players.names import NAME_LENGTH
from players.selectors import player_named
from tournaments.brackets.api import answers
from tournaments.brackets.api.base import EventView
from tournaments.brackets.api.views.tournaments import Public
from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors.titles import titles_in, titles_of
from tournaments.brackets.services.lifecycle import copying
from tournaments.clubs.selectors import club_at
from tournaments.core.api.bodies import Body


class EventCopySerializer(Body):
    name = serializers.CharField(max_length=NAME_LENGTH, required=False)
    slug = serializers.SlugField(max_length=60, required=False)


class EventWinnersSerializer(serializers.Serializer[Any]):
    tournament = serializers.CharField(source="event.slug")
    name = serializers.CharField(source="event.name")
    finished_at = serializers.DateTimeField(source="event.finished_at")
    winners = answers.EntrySerializer(many=True)


class Copy(EventView):
    @extend_schema(
        summary="Create an event with this one's settings",
        request=EventCopySerializer,
        responses={201: answers.TournamentSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        new = copying.copy(self.actor, self.tournament(slug), **self.body(EventCopySerializer))
        return self.show_tournament(new, 201)


class ClubEvents(Public):
    @extend_schema(
        summary="A club's events, newest first", responses=answers.TournamentSummarySerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        return self.page(answers.TournamentSummarySerializer, club_at(slug).events.order_by("-pk"))


class ClubWinners(Public):
    @extend_schema(
        summary="Who won a club's events, newest first", responses=EventWinnersSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        finished = (
            club_at(slug).events.filter(status=Tournament.Status.FINISHED).order_by("-finished_at", "-pk")
        )
        titles = titles_in(self.paginate_queryset(finished) or ())
        return self.get_paginated_response(EventWinnersSerializer(titles, many=True).data)


class Titles(Public):
    @extend_schema(
        summary="The events that a player has won", responses=answers.TournamentSummarySerializer(many=True)
    )
    def get(self, request: Request, username: str) -> Response:
        return self.page(answers.TournamentSummarySerializer, titles_of(player_named(username)))
