"""Ready can be taken back, and holds only while its player is there."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.conf import settings

from tests.matches.factories import assert_replays, make_match, reload, terms_of
from tests.players.factories import api_as, bot, make_player, token_for
from tournaments.core import channels
from tournaments.matches.models import Match
from tournaments.matches.services import playing
from tournaments.server.streams import holders, lookups
from tournaments.server.streams.followers import Follower, MatchFollower
from tournaments.server.streams.hub import Hub

pytestmark = pytest.mark.django_db
MINUTE = 60


@pytest.fixture(autouse=True)
def wait():
    with time_machine.travel(datetime(2027, 3, 6, 19, tzinfo=UTC), tick=False) as clock:
        yield clock.shift


def waiting(**options):
    """Seat 0 has pressed Ready."""
    match = make_match(terms_of("tournament"), ready=False, **options)
    playing.ready(match.pk, match.player0)
    return match


def starts(match):
    return playing.ready(match.pk, match.player1).match.status == "playing"


def test_case_34_no_clock_starts_until_both_are_there(wait):
    match = waiting()
    wait(60 * MINUTE)
    shown = api_as(match.player1).post(f"/api/v1/matches/{match.pk}/actions/", {"action": "ready"}).json()
    assert (shown["status"], shown["ready"], shown["clock"]["running"]) == ("waiting", [False, True], None)
    assert [(each["type"], each["seat"]) for each in shown["events"]] == [("unready", 0), ("ready", 1)]
    assert playing.ready(match.pk, match.player0).match.status == "playing"
    assert reload(match).ready_until is None
    assert_replays(match)


def test_the_sweeper_shows_everyone_that_a_player_has_gone(wait, worker):
    match = waiting()
    for seconds, ready in ((89, True), (1, False)):
        wait(seconds)
        worker.sweep()
        assert reload(match).live_state().ready == (ready, False)
    assert worker.sweep() == []


def test_a_ready_that_has_no_stored_limit_lapses_too(wait):
    match = waiting()
    Match.objects.update(ready_until=None)
    wait(2 * MINUTE)
    assert not starts(match)


def test_a_bot_is_always_there(wait):
    match = make_match(players=(bot(), make_player()), ready=False)
    wait(timedelta(days=3))
    assert starts(match)


def test_ready_can_be_taken_back_until_play_begins():
    match = waiting()
    mine, url = api_as(match.player0), f"/api/v1/matches/{match.pk}/ready/"
    assert api_as(match.player1).delete(url).json()["ready"] == [True, False]
    first, again = mine.delete(url).json(), mine.delete(url).json()
    assert (first["ready"], first["legal_actions"]) == ([False, False], ["ready", "forfeit"])
    assert (first["events"][0]["lapsed"], again["events"], again["seq"]) == (False, [], first["seq"])
    assert not starts(match)
    playing.ready(match.pk, match.player0)
    assert (mine.delete(url).status_code, reload(match).status) == (409, "playing")


@pytest.mark.parametrize("path", ["matches/{}/", "matches/{}/events/", "me/matches/"])
@pytest.mark.parametrize("seat", [0, 1])
def test_only_the_players_own_polling_keeps_them_ready(wait, worker, path, seat):
    match = waiting()
    for _ in range(5):
        wait(MINUTE)
        api_as(match.players[seat]).get("/api/v1/" + path.format(match.pk))
        worker.sweep()
    assert starts(match) == (seat == 0)


@pytest.mark.parametrize(
    ("stream", "holder", "present"),
    [
        ("match", "token", True),
        ("match", "session", True),
        ("player", "token", True),
        ("match", "opponent", False),
        ("player", "opponent", False),
        ("match", "revoked", False),
        ("match", "nobody", False),
        ("another match", "token", False),
    ],
)
def test_only_the_players_own_stream_keeps_them_ready(wait, client, monkeypatch, stream, holder, present):
    match = waiting()
    client.force_login(match.player0.user)
    credentials = {
        "token": (f"Bearer {token_for(match.player0)}", ""),
        "opponent": (f"Bearer {token_for(match.player1)}", ""),
        "revoked": ("Bearer gone", ""),
        "session": ("", f"a=b; {settings.SESSION_COOKIE_NAME}={client.session.session_key}"),
        "nobody": ("", "a=b"),
    }
    follower = {
        "match": MatchFollower(match.pk, 0, with_state=False),
        "another match": MatchFollower(waiting().pk, 0, with_state=False),
        "player": Follower(channels.of_player(match.player0.username)),
    }[stream]
    follower.watch = holders.watch_of(follower, *credentials[holder])
    hub, questions = Hub(), []
    monkeypatch.setattr(lookups, "ask", lambda question: asyncio.sleep(0, questions.append(question)))
    wait(MINUTE)
    with hub.following(follower):
        asyncio.run(hub.note_who_is_present())
    for question in questions:
        question()
    wait(MINUTE)
    assert starts(match) == present


def test_the_lateness_ladder_stops_when_the_waiting_player_goes(wait, worker):
    match = waiting(kind="event", lateness=True)
    for _ in range(6):
        wait(MINUTE)
        api_as(match.player0).get(f"/api/v1/matches/{match.pk}/")
    wait(10 * MINUTE)
    worker.sweep()
    assert (reload(match).score, reload(match).status) == ((1, 0), "waiting")
    assert_replays(match)


@pytest.mark.parametrize("rule", [{"lateness": True}, {"patience": timedelta(minutes=20)}])
def test_one_who_came_and_went_still_beats_one_who_never_came(wait, worker, rule):
    match = waiting(kind="event", **rule)
    wait(20 * MINUTE)
    worker.sweep()
    assert (reload(match).winner, reload(match).ending) == (0, "absent")
