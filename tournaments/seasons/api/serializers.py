from typing import Any, cast

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from tournaments.brackets.api.fields import HomeField, entry_id
from tournaments.clubs.models import Club
from tournaments.core.api.bodies import Body
from tournaments.formats.points import PLACES_BY, WIN_BY
from tournaments.seasons.models import MAX_MOVING, Season

Answer = serializers.Serializer[Any]


@extend_schema_field(
    {
        "type": "object",
        "nullable": True,
        "properties": {
            "attend": {"type": "number"},
            "win": {"type": "number"},
            "win_by": {"type": "string", "description": ", ".join(WIN_BY)},
            "places": {"type": "array", "items": {"type": "number"}},
            "places_by": {"type": "string", "description": ", ".join(PLACES_BY)},
            "best": {"type": "integer", "nullable": True},
        },
    },
    component_name="PointsScheme",
)
class SchemeField(serializers.JSONField):
    """Passed on as it came: the same code reads a scheme for the admin and for the API."""


def _moving(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=MAX_MOVING, required=False, **options)


class NextSeasonSerializer(Body):
    name = serializers.CharField(max_length=100)
    slug = serializers.SlugField(max_length=60)
    up = _moving(help_text="How many go up, and down, between each two divisions.")
    up_wins = _moving(allow_null=True, help_text="Instead, at least so many wins go up.")
    down_wins = _moving(allow_null=True, help_text="Instead, at most so many wins go down.")


class SeasonSettingsSerializer(NextSeasonSerializer):
    club = serializers.SlugField(max_length=60, help_text="Its slug.")
    points = SchemeField(required=False, allow_null=True)

    def validate_club(self, slug: str) -> Club:
        return cast(Club, HomeField("club").to_internal_value(slug))


class SeasonFilterSerializer(Body):
    club = serializers.SlugField(max_length=60, required=False)


class DivisionChangeSerializer(Body):
    entry = entry_id()
    to = serializers.SlugField(max_length=60, help_text="The slug of the other division's event.")


class SeasonSerializer(serializers.ModelSerializer[Season]):
    club = serializers.SlugRelatedField[Club]("slug", read_only=True)
    previous = serializers.SlugRelatedField[Season]("slug", read_only=True, allow_null=True)
    points = SchemeField(allow_null=True)
    events = serializers.SerializerMethodField(
        help_text="Slugs: divisions from the top, then the oldest first."
    )

    class Meta:
        model = Season
        fields = ["slug", "name", "club", "points", "up", "up_wins", "down_wins", "previous", "events"]

    def get_events(self, season: Season) -> list[str]:
        events = sorted(
            season.events.all(), key=lambda event: (event.division is None, event.division, event.pk)
        )
        return [event.slug for event in events]


class NewSeasonSerializer(SeasonSerializer):
    left_out = serializers.ListField(child=serializers.CharField(), required=False, help_text="Names.")

    class Meta(SeasonSerializer.Meta):
        fields = [*SeasonSerializer.Meta.fields, "left_out"]


class EarningSerializer(Answer):
    tournament = serializers.CharField(source="event.slug")
    place = serializers.IntegerField(source="showing.place")
    for_attending = serializers.FloatField(source="earning.attend")
    for_wins = serializers.FloatField(source="earning.wins")
    for_place = serializers.FloatField(source="earning.place")
    points = serializers.FloatField(source="earning.total")
    counts = serializers.BooleanField(help_text="False where it is not among the player's `best`.")


class SeasonStandingSerializer(Answer):
    rank = serializers.IntegerField()
    shared = serializers.BooleanField()
    name = serializers.CharField()
    player = serializers.CharField(source="player.username")
    points = serializers.FloatField()
    division = serializers.IntegerField(allow_null=True)
    events = EarningSerializer(source="parts", many=True)


class PublishedSchemeSerializer(Answer):
    slug = serializers.CharField()
    name = serializers.CharField()
    points = SchemeField(source="scheme.to_json")
