"""What the pages say before any script runs, and to whom."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.rules.actions import Action, Kind
from tests.players.factories import bot, make_player
from tournaments.matches import selectors
from tournaments.matches.models import Match, Preset
from tournaments.matches.services import creation, playing

pytestmark = pytest.mark.django_db


def terms(slug="standard"):
    return Preset.objects.get(slug=slug).terms()


def page(client, player, url):
    client.logout()
    if player:
        client.force_login(player.user)
    response = client.get(url)
    assert response.status_code == 200
    return response


def started(first, second):
    match = creation.challenge(first, second.username, terms())
    for player in (first, second):
        playing.ready(match.pk, player)
    return selectors.match_by_id(match.pk)


@pytest.fixture
def ann():
    return make_player("ann")


@pytest.fixture
def bob():
    return make_player("bob")


def test_only_the_host_and_whoever_has_the_link_see_an_invitation(client, ann, bob):
    match = creation.challenge(ann, "@link", terms())
    url = match.get_absolute_url()
    assert f"{url}?invite={match.invite}" in page(client, ann, url).text
    assert "Join the match" in page(client, None, f"{url}?invite={match.invite}").text
    for query in ("", "?invite=wrong", "?invite=%ff%E2%82%AC"):
        text = page(client, bob, url + query).text
        assert match.invite not in text
        assert "Join the match" not in text
        assert match.secret not in text


def test_hints_are_offered_only_to_a_player_against_a_bot_or_on_one_screen(client, ann, bob):
    def offered(match, viewer):
        return 'id="hint"' in page(client, viewer, match.get_absolute_url()).text

    against_bot = creation.challenge(ann, bot().username, terms())
    assert offered(against_bot, ann)
    assert offered(creation.challenge(ann, "@screen", terms()), ann)
    assert not offered(against_bot, bob)
    assert not offered(creation.challenge(ann, "bob", terms()), ann)
    assert not offered(creation.create_match(terms(), (ann, bot()), Match.Kind.EVENT), ann)


def test_opening_the_page_never_accepts_a_challenge_or_starts_a_clock_against_a_person(client, ann, bob):
    def at_once(match, viewer):
        return "data-ready-at-once" in page(client, viewer, match.get_absolute_url()).text

    challenge = creation.challenge(ann, "bob", terms())
    assert at_once(challenge, ann)
    assert not at_once(challenge, bob)
    assert not at_once(creation.challenge(ann, "bob", terms("tournament")), ann)
    assert not at_once(creation.create_match(terms(), (ann, bob), Match.Kind.EVENT), ann)


def test_my_matches_says_whose_turn_it_is_and_puts_mine_first(client, ann, bob):
    match = started(ann, bob)
    mover, other = (ann, bob) if match.to_act == 0 else (bob, ann)
    creation.challenge(mover, "@link", terms())

    def states(player):
        return [row.state for row in page(client, player, "/me/matches/").context["unfinished"]]

    assert states(mover) == ["Your turn", "Waiting for a friend"]
    assert states(other) == ["Their turn"]

    playing.act(match.pk, mover, match.seq, Kind.FORFEIT, lambda: Action(Kind.FORFEIT))
    assert "You won" in page(client, other, "/me/matches/").text
    assert "You lost" in page(client, mover, "/me/matches/").text


@pytest.mark.parametrize("url", ["/me/matches/", "/play/"])
def test_a_longer_list_takes_no_more_queries(client, ann, bob, url):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get(url)
        return len(captured)

    client.force_login(ann.user)
    started(ann, bob)
    few = queries()
    for _ in range(5):
        started(bob, ann)
    assert queries() == few


def test_a_name_stays_text(client, ann):
    match = creation.challenge(make_player("eve", name="<b>Eve</b>"), "ann", terms())
    for url in (match.get_absolute_url(), "/me/matches/", "/play/"):
        text = page(client, ann, url).text
        assert "&lt;b&gt;Eve" in text
        assert "<b>Eve" not in text


def test_a_visitor_is_not_made_a_guest_by_looking(client):
    assert "Sign in" in page(client, None, "/me/matches/").text
    assert "Start the match" in page(client, None, "/play/").text
    assert "_auth_user_id" not in client.session


@pytest.mark.parametrize("number", [0, 12345, 10**30])
def test_an_unknown_match_is_not_found(client, number):
    assert client.get(f"/matches/{number}/").status_code == 404


def test_colours_tell_apart_two_bots_of_one_level(client):
    match = creation.create_match(terms(), (bot("easy"), bot("easy")), "event")
    seats = page(client, None, match.get_absolute_url()).context["seats"]
    assert [seat.name for seat in seats] == [f"{bot('easy')} (White)", f"{bot('easy')} (Black)"]


def test_the_position_is_on_the_page_before_any_script_runs(client, ann, bob):
    url = started(ann, bob).get_absolute_url()
    assert "position. White: 2 on 24," in page(client, ann, url).text
    assert "position. Black: 2 on 24," in page(client, bob, url).text
