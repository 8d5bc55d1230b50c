from typing import Any

from rest_framework import serializers

from tournaments.matches.api.schema import MatchEventSerializer, MatchSerializer


class ExportSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(help_text="Of this file's format.")
    match = MatchSerializer()
    events = MatchEventSerializer(many=True)


class IdsQuerySerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField(
        min_value=0, required=False, help_text="The position after this event. By default, the present one."
    )


class IdsSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField()
    position_id = serializers.CharField()
    match_id = serializers.CharField()
    gnubg_id = serializers.CharField(help_text="The Position ID and the Match ID, with a colon between.")
    xgid = serializers.CharField()
    url = serializers.CharField(
        allow_null=True,
        help_text="The page that analyses the position. Null until the match is over, and between games.",
    )


class FileWarningSerializer(serializers.Serializer[Any]):
    game = serializers.IntegerField()
    line = serializers.IntegerField()
    text = serializers.CharField()


class TranscriptSerializer(serializers.Serializer[Any]):
    names = serializers.ListField(child=serializers.CharField(), help_text="As the file has them, by seat.")
    warnings = FileWarningSerializer(many=True)
    unit = serializers.CharField(
        required=False,
        help_text="`move` where a warning's `line` counts its game's moves: in all but .mat files.",
    )
