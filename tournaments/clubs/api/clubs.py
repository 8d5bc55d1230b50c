"""Clubs, their directors and their members."""

from django.utils.cache import add_never_cache_headers
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from players.selectors import find_player, player_named
from tournaments.clubs.api import serializers
from tournaments.clubs.api.base import ClubView
from tournaments.clubs.models import Club
from tournaments.clubs.selectors import club_at, members_of
from tournaments.clubs.services import clubs, members
from tournaments.core.searching import holds_words


class Clubs(ClubView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(summary="Clubs, by name", responses=serializers.ClubSerializer(many=True))
    def get(self, request: Request) -> Response:
        found = Club.objects.prefetch_related("directors").order_by("name", "pk")
        return self.page(serializers.ClubSerializer, found)

    @extend_schema(
        summary="Found a club",
        request=serializers.NewClubSerializer,
        responses={201: serializers.ClubSerializer},
    )
    def post(self, request: Request) -> Response:
        clubs.require_organiser(self.actor)
        club = clubs.create(self.actor, **self.read(serializers.NewClubSerializer))
        return Response(serializers.ClubSerializer(club).data, 201)


class OneClub(ClubView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(summary="A club", responses=serializers.ClubSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(serializers.ClubSerializer(club_at(slug)).data)

    @extend_schema(
        summary="Change a club",
        request=serializers.ClubChangeSerializer,
        responses=serializers.ClubSerializer,
    )
    def patch(self, request: Request, slug: str) -> Response:
        club = self.own_club(slug)
        clubs.update(self.actor, club, **self.read(serializers.ClubChangeSerializer, partial=True))
        return self.get(request, slug)


class Directors(ClubView):
    @extend_schema(
        summary="Add a director",
        request=serializers.ClubDirectorSerializer,
        responses={201: serializers.ClubSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        club = self.own_club(slug)
        player = find_player(self.read(serializers.ClubDirectorSerializer)["username"])
        clubs.add_director(self.actor, club, player.user if player else None)
        return Response(serializers.ClubSerializer(club).data, 201)


class OneDirector(ClubView):
    @extend_schema(summary="Remove a director", responses={204: None})
    def delete(self, request: Request, slug: str, username: str) -> Response:
        clubs.remove_director(self.actor, self.own_club(slug), player_named(username).user)
        return Response(status=204)


class Members(ClubView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(
        summary="A club's members, by name",
        parameters=[serializers.ClubMemberSearchSerializer],
        responses=serializers.ClubMemberSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        club, search = club_at(slug), self.read(serializers.ClubMemberSearchSerializer).get("q", "")
        is_director = club.is_directed_by(request.user)
        response = self.page(
            serializers.ClubMemberSerializer if is_director else serializers.PublicClubMemberSerializer,
            members_of(club).filter(holds_words("player__folded", search)),
        )
        add_never_cache_headers(response)
        return response

    @extend_schema(
        summary="Add a member",
        request=serializers.NewClubMemberSerializer,
        responses={201: serializers.ClubMemberSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        club, given = self.own_club(slug), self.read(serializers.NewClubMemberSerializer)
        player = player_named(given.pop("player")) if "player" in given else None
        return Response(
            serializers.ClubMemberSerializer(members.add(self.actor, club, player, **given)).data, 201
        )


class OneMember(ClubView):
    @extend_schema(
        summary="Change a member's details",
        request=serializers.ClubMemberChangeSerializer,
        responses=serializers.ClubMemberSerializer,
    )
    def patch(self, request: Request, slug: str, username: str) -> Response:
        member = members.member_of(self.own_club(slug), player_named(username))
        members.update(self.actor, member, **self.read(serializers.ClubMemberChangeSerializer, partial=True))
        return Response(serializers.ClubMemberSerializer(member).data)

    @extend_schema(summary="Remove a member, or leave", responses={204: None})
    def delete(self, request: Request, slug: str, username: str) -> Response:
        members.remove(self.actor, members.member_of(club_at(slug), player_named(username)))
        return Response(status=204)
