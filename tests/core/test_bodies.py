"""`null` for an optional field is the same as leaving it out."""

import pytest

from tests.brackets.events import Event
from tests.players.factories import PASSWORD, make_user

pytestmark = pytest.mark.django_db


def test_registration_takes_null_for_what_is_optional(api):
    body = {"username": "ana", "password": PASSWORD, "name": None, "email": None, "wants_email": None}
    assert api.post("/api/v1/players/", body).data == {"username": "ana", "name": "ana"}


def test_a_required_field_does_not_take_null(api):
    assert list(api.post("/api/v1/players/", {"username": None, "password": PASSWORD}).data["fields"]) == [
        "username"
    ]


def test_an_action_takes_null_for_the_fields_of_other_actions(api):
    api.force_authenticate(make_user())
    match = api.post("/api/v1/matches/", {"preset": "quick", "opponent": "bot-easy"}).data
    unused = dict.fromkeys(("seq", "play", "value", "die", "seed"))
    answer = api.post(f"/api/v1/matches/{match['id']}/actions/", {"action": "ready", **unused})
    assert answer.data["status"] == "playing"


def test_null_leaves_a_setting_as_it_is_unless_it_is_a_value_of_that_setting(api):
    event = Event(2, tables=3)
    api.force_authenticate(event.owner)
    changes = {"name": None, "stages": None, "rated": None, "tables": None}
    answer = api.patch(f"/api/v1/tournaments/{event.tournament.slug}/", changes).data
    assert (answer["name"], answer["rated"], answer["tables"]) == (event.tournament.name, True, None)
