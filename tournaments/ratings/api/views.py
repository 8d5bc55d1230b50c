from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players.selectors import player_named
from tournaments.clubs.api.base import ClubView
from tournaments.clubs.selectors import club_at
from tournaments.ratings import careers, selectors
from tournaments.ratings.api import serializers
from tournaments.ratings.models import Change, Rating


@extend_schema(parameters=[serializers.RatingSearchSerializer])
class RatingList(ListAPIView[Rating]):
    """The rating list, best first."""

    permission_classes = [AllowAny]
    serializer_class = serializers.RatingSerializer
    queryset = Rating.objects.none()

    def get_queryset(self) -> QuerySet[Rating]:
        query = serializers.RatingSearchSerializer(data=self.request.query_params)
        query.is_valid(raise_exception=True)
        search = query.validated_data["q"]
        return selectors.ratings_matching(search) if search else selectors.rating_list()


class ClubRatings(ClubView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="The rating list from this club's results alone",
        parameters=[serializers.RatingSearchSerializer],
        responses=serializers.RatingSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        ratings = selectors.club_ratings(club_at(slug), self.read(serializers.RatingSearchSerializer)["q"])
        return self.page(serializers.RatingSerializer, ratings)


class PlayersClubs(ClubView):
    permission_classes = [AllowAny]

    @extend_schema(summary="A player's clubs", responses=serializers.AtClubSerializer(many=True))
    def get(self, request: Request, username: str) -> Response:
        return self.page(serializers.AtClubSerializer, careers.at_clubs(player_named(username)))


class Opponents(ClubView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="A player's record against each opponent",
        responses=serializers.HeadToHeadSerializer(many=True),
    )
    def get(self, request: Request, username: str) -> Response:
        records = careers.head_to_head(player_named(username), careers.MOST_OPPONENTS)
        return self.page(serializers.HeadToHeadSerializer, records)


class RatingHistory(ListAPIView[Change]):
    """Each rated result of a player, newest first, with their rating before and after it."""

    permission_classes = [AllowAny]
    serializer_class = serializers.RatingChangeSerializer
    queryset = Change.objects.none()

    def get_queryset(self) -> QuerySet[Change]:
        return careers.results_of(player_named(self.kwargs["username"]))


class Profile(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=serializers.ProfileSerializer)
    def get(self, request: Request, username: str) -> Response:
        """A player's rating, records against their most frequent opponents, and latest hosted matches."""
        profile = careers.profile_of(player_named(username))
        return Response(serializers.ProfileSerializer(profile).data)
