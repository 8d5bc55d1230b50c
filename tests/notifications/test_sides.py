"""Pairs and teams."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.brackets.events import Event
from tests.notifications.hearing import kinds, listed, post, settle
from tests.players.factories import make_user
from tests.public.pages import visitor, words
from tournaments.brackets.services.lifecycle import advancing
from tournaments.brackets.services.teams import line_ups

pytestmark = pytest.mark.django_db


def two_sides(**settings):
    event, people = Event(0, start=False, **settings), [make_user() for _ in range(4)]
    for name, members in (("Reds", people[:2]), ("Blues", people[2:])):
        entered = [{"player": each.username} for each in members]
        post(event.owner, f"tournaments/{event.tournament.slug}/entries/", name=name, members=entered)
    event.start()
    return event.open()[0], people


def test_both_of_a_pair_hear_of_its_match_its_turn_and_its_messages(worker):
    pairing, people = two_sides(sides="pair", play="hosted")
    turns = {channel for channel, message in worker.published if message["type"] == "turn"}
    assert turns == {f"account:{each.pk}" for each in people}
    post(people[0], f"pairings/{pairing.pk}/messages/", text="Hello")
    settle(worker)
    assert all({"match.ready", "message"} <= set(kinds(each)) for each in people[1:])
    assert listed(people[3], "me/pairings/")[0]["next"] == "play"


def test_a_captain_names_the_line_up_and_agrees_the_time_and_each_member_finds_their_table():
    pairing, people = two_sides(sides="team", boards=2, line_ups=True)
    captain, member, path = people[0], people[1], f"pairings/{pairing.pk}/"
    assert [listed(each, "me/pairings/")[0]["next"] for each in (captain, member)] == [
        "name_line_up",
        "await_team",
    ]
    times = [(timezone.now() + timedelta(days=1)).isoformat()]
    post(member, f"{path}times/", 403, times=times)
    assert "Your captain agrees the time" in words(visitor(member).get(f"/me/{path}"))
    post(captain, f"{path}times/", times=times)
    line_ups.use_squad_order(pairing.tournament.owner, pairing)
    advancing.advance(pairing.tournament_id)
    assert "Play at table 2" in words(visitor(member).get("/me/matches/"))
