"""A league that runs itself, and the streams and webhooks of a real server."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.journeys.board.driver import BoardPage, prefer
from tests.notifications.receivers import Receiver
from tests.support.browser import PHONE, assert_accessible, sign_in
from tests.support.processes import wait_for
from tests.support.site import Site

ZONES = {"ana": "Europe/Athens", "ben": "America/New_York", "cleo": "Europe/London", "dan": "Asia/Tokyo"}
_ADD_PRESET = """
from tournaments.matches.models import Preset
Preset.objects.create(slug="race", name="Race", start="1:1 off:14", length=1, cube=False, crawford=False)
"""
#: Instead of waiting for them to come.
_START_NOW = """
from django.utils import timezone
from tournaments.brackets.models import Tournament
Tournament.objects.filter(slug="league").update(starts_at=timezone.now())
"""
_END_THE_GRACE = """
from django.utils import timezone
from tournaments.brackets.models import Pairing
from tournaments.brackets.selectors.appointments import GRACE
Pairing.objects.open().exclude(scheduled_at=None).update(scheduled_at=timezone.now() - GRACE)
"""


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("league"), CRAWFORD_WEBHOOK_HOSTS="127.0.0.1") as site:
        site.add_web()
        site.start().shell(_ADD_PRESET)
        site.director, site.players = site.organiser(), {name: site.player(name) for name in ZONES}
        yield site
    assert "Traceback" not in site.logs, site.logs


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def agree(first, second, zones):
    """The first offers 19:00 the day after tomorrow, and the second finds it in their own zone."""
    day = datetime.now(UTC).date() + timedelta(days=2)
    at = datetime(day.year, day.month, day.day, 19, tzinfo=ZoneInfo(zones[0]))
    first.get_by_role("link", name="Agree a time, or write").click()
    expect(first.get_by_label("Your time zone")).to_have_value(zones[0])
    first.get_by_label("A time that suits you").fill(f"{at:%Y-%m-%dT%H:%M}")
    press(first, "Offer")
    second.get_by_role("link", name="Choose a time").click()
    second.get_by_role("button", name=f"{at.astimezone(ZoneInfo(zones[1])):%H:%M}").click()
    expect(first.locator("#pairing")).to_contain_text(re.compile(r"Agreed for .*19:00"))


def test_a_league_round_is_played_out_with_no_act_of_the_director(club, visitors):
    stage = {"format": "round_robin", "by_rounds": True}
    settings = {"registration_open": True, "check_in": True, "auto_start": True, "round_time": 7 * 86400}
    tonight = (datetime.now(UTC) + timedelta(hours=5)).isoformat()
    club.director.post(
        "tournaments/",
        name="League",
        slug="league",
        preset="race",
        stages=[stage],
        starts_at=tonight,
        **settings,
    )
    pages = {
        name: prefer(visitors.open(club.url, PHONE, timezone_id=zone), quick=True)
        for name, zone in ZONES.items()
    }
    for name, page in pages.items():
        sign_in(page, name, at="/account/sign-in/?next=/tournaments/league/")
        press(page, "Enter this event")
        press(page, "Check in")
        expect(page.locator(".own")).to_contain_text("entered and checked in")
        page.goto("/me/matches/")
    club.shell(_START_NOW)
    pairs = [
        each["names"]
        for each in wait_for(lambda: club.director.all("tournaments/league/pairings/?status=ready"))
    ]
    (one, two), (present, absent) = ([pages[name] for name in pair] for pair in pairs)
    for pair in pairs:
        agree(*(pages[name] for name in pair), [ZONES[name] for name in pair])

    one.get_by_label("Your message").fill("Shall we play <now> instead?")
    press(one, "Send")
    expect(two.locator(".thread")).to_contain_text("Shall we play <now> instead?")
    assert_accessible(two)
    boards = [BoardPage(page) for page in (one, two)]
    for board in boards:
        board.page.get_by_role("link", name="Go to my match").click()
        board.settled().press("Ready")
    match = club.director.get(f"matches/{boards[0].match_id}/")
    match = wait_for(
        lambda: (now := club.director.get(f"matches/{match['id']}/"))["to_act"] is not None and now
    )
    boards[match["to_act"]].play_out()

    room = present.url
    present.get_by_role("link", name="Go to my match").click()
    waiting = BoardPage(present).settled()
    waiting.press("Ready")
    expect(waiting.button("Not ready")).to_be_visible()
    assert waiting.fits()
    club.shell(_END_THE_GRACE)
    present.goto(room)
    press(present, "My opponent did not come")
    expect(present.locator("main")).to_contain_text("You win by walkover.")

    absent.get_by_role("link", name=re.compile("^Notices")).click()
    expect(absent.locator("#notices")).to_contain_text("by walkover")
    expect(absent.locator("#notices")).to_contain_text("is ready. Round 2")
    assert_accessible(absent)
    assert absent.request.get("/manifest.webmanifest").json()["display"] == "standalone"
    assert absent.context.new_cdp_session(absent).send("Page.getAppManifest")["errors"] == []
    assert [
        row["action"] for row in club.director.all("tournaments/league/audit/") if row["actor"] == "organiser"
    ] == ["create"]


def test_a_personal_stream_gives_turns_and_resumes_after_a_notice(club):
    ana, ben = club.players["ana"], club.players["ben"]
    assert club.client().http.get("me/stream/").status_code == 401
    club.director.post("tournaments/", name="Streamed", slug="streamed", play="board")
    club.director.post("tournaments/streamed/entries/", player="ana")
    wait_for(
        lambda: "Streamed" in ana.get("me/notices/")["results"][0]["text"] if ana.all("me/notices/") else None
    )

    def announced(frames):
        return next(frame for frame in frames if frame["data"].get("kind") == "announcement")

    with ana.stream("me/stream/") as frames:
        match = ben.post("matches/", preset="standard", opponent="ana")
        assert {"type": "turn", "match": match["id"]} in (frame["data"] for frame in frames)
        club.director.post("tournaments/streamed/announcements/", text="First")
        first = announced(frames)
    club.director.post("tournaments/streamed/announcements/", text="Second")
    wait_for(lambda: any("Second" in each["text"] for each in ana.all("me/notices/")))
    with ana.stream("me/stream/", first["id"]) as frames:
        assert [first["data"]["text"], announced(frames)["data"]["text"]] == [
            "Streamed: First",
            "Streamed: Second",
        ]
        assert {"type": "turn", "match": match["id"]} in (frame["data"] for frame in frames)


def test_a_personal_stream_ends_with_its_token(club):
    cleo = club.client().sign_in("cleo")
    with cleo.stream("me/stream/") as frames:
        [current] = (each["id"] for each in cleo.all("me/tokens/") if each["current"])
        assert cleo.http.delete(f"me/tokens/{current}/").is_success
        club.players["dan"].post("matches/", preset="standard", opponent="cleo")
        assert "notice" not in [frame["data"]["type"] for frame in frames]


def test_a_receiver_that_never_answers_delays_no_other(club):
    club.director.post("tournaments/", name="Hooked", slug="hooked")
    with Receiver(lambda call: None) as dead, Receiver() as alive:
        hooks = [
            club.director.post("tournaments/hooked/webhooks/", url=each.url)["id"] for each in (dead, alive)
        ]
        club.director.post("tournaments/hooked/announcements/", text="Hello")
        wait_for(lambda: dead.calls and alive.calls, "both calls")
        [hanging] = club.director.all(f"tournaments/hooked/webhooks/{hooks[0]}/deliveries/")
        assert hanging["attempts"] == 0, "the live receiver was served while the first call still hung"
        for hook in hooks:
            club.director.http.delete(f"tournaments/hooked/webhooks/{hook}/")
