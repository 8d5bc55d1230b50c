"""The finish forecast, for a plan and for a running event."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from tests.brackets.events import KNOCKOUT, Event
from tests.players.factories import api_as, make_organiser

pytestmark = pytest.mark.django_db
SEVEN = datetime(2030, 3, 1, 19, tzinfo=UTC)


def outlook(event):
    return api_as().get(f"/api/v1/tournaments/{event.tournament.slug}/finish/").json()


def test_a_plan_can_be_fitted_to_a_time_to_leave():
    api = api_as(make_organiser())

    def planned(**changes):
        plan = {
            "stages": [KNOCKOUT],
            "entrants": 16,
            "length": 7,
            "starts_at": "2030-03-01T19:00Z",
            "leave_by": "2030-03-01T23:00Z",
        }
        return api.post("/api/v1/forecasts/finish/", plan | changes).json()

    usual = planned()
    assert "2030-03-01T22" < usual["early"] < usual["likely"] < usual["late"]
    assert usual["chance_in_time"] < 0.3 < usual["savings"][-1]["chance_in_time"]
    assert planned(length=3)["chance_in_time"] > 0.9
    assert planned(tables=2)["minutes"][1] > 1.4 * usual["minutes"][1]
    assert planned(minutes_per_point=4)["minutes"][1] == pytest.approx(usual["minutes"][1] / 2, abs=1)
    assert "groups need" in planned(stages=[{"format": "round_robin", "groups": 9}])["detail"]


@pytest.mark.parametrize(("minutes", "pace"), [(20, 20 / 5), (70, 70 / 5)])
def test_it_learns_the_pace_although_matches_wait_for_a_table(minutes, pace):
    with time_machine.travel(SEVEN, tick=False) as clock:
        event = Event(16, length=5, tables=2)
        for _ in range(6):
            clock.shift(timedelta(minutes=minutes))
            event.win(*(each.entry0.name for each in event.open() if each.table))
        found = outlook(event)
    assert found["timed"] == 12
    assert min(pace, 8) < found["minutes_per_point"] < max(pace, 8)
    assert found["minutes_per_point"] == pytest.approx(pace, rel=0.2)


def test_the_desk_names_the_match_that_holds_the_evening_up(client):
    with time_machine.travel(SEVEN, tick=False) as clock:
        event = Event(8, length=5, start=False)
        client.force_login(event.owner)
        desk = f"/admin/brackets/tournament/{event.tournament.pk}/"
        assert "times in 100" in client.get(f"{desk}timing/?entrants=12&starts_at=19:30&leave_by=00:30").text
        event.start()
        clock.shift(timedelta(minutes=35))
        event.win("P1", "P2", "P4")
        clock.shift(timedelta(minutes=25))
        slow = event.pairing_of("P3")
        assert outlook(event)["hold_up"] == slow.pk
        assert "Likely to finish at" in client.get(desk).text
        page = client.get(f"{desk}timing/").text
        assert str(slow) in page
        assert "2 points shorter" in page
        event.play_out()
        assert outlook(event)["code"] == "finished"


def test_an_event_played_over_days_has_its_deadlines_instead():
    assert outlook(Event(4, round_time=timedelta(days=7)))["code"] == "no_forecast"
