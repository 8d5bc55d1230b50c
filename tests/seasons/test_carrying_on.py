"""What goes from one season of a league into the next."""

import pytest

from players.services.closing import close_account
from tests.brackets.events import Event
from tests.festivals.weekend import teams
from tests.players.factories import make_player, make_user
from tournaments.brackets.services.entries import joining, squads
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import copying, running, staff
from tournaments.matches.models import Preset
from tournaments.seasons import services
from tournaments.seasons.selectors.tables import places_of
from tournaments.seasons.services import promotion

ALL_PLAY_ALL = {"format": "round_robin"}


@pytest.fixture
def league(director, club):
    season = services.create(director, {"name": "One", "slug": "one", "club": club})
    return {"owner": director, "season": season, "division": 1}


def following(league, *events):
    for event in events:
        running.close(event.owner, event.tournament)
    return promotion.next_season(league["owner"], league["season"], "Two", "two", up=0)


def test_a_pair_goes_on_being_called_after_its_members(league):
    event = Event(0, ALL_PLAY_ALL, start=False, sides="pair", **league)
    people = [make_player(name=name) for name in ("Ann", "Bo", "Cy", "Di")]
    for two in (people[:2], people[2:]):
        joining.enter(event.owner, event.tournament, Entrant(members=[Entrant(each) for each in two]))
    event.start()
    [new] = following(league, event).events
    assert league["season"] in dict(places_of(people[0], 5))
    close_account(people[0].user)
    assert not new.entries.filter(player__name__contains="Ann").exists()


def test_a_team_keeps_its_captain_and_goes_on_without_a_closed_account(league):
    event = teams("AB", ALL_PLAY_ALL, size=3, boards=2, **league)
    squad = event["A"].player.people
    squads.set_members(event.owner, event["A"], [Entrant(each) for each in squad], captain=squad[1])
    close_account(squad[2].user)
    [new] = following(league, event).events
    members = new.entries.get(player__name="A").player.members.all()
    assert [(each.person.name, each.is_captain) for each in members] == [("A1", False), ("A2", True)]


def test_someone_who_played_in_two_divisions_goes_on_in_the_higher(league):
    events = [Event(2, ALL_PLAY_ALL, **league | {"division": number}) for number in (1, 2)]
    assert events[0]["P1"].player == events[1]["P1"].player
    assert [event.entries.count() for event in following(league, *events).events] == [2, 0]


def test_a_division_keeps_its_assistants_and_a_deleted_preset(league):
    preset = Preset.objects.first()
    event, helper = Event(2, ALL_PLAY_ALL, preset=preset.slug, **league), make_user()
    staff.add_assistant(event.owner, event.tournament, helper)
    Preset.objects.filter(pk=preset.pk).delete()
    [new] = following(league, event).events
    assert list(new.assistants.all()) == [helper]


def test_a_copy_of_a_division_is_the_next_one_down_but_a_races_event_keeps_its_own(league):
    event = Event(2, ALL_PLAY_ALL, **league)
    assert [copying.copy(event.owner, event.tournament).division for _ in range(2)] == [2, 3]
    services.update(event.owner, league["season"], {"points": {"win": 1}})
    event.tournament.refresh_from_db()
    assert copying.copy(event.owner, event.tournament).division == 1
