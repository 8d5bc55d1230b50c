from typing import Any

from rest_framework import serializers


class RosterSerializer(serializers.Serializer[Any]):
    """Either `text` or, as multipart/form-data, `file`."""

    text = serializers.CharField(required=False, trim_whitespace=False)
    file = serializers.FileField(required=False, help_text="CSV or xlsx.")
    encoding = serializers.CharField(max_length=40, allow_blank=True, default="")
    sheet = serializers.CharField(max_length=100, allow_blank=True, default="")
    choices = serializers.DictField(
        child=serializers.CharField(max_length=40),
        required=False,
        help_text="By row number: a username, `@new` or `@skip`. In a form, send `choices.ROW`.",
    )

    def validate_choices(self, choices: dict[str, str]) -> dict[int, str]:
        if not all(row.isascii() and row.isdigit() and len(row) < 10 for row in choices):
            raise serializers.ValidationError("Each key must be a row number.")
        return {int(row): choice for row, choice in choices.items()}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("text" in attrs) == ("file" in attrs):
            raise serializers.ValidationError("Send exactly one of 'text' and 'file'.")
        return attrs


class RosterRowSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField(source="line.row")
    name = serializers.CharField(source="line.name", allow_blank=True)
    status = serializers.CharField(help_text="`known`, `new`, `duplicate`, `skipped` or `unclear`.")
    player = serializers.CharField(source="player.username", allow_null=True)
    reason = serializers.CharField(allow_blank=True)
    candidates = serializers.SerializerMethodField()

    def get_candidates(self, verdict: Any) -> list[str]:
        return [known.username for known in verdict.candidates]


class RosterPreviewSerializer(serializers.Serializer[Any]):
    rows = RosterRowSerializer(many=True, source="verdicts")
    counts = serializers.DictField(child=serializers.IntegerField())
    notes = serializers.ListField(child=serializers.CharField())
