"""What the match routes answer, for the OpenAPI schema. `presenting` builds the answers themselves."""

from typing import Any, get_args

from rest_framework import serializers as s

from engine.rules.game import Phase
from engine.rules.rules import Goal
from tournaments.core.api.fields import one_of, two
from tournaments.matches.api.requests import dice_field, position_field
from tournaments.matches.hosting.events import LogEvent
from tournaments.matches.models import Match


def _seat(**options: Any) -> s.IntegerField:
    return s.IntegerField(min_value=0, max_value=1, allow_null=True, **options)


class RulesSerializer(s.Serializer[Any]):
    games = s.ListField(child=s.CharField(), help_text="Variants, played in rotation.")
    length = s.IntegerField()
    goal = one_of(Goal)
    cube = s.BooleanField()
    crawford = s.BooleanField()
    jacoby = s.BooleanField()
    cube_limit = s.IntegerField(allow_null=True)
    gammons = s.BooleanField()
    per_checker = s.BooleanField()
    start = position_field(allow_null=True)


class TimeControlSerializer(s.Serializer[Any]):
    delay = s.IntegerField(help_text="Free seconds on every move.")
    per_point = s.IntegerField(help_text="Seconds of reserve for each point of the length.")


class PresetSerializer(s.Serializer[Any]):
    slug = s.CharField()
    name = s.CharField()
    description = s.CharField(allow_blank=True)
    rules = RulesSerializer()
    clock = TimeControlSerializer(allow_null=True)


class PlaySerializer(s.Serializer[Any]):
    play = s.CharField()
    position = position_field()


class PlaysSerializer(s.Serializer[Any]):
    plays = PlaySerializer(many=True)


class StepSerializer(s.Serializer[Any]):
    """In the mover's own point numbers. 25 is the bar, or the waiting checkers, and 0 is off."""

    def get_fields(self) -> dict[str, s.Field[Any, Any, Any, Any]]:
        numbers = {name: s.IntegerField() for name in ("from", "to", "die")}
        return {**numbers, "hit": s.BooleanField(), **super().get_fields()}


class ChoiceSerializer(StepSerializer):
    next = s.IntegerField(help_text="The index of the node that this step leads to.")


class NodeSerializer(s.Serializer[Any]):
    steps = ChoiceSerializer(many=True)
    play = s.CharField(allow_null=True, help_text="Where no steps are left: the play to send.")


class StepGraphSerializer(s.Serializer[Any]):
    seq = s.IntegerField()
    dice = s.ListField(child=s.IntegerField(), help_text="Each die to play: four for a double.")
    nodes = NodeSerializer(many=True, help_text="Node 0 is the start. Empty unless a move is due.")


class CubeSerializer(s.Serializer[Any]):
    value = s.IntegerField(help_text="While a double is on offer, the value before it.")
    owner = _seat()


class GameSerializer(s.Serializer[Any]):
    number = s.IntegerField()
    variant = s.CharField()
    position = position_field(help_text="By seat.")
    facing = s.ListField(child=s.IntegerField(), help_text="The other side's number for each of my points.")
    pips = two(s.IntegerField())
    phase = one_of(Phase)
    turn = _seat(help_text="Whose turn it is, even while the other side answers a double or a resignation.")
    dice = dice_field(allow_null=True)
    cube = CubeSerializer()
    crawford = s.BooleanField()
    offer = s.IntegerField(allow_null=True, help_text="The value of a resignation on offer.")
    best_win = s.IntegerField(help_text="The most that this game is worth before the cube, if gammons count.")


class ClockSerializer(s.Serializer[Any]):
    """In seconds, as of this answer."""

    delay = s.IntegerField()
    delay_left = s.FloatField()
    reserve = two(s.FloatField())
    running = _seat()
    paused = s.BooleanField()


class LastMoveSerializer(s.Serializer[Any]):
    seat = s.IntegerField()
    dice = dice_field()
    play = s.CharField(allow_blank=True, help_text="Empty for a pass.")
    steps = StepSerializer(many=True)


class GameResultSerializer(s.Serializer[Any]):
    winner = _seat(help_text="Null for a draw.")
    points = s.IntegerField()
    value = s.IntegerField(help_text="1, 2 or 3: a single game, a gammon or a backgammon. 0 for a draw.")
    how = one_of(["borne_off", "dropped", "resigned", "blocked", "mother", "both_mothers"])
    score = two(s.IntegerField())


class MatchEventSerializer(s.Serializer[Any]):
    """Each type has fields of its own besides these. Ignore types that you do not know."""

    seq = s.IntegerField()
    at = s.DateTimeField()
    type = one_of(kind.type for kind in get_args(LogEvent))
    seat = s.IntegerField(required=False)
    dice = dice_field(required=False)
    play = s.CharField(required=False, allow_blank=True)
    steps = StepSerializer(many=True, required=False)


class MatchSerializer(s.Serializer[Any]):
    id = s.IntegerField()
    kind = one_of(Match.Kind.values)
    status = one_of(Match.Status.values)
    seq = s.IntegerField(help_text="Of the last event in the log.")
    preset = s.CharField(allow_blank=True)
    preset_name = s.CharField(allow_blank=True)
    length = s.IntegerField()
    rules = RulesSerializer()
    event = s.CharField(allow_blank=True)
    round = s.CharField(allow_blank=True)
    rematch_of = s.IntegerField(allow_null=True, help_text="The match that this one follows.")
    players = two(s.CharField(allow_null=True), help_text="Usernames. Null for an open seat.")
    names = two(s.CharField(allow_null=True))
    bots = two(s.CharField(allow_blank=True), help_text="A bot's level, or empty.")
    ready = two(s.BooleanField())
    score = two(s.IntegerField())
    winner = _seat()
    ending = one_of(Match.Ending.values, allow_null=True)
    to_act = _seat()
    paused = s.BooleanField()
    deadline = s.DateTimeField(allow_null=True, help_text="When time alone next changes the match.")
    clock = ClockSerializer(allow_null=True)
    bot_error = s.CharField(allow_blank=True)
    game = GameSerializer()
    last_move = LastMoveSerializer(allow_null=True)
    last_game = GameResultSerializer(allow_null=True)
    seats = s.ListField(child=s.IntegerField(), help_text="The caller's.")
    legal_actions = s.ListField(child=s.CharField(), help_text="The caller's.")
    legal_plays = PlaySerializer(many=True, help_text="The caller's, with the sides by seat.")
    hints = s.BooleanField(help_text="Whether the caller may ask for hints.")
    invite = s.CharField(allow_null=True, help_text="For its creator, while a seat is open.")


class ChangedMatchSerializer(MatchSerializer):
    events = MatchEventSerializer(many=True, help_text="What this request added to the log.")


class FrameSerializer(s.Serializer[Any]):
    event = MatchEventSerializer()
    game = GameSerializer(help_text="After the event.")
    score = two(s.IntegerField())


class ReplaySerializer(s.Serializer[Any]):
    frames = FrameSerializer(many=True)


class DiceSerializer(s.Serializer[Any]):
    commitment = s.CharField(
        allow_null=True, help_text="SHA-256 of the secret. Null for a match from a file."
    )
    seeds = two(s.CharField(allow_blank=True))
    rolls = s.ListField(child=dice_field(), help_text="Every pair so far, opening ties too.")
    secret = s.CharField(required=False, help_text="Only once the match is over.")
