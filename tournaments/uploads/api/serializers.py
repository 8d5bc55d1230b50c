from typing import Any

from rest_framework import serializers

from tournaments.core.api.bodies import Body
from tournaments.uploads.models import Upload

MAX_ID = 2**63 - 1


class MatchFilesSerializer(Body):
    file = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        allow_empty=False,
        help_text="Up to ten match files or zips of them.",
    )


class UploadPlaceSerializer(Body):
    pairing = serializers.IntegerField(min_value=1, max_value=MAX_ID)
    left = serializers.IntegerField(
        min_value=1, max_value=MAX_ID, help_text="The entry of the file's first name."
    )
    winner = serializers.IntegerField(
        min_value=1, max_value=MAX_ID, required=False, help_text="An entry, for a file that breaks off."
    )


class UploadSerializer(serializers.ModelSerializer[Upload]):
    status = serializers.CharField(help_text="`waiting`, `attached`, `unplaced` or `refused`.")
    players = serializers.ListField(
        child=serializers.CharField(), help_text="The file's names, once it is read."
    )
    problem = serializers.CharField()

    class Meta:
        model = Upload
        fields = ("id", "name", "status", "players", "pairing", "warnings", "problem")


class UploadProgressSerializer(serializers.Serializer[Any]):
    total = serializers.IntegerField()
    waiting = serializers.IntegerField()
    attached = serializers.IntegerField()
    unplaced = serializers.IntegerField()
    refused = serializers.IntegerField()


class UploadsReceivedSerializer(UploadProgressSerializer):
    received = serializers.IntegerField(help_text="How many of these files were not yet listed.")
