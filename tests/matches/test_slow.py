"""Slow matches, and the word that a seat gets when a match waits for it."""

from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from tests.matches.factories import make_match
from tests.players.factories import make_player
from tournaments.matches.models import Match, Preset
from tournaments.matches.services import directing, playing
from tournaments.matches.wording import describe_terms

pytestmark = pytest.mark.django_db


def turns(worker):
    heard = [channel for channel, message in worker.published if message.get("type") == "turn"]
    worker.published.clear()
    return heard


def test_a_slow_match_begins_without_both_being_there_and_gives_each_move_its_day(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    terms = Preset.objects.get(slug="slow").terms()
    assert describe_terms(terms).endswith("1 day a move")
    match = make_match(terms, ready=False)
    playing.ready(match.pk, match.player0)
    time_machine.shift(timedelta(days=3))
    match = playing.ready(match.pk, match.player1).match
    assert match.status == "playing"
    time_machine.shift(timedelta(hours=23, minutes=59))
    assert directing.enforce_deadline(match.pk).status == "playing"
    time_machine.shift(timedelta(minutes=2))
    ended = directing.enforce_deadline(match.pk)
    assert (ended.ending, ended.winner) == (Match.Ending.TIME, 1 - match.to_act)


def test_a_preset_is_slow_or_clocked_but_not_both():
    with pytest.raises(ValidationError, match="no delay and no reserve"):
        Preset(slug="both", name="Both", move_hours=5, reserve=60).full_clean()


def test_only_the_seat_that_a_match_waits_for_is_told_of_its_turn(worker):
    players = (make_player(), make_player())
    own = [f"account:{player.user_id}" for player in players]
    match = make_match(players=players, ready=False)
    assert turns(worker) == own
    playing.ready(match.pk, players[0])
    assert turns(worker) == [own[1]]
    match = playing.ready(match.pk, players[1]).match
    assert turns(worker) == [own[match.to_act]]
    directing.pause(match.pk)
    assert turns(worker) == []
    directing.resume(match.pk)
    assert turns(worker) == [own[match.to_act]]
