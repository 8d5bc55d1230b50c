import pytest

from tests.brackets.events import Event
from tests.players.factories import make_user


@pytest.mark.parametrize(("sides", "page"), [("single", "enter"), ("pair", "enter-together")])
def test_an_applicant_is_not_told_that_the_event_is_full_and_the_desk_counts_them(db, client, sides, page):
    event = Event(0, start=False, slug="vetted", sides=sides, registration_open=True, admission="approval")
    client.force_login(make_user("ann"))
    answer = client.post(f"/tournaments/vetted/{page}/", {"members": "@ann\nBen"}, follow=True)
    assert answer.text.count("You have asked to enter.") == 2 and "was full" not in answer.text
    client.force_login(event.owner)
    desk = client.get(f"/admin/brackets/tournament/{event.tournament.pk}/").text
    assert "Awaits approval</a></dt><dd>1</dd>" in desk


def test_the_form_for_a_team_says_how_many_it_needs(db, client):
    Event(0, start=False, slug="teams", sides="team", boards=3, registration_open=True)
    client.force_login(make_user("ann"))
    assert "has from 3 to" in client.get("/tournaments/teams/enter-together/").text
