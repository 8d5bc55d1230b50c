"""A league and an event's money as their director sees them on a phone, and what the public then sees."""

import pytest
from playwright.sync_api import expect

from tests.journeys.staging import stage
from tests.support.browser import assert_accessible

SCRIPT = """
from tournaments.clubs.models import Club
from tournaments.seasons import services

club = Club.objects.create(name="Harbour club", slug="harbour")
club.directors.add(director)
points = {"attend": 2, "win": 1, "places": [10, 8, 6, 5], "best": 3}
race = services.create(director, {"name": "The year", "slug": "year", "club": club, "points": points})
for week in range(4):
    night = Event(8, owner=director, season=race, name=f"Week {week + 1}", slug=f"week-{week + 1}")
    night.play_out(lambda pairing: pairing.entry_ids[(pairing.pk + week) % 3 == 0])
league = services.create(director, {"name": "Autumn", "slug": "autumn", "club": club})
for number, letter in enumerate("AB", start=1):
    scored = {"format": "round_robin", "scoring": {"win": 3, "loss": 1, "lower_pr": 1}}
    division = Event(0, scored, start=False, owner=director, season=league, division=number, name=letter)
    joining.enter_many(director, division.tournament, [Entrant(name=f"{letter}{n}") for n in (1, 2, 3, 4)])
    division.start()
    division.play_out()
Event(2, owner=director, name="Jackpot", slug="jackpot")
"""


@pytest.fixture(scope="module")
def sessions(shared_server):
    return stage(shared_server, SCRIPT)


def looks_right(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert_accessible(page)


def test_a_race_shows_where_each_point_came_from(people):
    page = people.open(None, "/seasons/year/")
    page.locator(".runners summary").first.tap()
    expect(page.locator(".runners details[open]")).to_contain_text("Does not count")
    expect(page.locator(".line-chart > svg polyline")).to_have_count(5)
    looks_right(page)


def test_a_director_makes_the_next_season_and_reprieves_a_player(people):
    looks_right(people.open(None, "/seasons/autumn/"))
    page = people.open("director", "/admin/seasons/season/")
    page.get_by_role("link", name="Autumn").tap()
    page.get_by_role("link", name="Make the next season").tap()
    expect(page.get_by_role("listitem").filter(has_text="A4")).to_contain_text("Goes down")
    looks_right(page)
    page.get_by_label("Name").fill("Spring")
    page.get_by_role("button", name="Make the next season").tap()
    page.get_by_role("listitem").filter(has_text="A4").get_by_role("button", name="Up").tap()
    expect(page.get_by_text("A4 is now in Spring, division 1.")).to_be_visible()
    looks_right(page)


def test_from_the_fee_to_the_payout_while_another_site_shows_the_standings(people, shared_server):
    elsewhere = people.visitors.open(shared_server.url)
    elsewhere.set_content(
        f'<iframe src="{shared_server.url}/tournaments/jackpot/embed/" height="400"></iframe>'
    )
    framed = elsewhere.frame_locator("iframe")
    expect(framed.get_by_role("heading", name="Jackpot")).to_be_visible()

    page = people.open("director", "/admin/")
    page.get_by_role("link", name="Jackpot 2 players").tap()
    page.get_by_role("link", name="Money").tap()
    page.get_by_label("Entry fee", exact=True).fill("12.50")
    page.get_by_label("Currency").fill("eur")
    page.get_by_label("Main draw").fill("3, 1")
    looks_right(page)
    page.get_by_role("button", name="Save the fees and prizes").tap()
    page.get_by_role("button", name="Everyone has paid").tap()
    expect(page.locator(".stats")).to_contain_text("25\xa0EUR")
    looks_right(page)

    page.get_by_role("link", name="Desk").tap()
    page.locator(".seats label", has_text="P2").tap()
    page.get_by_role("button", name="Won, no score").tap()
    expect(framed.get_by_role("row").nth(1)).to_contain_text("Champion")
    page.get_by_role("link", name="Money").tap()
    page.get_by_role("link", name="Payout sheet").tap()
    page.get_by_role("button", name="Hand over 18.75").tap()
    expect(page.get_by_text("P2 has been handed 18.75\xa0EUR in all.")).to_be_visible()
    looks_right(page)
