from typing import Any

from rest_framework import serializers

from players.names import NAME_LENGTH
from tournaments.brackets.api.encounters import WAITING_HELP
from tournaments.brackets.api.fields import HomeField, ScoreField, UsernameField
from tournaments.core.api.bodies import Body
from tournaments.core.api.fields import one_of, two
from tournaments.festivals.models import Break, Festival
from tournaments.festivals.services.setup import SETTINGS
from tournaments.formats.settings import MAX_FIELD

Answer = serializers.Serializer[Any]


class FestivalSettingsSerializer(Body, serializers.ModelSerializer[Festival]):
    slug = serializers.SlugField(max_length=60)
    club = HomeField("club")

    class Meta:
        model = Festival
        fields = list(SETTINGS)


class NewFestivalSerializer(FestivalSettingsSerializer):
    weekend = serializers.BooleanField(
        default=False, help_text="Adds a main event, a jackpot, doubles and blitz qualifiers."
    )

    class Meta(FestivalSettingsSerializer.Meta):
        fields = [*SETTINGS, "weekend"]


class FestivalSerializer(serializers.ModelSerializer[Festival]):
    club = HomeField("club")
    events = serializers.SerializerMethodField(help_text="Slugs, the highest priority first.")

    class Meta:
        model = Festival
        fields = ["id", *SETTINGS, "events"]

    def get_events(self, festival: Festival) -> list[str]:
        return [
            each.slug for each in sorted(festival.events.all(), key=lambda each: (-each.priority, each.pk))
        ]


class MatchSearchSerializer(Body):
    q = serializers.CharField(
        max_length=NAME_LENGTH, required=False, help_text="Words of a name, or a username."
    )


class ListingSerializer(Answer):
    tournament = serializers.CharField(source="event.slug")
    pairing = serializers.IntegerField(source="pairing.pk")
    board = serializers.IntegerField(source="board.number", allow_null=True, help_text="In an encounter.")
    title = serializers.CharField(source="pairing.title")
    status = one_of(["waiting", "ready", "playing", "finished", "void"], source="row.status")
    names = two(serializers.CharField(allow_blank=True))
    table = serializers.IntegerField(allow_null=True)
    waiting = serializers.CharField(source="why", allow_blank=True, help_text=WAITING_HELP)
    match = serializers.IntegerField(source="row.match_id", allow_null=True)
    winner = serializers.IntegerField(source="row.winner_id", allow_null=True, help_text="An entry's id.")
    score = ScoreField(source="row.score")


class HoldUpSerializer(Answer):
    player = serializers.CharField(source="player.username")
    name = serializers.CharField(source="player.name")
    playing = serializers.BooleanField(source="is_playing", help_text="Otherwise wanted there first.")
    at = ListingSerializer()
    waiting = ListingSerializer(many=True)


class NewBreakSerializer(Body):
    kind = serializers.ChoiceField(Break.Kind.choices, default=Break.Kind.BREAK.value)
    starts_at = serializers.DateTimeField(required=False, help_text="Left out: now.")
    ends_at = serializers.DateTimeField(required=False, help_text="Left out: until play is resumed.")


class BreakSerializer(Answer):
    id = serializers.IntegerField()
    kind = one_of(Break.Kind.values)
    starts_at = serializers.DateTimeField()
    ends_at = serializers.DateTimeField(allow_null=True)


class NewReservationSerializer(Body):
    table = serializers.IntegerField(min_value=1, max_value=MAX_FIELD)
    player = UsernameField(required=False, help_text="All their matches are played there.")


class ReservationSerializer(Answer):
    table = serializers.IntegerField()
    player = serializers.CharField(source="player.username", allow_null=True)
