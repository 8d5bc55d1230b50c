"""Finding a finished match, and fetching its replay."""

import pytest

from tests.matches.factories import act, make_match, play_out, terms_of
from tests.players.factories import make_player
from tournaments.matches.services import creation, directing
from tournaments.matches.views import lobby

pytestmark = pytest.mark.django_db


def test_the_last_match_to_end_comes_first_and_every_older_one_is_on_some_page(client, monkeypatch):
    monkeypatch.setattr(lobby, "FINISHED_PER_PAGE", 2)
    players = make_player(), make_player()
    first, second, third = (make_match(players=players) for _ in range(3))
    act(second, "forfeit", seat=1)
    directing.rule(third.pk, 1)
    act(first, "forfeit", seat=0)
    client.force_login(players[0].user)
    pages = [client.get("/me/matches/", {"page": number}) for number in (1, 2)]
    assert [[(row.id, row.state, row.score) for row in page.context["finished"]] for page in pages] == [
        [(first.pk, "You lost by forfeit", ()), (third.pk, "You lost by a ruling", ())],
        [(second.pk, "You won by forfeit", ())],
    ]
    assert "?page=2" in pages[0].text


def test_the_games_of_a_replay_add_up_to_the_whole(api):
    match = play_out(make_match(terms_of("no-cube", length=3, start="3:1 2:2 off:12")))
    route, games = f"/api/v1/matches/{match.pk}/replay/", match.live_state().state.game.number
    parts = [api.get(route, {"game": number}).json()["frames"] for number in range(1, games + 1)]
    assert [frame for part in parts for frame in part] == api.get(route).json()["frames"]
    assert [part[0]["event"]["type"] for part in parts[1:3]] == ["game_started"] * 2
    assert [api.get(route, {"game": bad}).status_code for bad in (games + 1, 0, "x")] == [404, 400, 400]


def test_an_invitation_that_cannot_be_used_says_why(client):
    match = creation.challenge(make_player(), "@link", terms_of())
    link = f"{match.get_absolute_url()}?invite={match.invite}"
    assert "does not open the seat" in client.get(link[:-1]).text
    act(match, "forfeit", seat=0)
    assert "The match was called off" in client.get(link).text
