"""The shapes of request bodies. The services judge whether what they ask for can be done."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from players.names import NAME_LENGTH
from tournaments.brackets.api.fields import (
    HomeField,
    PRsField,
    PurseField,
    ScoreField,
    SecondsField,
    StageField,
    UsernameField,
    entry_id,
    reason_text,
)
from tournaments.brackets.event_templates import TEMPLATES
from tournaments.brackets.models import Pairing, Play, Result, Tournament
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle.setup import SETTINGS
from tournaments.brackets.services.locking import MAX_REASON
from tournaments.core.api.bodies import Body
from tournaments.core.api.fields import two
from tournaments.formats.line_ups import MAX_SQUAD
from tournaments.formats.qualifiers import LATEST_BOUGHT_ROUND
from tournaments.formats.settings import MAX_FIELD, MAX_ROUNDS, MAX_STAGES


def _stages(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=StageField(), min_length=1, max_length=MAX_STAGES, **options)


class TournamentSettingsSerializer(Body, serializers.ModelSerializer[Tournament]):
    slug = serializers.SlugField(max_length=60)
    seed = serializers.SlugField(
        max_length=64,
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="Left empty, one is drawn by lot.",
    )
    round_time = SecondsField(help_text="Seconds for each round.")
    patience = SecondsField(help_text="Seconds that a hosted match waits for an absent player.")
    club = HomeField("club")
    season = HomeField("season")
    festival = HomeField("festival")
    purse = PurseField(required=False, allow_null=True)
    stages = _stages(required=False)

    class Meta:
        model = Tournament
        fields = [*SETTINGS, "stages"]

    def validate_seed(self, seed: str | None) -> str:
        return seed or ""

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """A misspelt setting would otherwise be ignored, and the event run without it."""
        for name in self.initial_data.keys() - self.fields.keys():
            raise serializers.ValidationError({name[:40]: _("There is no such setting.")})
        return attrs


class NewTournamentSerializer(TournamentSettingsSerializer):
    template = serializers.ChoiceField(
        list(TEMPLATES), required=False, help_text="Fills in what is not given."
    )

    class Meta(TournamentSettingsSerializer.Meta):
        fields = [*TournamentSettingsSerializer.Meta.fields, "template"]


class TournamentFilterSerializer(Body):
    status = serializers.ChoiceField(Tournament.Status.choices, required=False)


class StageFilterSerializer(Body):
    stage = serializers.IntegerField(min_value=1, required=False)


class PairingFilterSerializer(StageFilterSerializer):
    status = serializers.ChoiceField(Pairing.Status.choices, required=False)
    round = serializers.IntegerField(min_value=1, required=False)
    entry = entry_id(required=False, max_value=2**63 - 1)


class FieldSizeSerializer(Body):
    entrants = serializers.IntegerField(min_value=2, max_value=MAX_FIELD, required=False)


class PlanSerializer(Body):
    stages = _stages()
    entrants = serializers.IntegerField(min_value=2, max_value=MAX_FIELD)


class ReasonSerializer(Body):
    reason = reason_text()


class UndoSerializer(Body):
    undo = serializers.ListField(
        child=serializers.IntegerField(min_value=1),
        max_length=MAX_FIELD,
        default=list,
        help_text="Called pairings that may be undone, as a `needs_confirmation` refusal lists them.",
    )


class RejoinSerializer(ReasonSerializer, UndoSerializer):
    pass


class EntrantSerializer(Body):
    """Exactly one of `player`, `name` and `bot`."""

    player = UsernameField(required=False)
    name = serializers.CharField(
        max_length=NAME_LENGTH, required=False, help_text="For someone with no account."
    )
    bot = serializers.CharField(max_length=20, required=False, help_text="A level, such as `easy`.")


class NewMemberSerializer(Body):
    """Exactly one of `player` and `name`."""

    player = UsernameField(required=False)
    name = serializers.CharField(
        max_length=NAME_LENGTH, required=False, help_text="For someone with no account."
    )


class MembersField(serializers.ListField):
    child = NewMemberSerializer()

    def __init__(self, **options: Any) -> None:
        super().__init__(
            min_length=1, max_length=MAX_SQUAD, help_text="A team's first is its captain.", **options
        )

    def run_validation(self, *args: Any, **kwargs: Any) -> Any:
        return [Entrant(**member) for member in super().run_validation(*args, **kwargs)]


class ReEntrySerializer(UndoSerializer):
    bought_round = serializers.IntegerField(
        min_value=1,
        max_value=LATEST_BOUGHT_ROUND,
        required=False,
        help_text="Sells a seat in this round of the play-off that follows qualifiers.",
    )


class NewEntrySerializer(EntrantSerializer, ReEntrySerializer):
    """Exactly one of `player`, `name` and `bot`. A pair or a team has `members`, and `name` is its own."""

    seed = serializers.IntegerField(min_value=1, max_value=MAX_FIELD, required=False, allow_null=True)
    members = MembersField(required=False)


class SubstituteSerializer(EntrantSerializer):
    """Exactly one of `player`, `name` and `bot`. A pair or a team has `members`, and `name` is its own."""

    reason = reason_text()
    members = MembersField(required=False)


class NewNameSerializer(Body):
    name = serializers.CharField(max_length=NAME_LENGTH)


class CheckInSerializer(Body):
    present = serializers.BooleanField(default=True)


class LastChanceSerializer(Body):
    wanted = serializers.BooleanField(default=True)


class HandSeedSerializer(Body):
    entry = entry_id()
    seed = serializers.IntegerField(min_value=1, max_value=MAX_FIELD, allow_null=True)


class HandSeedsSerializer(Body):
    seeds = serializers.ListField(child=HandSeedSerializer(), max_length=MAX_FIELD)


class AssistantSerializer(Body):
    username = serializers.CharField(max_length=40)


class RedrawSerializer(Body):
    seed = serializers.SlugField(max_length=64, allow_blank=True, default="")


class SwapSerializer(Body):
    entries = two(entry_id())


class SeparationSerializer(SwapSerializer):
    rounds = serializers.IntegerField(
        min_value=1, max_value=MAX_ROUNDS, default=1, help_text="More than 1 only in a Swiss."
    )


class PreviewTokenSerializer(Body):
    token = serializers.CharField(max_length=64, help_text="From the preview.")


class WinnerSerializer(Body):
    winner = entry_id()
    score = ScoreField(default=None)


class PlayedSerializer(WinnerSerializer):
    pr = PRsField(default=None)


class PRsSerializer(Body):
    pr = PRsField()


class WalkoverSerializer(ReasonSerializer):
    winner = entry_id()


class CorrectedResultSerializer(Body):
    kind = serializers.ChoiceField(
        Result.Kind.choices,
        default=Result.Kind.PLAYED.value,
        help_text="`annulled` has the match played again.",
    )
    winner = entry_id(allow_null=True, default=None)
    score = ScoreField(default=None)
    keep_round = serializers.BooleanField(
        default=False, help_text="Do not pair the latest Swiss round again."
    )
    keep_draw = serializers.BooleanField(
        default=None,
        allow_null=True,
        help_text="Give a new qualifier the old one's seat, and keep the next stage's draw.",
    )


class CorrectionSerializer(CorrectedResultSerializer):
    reason = serializers.CharField(max_length=MAX_REASON)
    token = serializers.CharField(max_length=64, allow_blank=True, default="", help_text="From the preview.")


class TableSerializer(Body):
    table = serializers.IntegerField(min_value=1, max_value=MAX_FIELD, allow_null=True)


class SwitchSerializer(ReasonSerializer):
    play = serializers.ChoiceField(Play.choices)


class DeadlineSerializer(Body):
    deadline = serializers.DateTimeField(allow_null=True)
    whole_round = serializers.BooleanField(default=True)


class AddedTimeSerializer(ReasonSerializer):
    entry = entry_id()
    seconds = serializers.IntegerField(min_value=1, max_value=24 * 3600)


class PenaltySerializer(ReasonSerializer):
    entry = entry_id(help_text="The entry at fault. The points go to the opponent.")
    points = serializers.IntegerField(min_value=1, max_value=25, default=1)


class MatchFileSerializer(Body):
    file = serializers.FileField()


class AttachmentSerializer(MatchFileSerializer):
    left = entry_id(help_text="The entry whose plays are in the file's left-hand column.")
    winner = entry_id(required=False, help_text="Needed only if the file ends before the match does.")
