from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from tests.matches.factories import act, make_match, play_turns, terms_of
from tests.players.factories import PASSWORD, api_as, bot, make_guest, make_player
from tournaments.matches.models import Match
from tournaments.matches.services import directing
from tournaments.ratings.careers import head_to_head, recent_matches
from tournaments.ratings.models import Rating, Result
from tournaments.ratings.overdue import overdue
from tournaments.ratings.tasks import rate_match

pytestmark = pytest.mark.django_db


def won_by_seat_0(match):
    act(match, "forfeit", seat=1)
    rate_match(match.pk)
    rate_match(match.pk)
    assert list(overdue(timezone.now())) == []
    return match


def test_a_casual_match_is_rated_once_and_both_pages_hear(worker):
    match = act(play_turns(make_match(terms_of(length=7)), 18), "forfeit", seat=1)
    worker.drain()
    rate_match(match.pk)
    assert Rating.objects.get(player=match.player0).rating == pytest.approx(1526.087, abs=0.001)
    assert Result.objects.get().link == f"/matches/{match.pk}/"
    assert [(each.rated, each.unrated) for each in head_to_head(match.player1)] == [((0, 1), (0, 0))]
    assert "ratings" in {channel for channel, _ in worker.published}


def test_the_sweeper_finds_a_match_whose_task_was_lost(worker):
    match = act(make_match(), "forfeit", seat=1)
    worker.lose_all()
    assert [due.args for due in overdue(timezone.now())] == [(match.pk,)]
    worker.sweep()
    worker.drain()
    assert Result.objects.count() == 1


@pytest.mark.parametrize("why", ["nackgammon", "tavli", "bot", "hint"])
def test_an_unrated_match_counts_only_head_to_head(why):
    ann, other = make_player(), bot() if why == "bot" else make_player()
    match = make_match(terms_of("standard" if why in ("bot", "hint") else why), (ann, other))
    Match.objects.filter(pk=match.pk).update(hinted=why == "hint")
    won_by_seat_0(match)
    assert not Result.objects.exists()
    assert head_to_head(ann) == [(other, (0, 0), (1, 0), (0, 0))]
    assert head_to_head(other) == [(ann, (0, 0), (0, 1), (0, 0))]
    assert [(each.opponent, each.won, each.score[0]) for each in recent_matches(other)] == [(ann, False, 0)]


def test_walkovers_voids_sessions_guests_and_events_are_not_rated_here():
    walkover = act(make_match(ready=False), "forfeit", seat=1)
    voided = directing.void(make_match().pk)
    session = act(make_match(terms_of("money")), "forfeit", seat=1)
    for match in (walkover, voided, session):
        rate_match(match.pk)
    won_by_seat_0(make_match(players=(make_guest().player, make_player())))
    won_by_seat_0(make_match(kind="event"))
    rate_match(10**9)
    assert not Result.objects.exists()
    assert recent_matches(walkover.player0) == recent_matches(voided.player0) == []


def test_signing_up_in_mid_match_keeps_the_match_but_does_not_rate_it():
    guest = make_guest()
    match, api = make_match(players=(guest.player, make_player())), api_as(guest)
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        assert api.post("/api/v1/players/", {"username": "ann", "password": PASSWORD}).status_code == 201
        assert [each["id"] for each in api.get("/api/v1/me/matches/").json()["results"]] == [match.pk]
        won_by_seat_0(match)
    assert not Result.objects.exists()
