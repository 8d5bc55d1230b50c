"""The log is the truth, so a damaged snapshot stops nothing."""

import pytest
from django.utils import timezone

from tests.brackets.events import Event
from tests.matches.factories import act, assert_replays, make_match, play_turns, reload
from tournaments.matches.hosting.codec import Damaged
from tournaments.matches.models import Match
from tournaments.matches.services import playing

pytestmark = pytest.mark.django_db


def as_released(snapshot):
    return {key: value for key, value in snapshot.items() if key not in ("checksum", "left", "delay_used")}


DAMAGE = {
    "empty": lambda snapshot: {},
    "text": lambda snapshot: "checksum",
    "a list": lambda snapshot: [1],
    "a changed value": lambda snapshot: snapshot | {"since": 0},
    "a changed version": lambda snapshot: snapshot | {"version": 99},
    "no checksum and no state": lambda snapshot: as_released(snapshot) | {"state": None},
    "no checksum and a false score": lambda snapshot: (
        as_released(snapshot) | {"state": snapshot["state"] | {"score": [2, 0]}}
    ),
}


def spoil(match, damage):
    Match.objects.filter(pk=match.pk).update(snapshot=damage(reload(match).snapshot))


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_snapshot_is_read_from_the_log_and_mended_by_the_next_move(api, damage):
    match = play_turns(make_match(), 2)
    url = f"/api/v1/matches/{match.pk}/"
    before = api.get(url).json()
    spoil(match, DAMAGE[damage])
    with pytest.raises(Damaged):
        reload(match).stored_state()
    assert api.get(url).json() == before
    assert_replays(act(match))


def test_a_snapshot_from_the_first_release_is_sound():
    match = play_turns(make_match(), 2)
    spoil(match, as_released)
    assert_replays(match)


@pytest.mark.parametrize("begun", [False, True])
def test_an_event_ends_though_every_snapshot_is_damaged(time_machine, worker, client, begun):
    time_machine.move_to(timezone.now())
    event = Event(4, play="hosted")
    pairing = event.pairing("M1-1")
    for entry in pairing.entries[: 1 + begun]:
        playing.ready(pairing.match_id, entry.player)
    client.force_login(event.owner)
    for _ in range(2):
        Match.objects.update(snapshot={})
        desk = client.get(f"/admin/brackets/tournament/{event.tournament.pk}/matches/")
        assert (desk.status_code, client.get(event.tournament.get_absolute_url()).status_code) == (200, 200)
        time_machine.shift(25 * 3600)
        worker.sweep()
    assert event.status == "finished"
