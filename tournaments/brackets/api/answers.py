"""What the API says about events."""

from datetime import timedelta
from functools import cached_property
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from tournaments.brackets.api.encounters import (
    WAITING_HELP,
    BoardSerializer,
    Extras,
    PairingList,
    SideMemberSerializer,
)
from tournaments.brackets.api.fields import (
    HomeField,
    PRsField,
    PurseField,
    ScoreField,
    SecondsField,
    StageField,
)
from tournaments.brackets.event_templates import Template
from tournaments.brackets.models import AuditRecord, Entry, Note, Pairing, Report, Result, Stage, Tournament
from tournaments.brackets.schedule import Schedule
from tournaments.brackets.selectors.roles import Role, role
from tournaments.brackets.selectors.stages import spec_of
from tournaments.brackets.selectors.standings import Line
from tournaments.brackets.services.lifecycle.setup import SETTINGS
from tournaments.core.api.fields import two
from tournaments.formats.fixtures import SIDE_DRAWS, Fixture, Section
from tournaments.matches.terms import Terms

Answer = serializers.Serializer[Any]


def _two_entries(**options: Any) -> serializers.ListField:
    return two(serializers.IntegerField(allow_null=True), **options)


def _username(entry: Entry) -> str | None:
    return None if entry.player.is_side else entry.player.username


class TournamentSummarySerializer(serializers.ModelSerializer[Tournament]):
    class Meta:
        model = Tournament
        fields = ["slug", "name", "status", "play", "preset", "registration_open", "starts_at"]


class TournamentSerializer(serializers.ModelSerializer[Tournament]):
    round_time = SecondsField()
    patience = SecondsField()
    club = HomeField("club")
    season = HomeField("season")
    festival = HomeField("festival")
    seed = serializers.SerializerMethodField(help_text="Null until the draw is published.")
    purse = serializers.SerializerMethodField(
        help_text="Null for others than the organiser, unless `public`."
    )
    stages = serializers.SerializerMethodField()
    stage_statuses = serializers.SerializerMethodField()
    entrants = serializers.SerializerMethodField()
    role = serializers.SerializerMethodField(help_text="The caller's: `owner`, `assistant` or null.")

    class Meta:
        model = Tournament
        fields = [
            *("id", "status", *SETTINGS, "stages", "stage_statuses"),
            *("entrants", "role", "paused_at", "entries_closed", "closed_early", "started_at", "finished_at"),
        ]

    def get_seed(self, tournament: Tournament) -> str | None:
        """The seed and the entries give the draw away."""
        is_drawn = any(stage.is_public for stage in tournament.stages.all())
        return (tournament.seed or None) if is_drawn or self.get_role(tournament) == Role.OWNER else None

    @extend_schema_field(PurseField(allow_null=True))
    def get_purse(self, tournament: Tournament) -> Any:
        purse = tournament.purse
        return purse if purse and (purse["public"] or self.get_role(tournament) == Role.OWNER) else None

    @extend_schema_field(serializers.ListField(child=StageField()))
    def get_stages(self, tournament: Tournament) -> list[dict[str, Any]]:
        return [spec_of(stage) for stage in tournament.stages.all()]

    @extend_schema_field(serializers.ListField(child=serializers.ChoiceField(Stage.Status.choices)))
    def get_stage_statuses(self, tournament: Tournament) -> list[str]:
        return [stage.status for stage in tournament.stages.all()]

    def get_entrants(self, tournament: Tournament) -> int:
        return tournament.entries.filter(status=Entry.Status.ENTERED).count()

    def get_role(self, tournament: Tournament) -> str | None:
        return role(self.context["request"].user, tournament)


class EntrySerializer(serializers.ModelSerializer[Entry]):
    name = serializers.CharField()
    shown_as = serializers.CharField(
        source="label", help_text="The name, and what tells it from a namesake's."
    )
    player = serializers.SerializerMethodField(help_text="A username. Null for a pair or a team.")
    members = serializers.SerializerMethodField(help_text="Of a pair or a team, in their order.")

    class Meta:
        model = Entry
        fields = [
            "id",
            "name",
            "shown_as",
            "player",
            "status",
            "seed",
            "awaits_approval",
            "checked_in",
            "last_chance",
            "entered_at",
            "members",
            "bought_round",
        ]

    def get_player(self, entry: Entry) -> str | None:
        return _username(entry)

    @extend_schema_field(SideMemberSerializer(many=True))
    def get_members(self, entry: Entry) -> list[dict[str, Any]]:
        members = entry.player.members.all() if entry.player.is_side else ()
        return [dict(SideMemberSerializer(member).data) for member in members]


class PairingSerializer(serializers.ModelSerializer[Pairing]):
    stage = serializers.IntegerField(source="stage.number")
    status = serializers.ChoiceField(Pairing.Status.choices, source="state")
    entries = _two_entries(source="entry_ids")
    names = serializers.SerializerMethodField()
    score = ScoreField()
    preset = serializers.SerializerMethodField()
    length = serializers.SerializerMethodField()
    drawn = serializers.BooleanField(source="is_draw", help_text="An encounter that ended level.")
    boards = serializers.SerializerMethodField(help_text="Of an encounter, whose `score` counts them.")
    waiting = serializers.SerializerMethodField(help_text=WAITING_HELP)

    class Meta:
        model = Pairing
        list_serializer_class = PairingList
        fields = [
            *("id", "stage", "key", "section", "group", "round", "title", "status", "entries", "names"),
            *("winner", "score", "walkover", "match", "play", "table", "deadline", "preset", "length"),
            *("scheduled_at", "drawn", "boards", "waiting"),
        ]

    @extend_schema_field(two(serializers.CharField(allow_null=True)))
    def get_names(self, pairing: Pairing) -> list[str | None]:
        return [entry.name if entry else None for entry in (pairing.entry0, pairing.entry1)]

    @extend_schema_field(BoardSerializer(many=True))
    def get_boards(self, pairing: Pairing) -> Any:
        return self._extras(pairing).boards_of(pairing) if pairing.is_encounter else []

    def get_waiting(self, pairing: Pairing) -> str:
        return self._extras(pairing).waits.get(pairing, "") if pairing.wait else ""

    def _extras(self, pairing: Pairing) -> Extras:
        return self.parent.extras if isinstance(self.parent, PairingList) else Extras([pairing])

    def get_preset(self, pairing: Pairing) -> str:
        return self._terms(pairing).preset

    def get_length(self, pairing: Pairing) -> int:
        return self._terms(pairing).rules.length

    @cached_property
    def _schedules(self) -> dict[int, Schedule]:
        return {}

    def _terms(self, pairing: Pairing) -> Terms:
        if pairing.stage_id not in self._schedules:
            self._schedules[pairing.stage_id] = Schedule.from_json(pairing.stage.schedule)
        return self._schedules[pairing.stage_id].terms_for(Fixture.from_json(pairing.fixture))


class StandingSerializer(Answer):
    rank = serializers.IntegerField(source="standing.rank")
    shared = serializers.BooleanField(source="standing.shared")
    entry = serializers.IntegerField(source="entry.pk")
    name = serializers.CharField(source="entry.name")
    player = serializers.SerializerMethodField(help_text="A username. Null for a pair or a team.")
    wins = serializers.IntegerField(source="standing.wins")
    draws = serializers.IntegerField(source="standing.draws", help_text="Only teams can draw.")
    losses = serializers.IntegerField(source="standing.losses")
    boards_won = serializers.SerializerMethodField(help_text="A team's, in its finished encounters.")
    points = serializers.FloatField(
        source="standing.points", allow_null=True, help_text="In a stage with `scoring`."
    )
    group = serializers.IntegerField(source="standing.group")
    group_rank = serializers.IntegerField(source="standing.group_rank")
    tie_breaks = serializers.DictField(child=serializers.FloatField(), source="standing.figures")
    decided_by = serializers.CharField(source="standing.decided_by", allow_blank=True)
    note = serializers.CharField(source="standing.note", allow_blank=True)
    withdrawn = serializers.BooleanField(source="standing.withdrawn")
    disqualified = serializers.BooleanField(
        source="standing.disqualified", help_text="Unplaced, and listed last."
    )
    why = serializers.CharField(allow_blank=True, help_text="The tie-break over the next player, in words.")
    mean_pr = serializers.FloatField(allow_null=True)

    def get_player(self, line: Line) -> str | None:
        return _username(line.entry)

    def get_boards_won(self, line: Line) -> int | None:
        return line.standing.scored if line.entry.player.is_team else None


class PlaceSerializer(Answer):
    flight = serializers.ChoiceField(
        [flight.value for flight in (Section.MAIN, *SIDE_DRAWS)], source="placing.flight"
    )
    place = serializers.IntegerField(source="placing.place")
    shared = serializers.BooleanField(source="placing.shared")
    settled = serializers.BooleanField(source="placing.settled", help_text="The flight has been played out.")
    entry = serializers.IntegerField(source="entry.pk")
    name = serializers.CharField(source="entry.name")


class ProxyEntrySerializer(Answer):
    entry = serializers.IntegerField(source="entry_id")
    tournament = serializers.CharField(source="entry.tournament.slug")
    entered_by = serializers.CharField(source="by.username", allow_null=True)
    entered_at = serializers.DateTimeField(source="created_at")


class KeptApartSerializer(Answer):
    id = serializers.IntegerField()
    entries = _two_entries(source="entry_ids")
    rounds = serializers.IntegerField()


class WarningsSerializer(Answer):
    warnings = serializers.ListField(child=serializers.CharField())


class ChangedTournamentSerializer(TournamentSerializer):
    warnings = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Only if there are any."
    )

    class Meta(TournamentSerializer.Meta):
        fields = [*TournamentSerializer.Meta.fields, "warnings"]


class RuleDifferenceSerializer(Answer):
    preset = serializers.CharField()
    rule = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()


class NewRulesSerializer(Answer):
    differences = RuleDifferenceSerializer(many=True)
    kept = serializers.ListField(
        child=serializers.CharField(), help_text="Rounds that have begun, and keep their rules."
    )
    token = serializers.CharField()


class ForecastSerializer(Answer):
    entrants = serializers.IntegerField()
    rounds = two(serializers.IntegerField(), help_text="The least and the most.")
    matches = two(serializers.IntegerField(), help_text="The least and the most.")
    warnings = serializers.ListField(child=serializers.CharField())


class TournamentTemplateSerializer(Answer):
    slug = serializers.CharField()
    name = serializers.CharField()
    summary = serializers.CharField()
    settings = serializers.SerializerMethodField()
    stages = serializers.ListField(child=StageField())

    def get_settings(self, template: Template) -> dict[str, Any]:
        given = template.settings.items()
        return {k: int(v.total_seconds()) if isinstance(v, timedelta) else v for k, v in given}


class ResultRevisionSerializer(serializers.ModelSerializer[Result]):
    entries = _two_entries(source="entry_ids")
    score = ScoreField()
    pr = PRsField()
    author = serializers.CharField(source="author.username", allow_null=True)

    class Meta:
        model = Result
        fields = [
            "revision",
            "kind",
            "entries",
            "winner",
            "score",
            "pr",
            "match",
            "author",
            "reason",
            "created_at",
        ]


class ReportSerializer(serializers.ModelSerializer[Report]):
    score = ScoreField()

    class Meta:
        model = Report
        fields = ["id", "pairing", "entry", "winner", "score", "match", "status", "created_at"]


class NoteSerializer(serializers.ModelSerializer[Note]):
    text = serializers.CharField()

    class Meta:
        model = Note
        fields = ["id", "kind", "text", "pairing", "dismissed", "created_at"]


class AuditRecordSerializer(serializers.ModelSerializer[AuditRecord]):
    actor = serializers.CharField(
        source="actor_name", allow_blank=True, help_text="Empty for the service itself."
    )
    kind = serializers.CharField(source="what", allow_blank=True, help_text="Empty in a record of 1.0.0.")
    params = serializers.DictField()
    text = serializers.CharField()
    reason = serializers.CharField(source="reason_text", allow_blank=True)

    class Meta:
        model = AuditRecord
        fields = ["id", "actor", "action", "kind", "params", "text", "reason", "pairing", "created_at"]


class DeskSerializer(Answer):
    ready = PairingSerializer(many=True)
    playing = PairingSerializer(many=True)
    overdue = serializers.PrimaryKeyRelatedField[Pairing](many=True, queryset=Pairing.objects.none())
    holding_up = serializers.PrimaryKeyRelatedField[Pairing](many=True, queryset=Pairing.objects.none())
    failed_bots = serializers.PrimaryKeyRelatedField[Pairing](many=True, queryset=Pairing.objects.none())
    has_draft = serializers.BooleanField()
    reports = ReportSerializer(many=True)
    notes = NoteSerializer(many=True)


class CorrectionChangeSerializer(Answer):
    pairing = serializers.IntegerField()
    title = serializers.CharField()
    text = serializers.CharField()
    begun = serializers.BooleanField(help_text="Its play is voided.")


class CorrectionPreviewSerializer(Answer):
    summary = serializers.CharField()
    changes = CorrectionChangeSerializer(many=True)
    warnings = serializers.ListField(child=serializers.CharField())
    keep_draw = serializers.BooleanField(allow_null=True, help_text="Null where there is no such choice.")
    needs_confirmation = serializers.BooleanField()
    token = serializers.CharField()


class MatchFilePreviewSerializer(Answer):
    players = two(serializers.CharField(allow_blank=True), help_text="The left-hand column first.")
    length = serializers.IntegerField()
    games = serializers.IntegerField()
    score = two(serializers.IntegerField())
    winner = serializers.IntegerField(allow_null=True, help_text="A column: 0 or 1.")
    warnings = serializers.ListField(child=serializers.CharField())


class AttachedSerializer(Answer):
    pairing = PairingSerializer()
    report = ReportSerializer(allow_null=True, help_text="A player's file is a report until it is confirmed.")
