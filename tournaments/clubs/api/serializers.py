from typing import Any

from rest_framework import serializers

from players.names import NAME_LENGTH, USERNAME_LENGTH
from tournaments.clubs.models import HIGHEST_RATING, LOWEST_RATING, Claim, Club, Member
from tournaments.clubs.services.checks import MESSAGE_LENGTH
from tournaments.core.api.bodies import Body
from tournaments.core.api.fields import one_of, optional_text


def _username(**options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=USERNAME_LENGTH, help_text="A username.", **options)


class ClubChangeSerializer(Body):
    name = serializers.CharField(max_length=NAME_LENGTH)
    description = optional_text(4000)


class NewClubSerializer(ClubChangeSerializer):
    slug = serializers.SlugField(max_length=60)


class ClubSerializer(serializers.ModelSerializer[Club]):
    directors: "serializers.SlugRelatedField[Any]" = serializers.SlugRelatedField(
        slug_field="username", many=True, read_only=True
    )
    url = serializers.CharField(source="get_absolute_url")

    class Meta:
        model = Club
        fields = read_only_fields = ("slug", "name", "description", "directors", "url")


class ClubDirectorSerializer(Body):
    username = _username()


class ClubMemberSearchSerializer(Body):
    q = optional_text(NAME_LENGTH)


class ClubMemberChangeSerializer(Body):
    name = serializers.CharField(
        max_length=NAME_LENGTH, required=False, help_text="Of someone with no account."
    )
    note = optional_text(100)
    number = optional_text(30)
    email = optional_text(254)
    phone = optional_text(40)
    starting_rating = serializers.IntegerField(
        min_value=LOWEST_RATING, max_value=HIGHEST_RATING, required=False, allow_null=True
    )


class NewClubMemberSerializer(ClubMemberChangeSerializer):
    """Exactly one of `player` and `name`. A name is always someone new."""

    player = _username(required=False)


class PublicClubMemberSerializer(serializers.Serializer[Member]):
    username = serializers.CharField(source="player.username")
    name = serializers.CharField(source="player.name")
    has_account = serializers.SerializerMethodField()

    def get_has_account(self, member: Member) -> bool:
        return member.player.user_id is not None


class ClubMemberSerializer(PublicClubMemberSerializer):
    """Only the club's directors get more than `username`, `name` and `has_account`."""

    note = optional_text(100)
    number = optional_text(30)
    email = optional_text(254)
    phone = optional_text(40)
    starting_rating = serializers.IntegerField(required=False, allow_null=True)


class MergeTargetSerializer(Body):
    into = _username()


class DistinctPlayerSerializer(Body):
    other = _username()


class MergeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    player = serializers.CharField(source="record.username")
    name = serializers.CharField(source="record.name")
    into = serializers.CharField(source="into.username")
    created_at = serializers.DateTimeField()
    undone_at = serializers.DateTimeField(allow_null=True)


class MergedRatingSerializer(serializers.Serializer[Any]):
    club = serializers.CharField(source="club.slug", allow_null=True, help_text="Null for the site's list.")
    before = serializers.FloatField(allow_null=True)
    after = serializers.FloatField()


class MergePreviewSerializer(serializers.Serializer[Any]):
    events = serializers.IntegerField()
    rated_results = serializers.IntegerField()
    imported_results = serializers.IntegerField()
    ratings = MergedRatingSerializer(many=True, help_text="Those of `into`.")


class LikelyDuplicateSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="record.username")
    name = serializers.CharField(source="record.name")
    into = serializers.CharField(source="into.username")
    into_name = serializers.CharField(source="into.name")


class CoveringNoteSerializer(Body):
    message = optional_text(MESSAGE_LENGTH)


class PlayerClaimSerializer(serializers.Serializer[Claim]):
    id = serializers.IntegerField()
    player = serializers.CharField(source="player.username")
    name = serializers.CharField(source="player.name")
    by = serializers.CharField(source="user.username")
    message = serializers.CharField(allow_blank=True)
    status = one_of(Claim.Status.values)


class ClaimLinkSerializer(serializers.Serializer[Any]):
    url = serializers.CharField()
    code = serializers.CharField(help_text="For `POST claim-links/{code}/`.")
    expires_at = serializers.DateTimeField()


class WouldBeOrganiserSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    username = serializers.CharField(source="user.username")
    name = serializers.CharField(source="user.player.name")
    message = serializers.CharField(allow_blank=True)
    created_at = serializers.DateTimeField()
