"""A long past for an installation, made by playing one club night and copying its rows."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import DateTimeField, Field, Model

from players.models import Player, User
from tests.brackets.events import Event
from tests.matches.factories import make_match, play_out, terms_of
from tournaments.analysis.models import Analysis
from tournaments.analysis.services.analysing import analyse
from tournaments.brackets import models as brackets
from tournaments.brackets.services.entries import joining
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.matches.models import Match, MatchEvent
from tournaments.matches.services.playing import ready
from tournaments.ratings.models import Result
from tournaments.ratings.services import replay_all
from tournaments.ratings.services.hosted import rate_finished

_COPIED: Sequence[type[Model]] = (
    Match,
    MatchEvent,
    Analysis,
    Result,
    brackets.Tournament,
    brackets.Stage,
    brackets.Entry,
    brackets.Pairing,
    brackets.Result,
    brackets.AuditRecord,
)
#: Ids in a night are below this, so that copy `n` can add `n` times as much to each.
_STRIDE = 10_000
_UNIQUE_TEXT = ((brackets.Tournament, "slug"), (Result, "key"))


def last_ids() -> dict[type[Model], int]:
    return {model: max(model._default_manager.values_list("pk", flat=True), default=0) for model in _COPIED}


def play_a_night(organiser: User, regular: Player) -> None:
    """A hosted knock-out of eight and three casual matches, all rated and analysed. `regular` is in both."""
    before = last_ids()[Match]
    event = Event(7, start=False, owner=organiser, play="hosted", length=1)
    joining.enter(organiser, event.tournament, Entrant(player=regular))
    event.start()
    while pairings := event.open():
        for pairing in pairings:
            for player in pairing.match.players:
                ready(pairing.match_id, player)
            play_out(pairing.match)
        event.advance()
    friend, bot = event["P1"].player, Player.objects.get(bot_level="easy")
    for players in ((regular, friend), (friend, regular), (regular, bot)):
        play_out(make_match(terms_of(length=1), players))
    night = Match.objects.filter(pk__gt=before)
    first, *rest = night.values_list("pk", flat=True)
    analyse(first)
    copied = Analysis.objects.filter(pk=first).values().get()
    Analysis.objects.bulk_create(Analysis(**copied | {"match_id": pk}) for pk in rest)
    night.update(analysed=True)
    for pk in (first, *rest):
        rate_finished(pk)


def copy_night(after: Mapping[type[Model], int], copies: range) -> None:
    """Copy the rows whose ids follow those given, each copy a day further back."""
    with transaction.atomic(), connection.cursor() as cursor:
        for model in _COPIED:
            fields, table = model._meta.concrete_fields, model._meta.db_table
            columns = ", ".join(f'"{field.column}"' for field in fields)
            cursor.execute(
                f"INSERT INTO {table} ({columns}) SELECT {', '.join(map(_copy_of, fields))} "
                f"FROM generate_series(%s, %s) AS n, {table} "
                f"WHERE {model._meta.pk.column} > %s AND {model._meta.pk.column} < {_STRIDE} ORDER BY n",
                [copies[0], copies[-1], after[model]],
            )
        for statement in connection.ops.sequence_reset_sql(no_style(), _COPIED):
            cursor.execute(statement)
    replay_all()
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")


def _copy_of(field: Field[Any, Any]) -> str:
    column = f'"{field.column}"'
    if field.primary_key or field.related_model in _COPIED:
        return f"{column} + n * {_STRIDE}"
    if isinstance(field, DateTimeField):
        return f"{column} - n * interval '1 day'"
    return f"{column} || '-' || n" if (field.model, field.name) in _UNIQUE_TEXT else column
