from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from icalendar import Calendar

from tests.brackets.events import Event
from tests.notifications.hearing import kinds, listed, post, settle, texts
from tests.players.factories import api_as
from tests.public.pages import visitor, words
from tournaments.brackets.services.scheduling import venue
from tournaments.matches.models import Match
from tournaments.matches.services import playing

pytestmark = pytest.mark.django_db
LONDON = ZoneInfo("Europe/London")


class League:
    def __init__(self, **settings):
        self.event = Event(2, accounts=True, **settings)
        self.ann, self.ben, self.pairing = self.event.user("P1"), self.event.user("P2"), self.event.open()[0]
        self.path = f"pairings/{self.pairing.pk}/"

    def agree_on(self, time):
        post(self.ann, f"{self.path}times/", times=[time.isoformat()])
        return post(self.ben, f"{self.path}agree/", time=time.isoformat())

    def ready(self, user):
        playing.ready(self.pairing.match_id, user.player)


def later(**ahead):
    return (timezone.now() + timedelta(**ahead)).replace(microsecond=0)


def test_one_offers_the_other_accepts_and_a_change_needs_both(worker):
    league, first, second = League(), later(days=1), later(days=2)
    ann, ben, path = league.ann, league.ben, league.path
    post(
        ann, f"{path}times/", times=[second.isoformat(), first.astimezone(ZoneInfo("Asia/Tokyo")).isoformat()]
    )
    assert listed(ben, "me/pairings/")[0]["next"] == "choose_time"
    assert post(ann, f"{path}agree/", 409, time=first.isoformat())["code"] == "not_offered"
    assert post(ben, f"{path}agree/", 409, time=later(days=3).isoformat())["code"] == "not_offered"
    for _tap in range(2):
        assert (
            datetime.fromisoformat(post(ben, f"{path}agree/", time=first.isoformat())["scheduled_at"])
            == first
        )
    post(ben, f"{path}agree/", 409, time=second.isoformat())
    post(ben, f"{path}times/", times=[second.isoformat()])
    assert datetime.fromisoformat(listed(ann, "me/pairings/")[0]["scheduled_at"]) == first
    assert (
        datetime.fromisoformat(post(ann, f"{path}agree/", time=second.isoformat())["scheduled_at"]) == second
    )
    settle(worker)
    assert [kind for kind in kinds(ann) if kind.startswith("time")] == ["time.agreed", "time.proposed"]


@pytest.mark.parametrize(
    ("times", "why"),
    [
        (["2001-01-01T10:00Z"], "in the future"),
        (["2030-01-01T10:00"], "with its offset"),
        (["9999-12-31T23:00-12:00"], "range"),
        (["2035-01-01T10:00Z"], "must end by"),
        ([], "at least 1"),
        (["2035-01-01T10:00Z"] * 11, "no more than 10"),
    ],
)
def test_a_time_that_cannot_be_is_refused_with_the_reason(clock, times, why):
    clock.move_to(datetime(2029, 1, 1, tzinfo=UTC))
    league = League(round_time=timedelta(days=7))
    assert why in str(post(league.ann, f"{league.path}times/", 400, times=times)["fields"])


def test_a_side_can_offer_only_so_often_and_a_new_sitting_forgets_the_time():
    league = League()
    for hours in range(1, 20):
        post(league.ann, f"{league.path}times/", times=[later(hours=hours).isoformat()])
    league.agree_on(later(days=2))
    assert (
        post(league.ann, f"{league.path}times/", 409, times=[later(days=3).isoformat()])["code"] == "too_many"
    )
    venue.switch_play(league.event.owner, league.pairing, "hosted")
    league.event.advance()
    assert listed(league.ann, "me/pairings/")[0]["scheduled_at"] is None


def test_both_are_reminded_of_the_time_that_stands_and_of_the_deadline(worker, clock):
    league = League(round_time=timedelta(days=7))
    league.agree_on(later(days=2))
    settle(worker)
    league.agree_on(later(days=3))
    heard = []
    for _ in range(12):
        settle(worker)
        heard.append([kind for kind in kinds(league.ben) if kind.startswith("reminder")])
        clock.shift(timedelta(hours=11, minutes=58))
    assert heard[4] == [] and heard[5] == ["reminder.time"]
    assert heard[-1] == ["reminder.time", "reminder.time", "reminder.deadline"]


def test_an_online_match_waits_for_the_agreed_time_beyond_its_usual_patience():
    league, agreed = League(play="hosted"), later(days=4)
    league.agree_on(agreed)
    assert Match.objects.get().deadline == agreed + timedelta(hours=24)


def test_a_no_show_online_is_claimed_after_the_grace_without_the_director(clock, nobody_leaves):
    league = League(play="hosted")
    claim = f"{league.path}claim/"
    assert post(league.ann, claim, 409)["code"] == "not_scheduled"
    league.agree_on(later(hours=1))
    clock.shift(timedelta(minutes=74))
    league.ready(league.ann)
    assert post(league.ann, claim, 409)["code"] == "too_early"
    clock.shift(timedelta(minutes=2))
    assert post(league.ben, claim, 409)["code"] == "came"
    decided = post(league.ann, claim)
    assert (decided["winner"], decided["walkover"]) == (league.event["P1"].pk, True)
    assert Match.objects.get().status == "finished" and league.event.ratings() == {}


def test_nobody_claims_who_was_late_too_or_whose_opponent_came(clock):
    league = League(play="hosted")
    league.agree_on(later(hours=1))
    clock.shift(timedelta(hours=2))
    league.ready(league.ann)
    assert post(league.ann, f"{league.path}claim/", 409)["code"] == "absent"
    league.agree_on(later(hours=1))
    clock.shift(timedelta(minutes=61))
    league.ready(league.ben)
    clock.shift(timedelta(minutes=13, seconds=30))
    league.ready(league.ann)
    clock.shift(timedelta(minutes=1))
    assert post(league.ann, f"{league.path}claim/", 409)["code"] == "came"


def test_a_no_show_at_a_real_board_goes_to_the_director_once(worker, clock):
    league = League()
    league.agree_on(later(hours=1))
    clock.shift(timedelta(hours=2))
    for _tap in range(2):
        assert post(league.ann, f"{league.path}claim/")["status"] == "ready"
    settle(worker)
    [told] = texts(league.event.owner, "desk.note")
    assert "P1 says that the opponent did not come" in told and "time.claimed" in kinds(league.ben)


def test_at_the_deadline_the_director_sees_who_tried(worker, clock):
    league = League(round_time=timedelta(days=7))
    post(league.ann, f"{league.path}times/", times=[later(days=day).isoformat() for day in (1, 2)])
    post(league.ann, f"{league.path}messages/", text="Any of these?")
    clock.shift(timedelta(days=8))
    settle(worker)
    desk = words(visitor(league.event.owner).get(f"/admin/brackets/tournament/{league.event.tournament.pk}/"))
    assert "P1: Offered 2 times. Wrote 1 message. P2: Did nothing on the site" in desk
    assert [each["tried"] for each in listed(league.event.owner, f"{league.path}efforts/")] == [True, False]


def test_each_types_and_reads_times_in_their_own_zone_and_a_skipped_hour_is_refused(worker, clock):
    clock.move_to(datetime(2027, 3, 20, tzinfo=UTC))
    league = League()
    page, ann = f"/me/{league.path}", visitor(league.ann)
    skipped = ann.post(page, {"do": "propose", "time": "2027-03-28T01:30", "time_zone": "Europe/London"})
    assert "The clocks change" in skipped.text and 'value="2027-03-28T01:30"' in skipped.text
    ann.post(
        page,
        {"do": "propose", "time": ["2027-03-27T19:00", "2027-03-28T19:00"], "time_zone": "Europe/London"},
    )
    api_as(league.ben).patch("/api/v1/me/preferences/", {"time_zone": "America/New_York"})
    settle(worker)
    assert "Sat 27 Mar, 15:00 EDT; Sun 28 Mar, 14:00 EDT" in texts(league.ben, "time.proposed")[0]
    assert "Sat 27 Mar, 19:00 GMT Sun 28 Mar, 19:00 BST" in words(ann.get(page))


def test_a_calendar_reads_back_across_a_change_of_the_clocks(clock, client, settings):
    clock.move_to(datetime(2027, 3, 20, tzinfo=UTC))
    settings.TIME_ZONE = "Europe/London"
    name, winter, summer = (
        "Kick-off; a, b \\ Ω" + "ü" * 60,
        *(datetime(2027, 3, day, 19, tzinfo=LONDON) for day in (27, 28)),
    )
    league = League(name=name, starts_at=winter)
    league.agree_on(winter)

    def read(path):
        answer = client.get(path)
        assert answer["Content-Type"].startswith("text/calendar")
        return Calendar.from_ical(answer.content).walk("VEVENT")

    public = f"/api/v1/tournaments/{league.event.tournament.slug}/calendar.ics"
    before = read(public)[1]
    league.agree_on(summer)
    own = api_as(league.ann).get("/api/v1/me/preferences/").json()["calendar"]
    for event, match in (read(public), read(own)):
        assert (str(event["summary"]), str(match["summary"])) == (name, f"Final: P1 v P2 ({name})")
        assert [each.start.astimezone(LONDON).hour for each in (event, match)] == [19, 19]
        assert match.start - event.start == timedelta(hours=23)
        assert match["uid"] == before["uid"] and match["sequence"] > before["sequence"]
    post(league.ann, "me/calendar/renew/")
    assert client.get(own).status_code == 404
