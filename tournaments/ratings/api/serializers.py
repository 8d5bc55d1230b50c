from typing import Any

from rest_framework import serializers

from players.names import NAME_LENGTH
from tournaments.ratings.models import Change, Rating


class RatingSearchSerializer(serializers.Serializer[None]):
    q = serializers.CharField(
        max_length=NAME_LENGTH, default="", allow_blank=True, help_text="Part of a name."
    )


class RatingSerializer(serializers.ModelSerializer[Rating]):
    rank = serializers.IntegerField()
    player = serializers.CharField(source="player.username")
    name = serializers.CharField(source="player.name")
    provisional = serializers.BooleanField(
        help_text="Experience is under 400, so the rating still moves fast."
    )

    class Meta:
        model = Rating
        fields = (
            "rank",
            "player",
            "name",
            "rating",
            "experience",
            "provisional",
            "wins",
            "losses",
            "played_at",
        )


class RatingChangeSerializer(serializers.ModelSerializer[Change]):
    opponent = serializers.CharField(source="opponent.username")
    length = serializers.IntegerField(source="result.length")
    credit = serializers.FloatField(
        source="result.credit",
        help_text="The winner's share of the usual gain. Under 1 if little was played.",
    )
    event = serializers.CharField(source="result.label", allow_blank=True)
    link = serializers.CharField(source="result.link", allow_blank=True)

    class Meta:
        model = Change
        fields = (
            "at",
            "opponent",
            "won",
            "length",
            "credit",
            "before",
            "rating",
            "experience",
            "event",
            "link",
        )


class WinLossSerializer(serializers.Serializer[Any]):
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()


class HeadToHeadSerializer(serializers.Serializer[Any]):
    opponent = serializers.CharField(source="opponent.username")
    rated = WinLossSerializer()
    unrated = WinLossSerializer()
    imported = WinLossSerializer(help_text="From the histories that clubs have brought in.")


class AtClubSerializer(serializers.Serializer[Any]):
    club = serializers.CharField(source="club.slug")
    name = serializers.CharField(source="club.name")
    rating = RatingSerializer(allow_null=True)


class RecentMatchSerializer(serializers.Serializer[Any]):
    match = serializers.IntegerField(source="match.pk")
    opponent = serializers.CharField(source="opponent.username")
    score = serializers.ListField(child=serializers.IntegerField(), help_text="This player's first.")
    won = serializers.BooleanField(allow_null=True)
    finished_at = serializers.DateTimeField(source="match.finished_at")


class MeanPRSerializer(serializers.Serializer[Any]):
    pr = serializers.FloatField(help_text="Lower is better.")
    matches = serializers.IntegerField()
    decisions = serializers.IntegerField()


class ProfileSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="player.username")
    name = serializers.CharField(source="player.name")
    is_bot = serializers.BooleanField(source="player.is_bot")
    is_engine = serializers.BooleanField(
        source="player.is_engine", help_text="An account that a program plays."
    )
    rating = RatingSerializer(allow_null=True)
    mean_pr = MeanPRSerializer(allow_null=True)
    head_to_head = HeadToHeadSerializer(many=True)
    recent_matches = RecentMatchSerializer(many=True)
