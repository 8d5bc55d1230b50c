"""An event's match calls its players what the event calls them."""

import pytest

from tests.brackets.events import Event
from tests.players.factories import make_player
from tournaments.brackets.services.entries import joining

pytestmark = pytest.mark.django_db


def test_a_namesake_is_told_apart_on_the_board_and_in_my_matches(client):
    event = Event(0, start=False, play="hosted")
    players = [make_player(username, name="Ann Lee") for username in ("ann", "lee")]
    joining.enter_many(event.owner, event.tournament, [joining.Entrant(player=each) for each in players])
    event.start()
    match = event.pairing("M1-1").match
    seats = client.get(match.get_absolute_url()).context["seats"]
    assert [seat.name for seat in seats] == ["Ann Lee (@ann)", "Ann Lee (@lee)"]
    client.force_login(players[0].user)
    assert [row.title for row in client.get("/me/matches/").context["unfinished"]] == ["Ann Lee (@lee)"]
