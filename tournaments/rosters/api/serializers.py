from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from tournaments.brackets.api.requests import UndoSerializer


def with_one_source(attrs: dict[str, Any]) -> dict[str, Any]:
    if ("text" in attrs) == ("file" in attrs):
        raise serializers.ValidationError(_("Send exactly one of 'text' and 'file'."))
    return attrs


class RosterSerializer(UndoSerializer):
    """Either `text` or, as multipart/form-data, `file`."""

    text = serializers.CharField(required=False, trim_whitespace=False)
    file = serializers.FileField(required=False, help_text="CSV or xlsx.")
    encoding = serializers.CharField(max_length=40, allow_blank=True, default="")
    sheet = serializers.CharField(max_length=100, allow_blank=True, default="")
    name_column = serializers.CharField(
        max_length=200,
        allow_blank=True,
        default="",
        help_text="A heading, or a column's number from 1. `2+1` joins two. Empty: work it out.",
    )
    choices = serializers.DictField(
        child=serializers.CharField(max_length=40),
        required=False,
        help_text="By row number: a username, `@new`, `@skip`, or `@keep` for a row in `left_out`. "
        "In a form, send `choices.ROW`.",
    )

    def validate_choices(self, choices: dict[str, str]) -> dict[int, str]:
        if not all(row.isascii() and row.isdigit() and len(row) < 10 for row in choices):
            raise serializers.ValidationError(_("Each key must be a row number."))
        return {int(row): choice for row, choice in choices.items()}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return with_one_source(attrs)


class RosterRowSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField(source="line.row")
    name = serializers.CharField(source="line.name", allow_blank=True)
    remark = serializers.CharField(
        source="line.remark", allow_blank=True, help_text="What stood beside the name."
    )
    status = serializers.CharField(help_text="`known`, `new`, `duplicate`, `skipped` or `unclear`.")
    player = serializers.CharField(source="player.username", allow_null=True)
    reason = serializers.CharField(allow_blank=True)
    candidates = serializers.SerializerMethodField()

    def get_candidates(self, verdict: Any) -> list[str]:
        return [known.username for known in verdict.candidates]


class LeftOutRowSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField()
    text = serializers.CharField()
    reason = serializers.CharField()


class RosterPreviewSerializer(serializers.Serializer[Any]):
    rows = RosterRowSerializer(many=True, source="verdicts")
    counts = serializers.DictField(child=serializers.IntegerField())
    notes = serializers.ListField(child=serializers.CharField(), source="roster.notes")
    left_out = LeftOutRowSerializer(
        many=True, source="roster.left_out", help_text="Rows not taken for players."
    )
    columns = serializers.ListField(
        child=serializers.CharField(allow_blank=True),
        source="roster.columns",
        help_text="Each column's heading, or else its first cell.",
    )
    name_columns = serializers.ListField(
        child=serializers.IntegerField(),
        source="roster.name_columns",
        help_text="Where the names were read, counted from 1. Empty if each line was read whole.",
    )
