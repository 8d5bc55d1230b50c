"""A weekend of four events, run from a phone through to the payout sheet. docs/festivals.md follows it.

Set CRAWFORD_SCREENSHOTS to a folder to have pictures taken.
"""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.journeys.test_club_night import Director
from tests.support.browser import PHONE, assert_accessible, sign_in
from tests.support.processes import wait_for

PEOPLE = [
    "Zoë Müller",
    "José Peña",
    "Ann Lee",
    "Bo Chen",
    "Nikos Pappas",
    "Ayşe Demir",
    "Kit Marlow",
    "Sam Ito",
]
FESTIVAL = "festivals/spring-open/"
EVENTS = ("Main", "Jackpot", "Doubles", "Blitz")


def picture(page, name):
    assert_accessible(page)
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("CRAWFORD_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"festival-{name}.png", animations="disabled")


class FestivalDirector(Director):
    home = ""

    def go(self, part=""):
        self.page.goto(self.home + part)

    def open(self, event, link):
        self.go("events/")
        self.follow(link, self.page.get_by_role("region", name=event))

    def add(self, names, label="Add a player"):
        for name in names:
            self.page.get_by_label(label).fill(name)
            self.press("Add")

    def start(self, event):
        self.open(event, "Desk")
        self.press("Start the event")

    def status(self, event):
        return self.api.get(f"tournaments/spring-open-{event.lower()}/")["status"]

    def seated(self):
        found = [each for each in self.api.all(f"{FESTIVAL}matches/") if each["status"] == "ready"]
        found = [each for each in found if each["table"]]
        people = [name for each in found for side in each["names"] for name in PEOPLE if name in side]
        assert len(set(people)) == len(people), found
        assert len({each["table"] for each in found}) == len(found), found
        return found

    def win(self, match):
        card = self.page.locator(f"#match-{match['pairing']}")
        card.get_by_role("radio").first.check()
        self.press("Won, no score", card)


def set_up(director):
    page = director.page
    director.follow("Festival")
    page.get_by_label("Name", exact=True).fill("Spring Open")
    page.get_by_label("Tables").fill("6")
    page.get_by_label("Start with the usual events").check()
    director.press("Create the festival")
    director.home = page.url.removesuffix("events/")
    picture(page, "events")

    director.open("Main", "Players")
    director.add(PEOPLE[:5])
    director.press("Check everyone in")
    director.open("Jackpot", "Players")
    director.add(PEOPLE[:4])
    director.open("Doubles", "Players")
    director.add([f"{PEOPLE[0]}\n{PEOPLE[5]}", f"{PEOPLE[1]}\n{PEOPLE[6]}"], "The two partners")
    picture(page, "pairs")

    director.go("room/")
    page.get_by_label("Table", exact=True).fill("6")
    page.get_by_label("For a player").fill("Bo Chen")
    director.press("Reserve the table")
    picture(page, "room")


def open_the_blitz(director):
    page = director.page
    director.start("Blitz")
    director.follow("Qualifiers")
    director.add(PEOPLE)
    page.get_by_text("Sell a seat").click()
    page.get_by_label("To whom?").fill("Omar Haddad")
    director.press("Sell the seat")
    picture(page, "qualifiers")
    director.press("Close the entries")
    director.press("Close the entries")  # to confirm


def take_the_fees(director):
    page = director.page
    director.open("Blitz", "Money")
    page.get_by_label("Entry fee", exact=True).fill("20")
    page.get_by_label("Currency").fill("EUR")
    page.get_by_label("Prize for each qualifier").fill("30")
    director.press("Save the fees and prizes")
    director.press("Everyone has paid")


def play_out(director):
    def next_step():
        return director.seated() or all(director.status(event) == "finished" for event in EVENTS)

    while (matches := wait_for(next_step, "a match at a table, or the end")) is not True:
        director.go()
        for match in matches:
            director.win(match)


def test_a_weekend_through_to_the_payout_sheet(server, visitors):
    director = FestivalDirector(page := visitors.open(server.url, viewport=PHONE), server.organiser("maria"))
    sign_in(page, "maria", at="/admin/login/?next=/admin/")
    set_up(director)
    director.start("Main")
    director.press("Publish")
    director.start("Jackpot")
    director.start("Doubles")
    open_the_blitz(director)
    take_the_fees(director)

    director.go()
    expect(page.get_by_text("Who holds up what")).to_be_visible()
    picture(page, "desk")
    player = visitors.open(server.url, viewport=PHONE)
    player.goto(f"{server.url}/{FESTIVAL}?q=zoe")
    expect(player.locator("main")).to_contain_text("Zoë Müller")
    picture(player, "player")
    hall = visitors.open(server.url, viewport={"width": 1280, "height": 720})
    for part, name in (("", "page"), ("wall/", "wall")):
        hall.goto(f"{server.url}/{FESTIVAL}{part}")
        picture(hall, name)

    page.get_by_text("Take a break, or end the day").click()
    director.press("End the day")
    for match in director.seated():
        director.win(match)
    assert not director.seated()
    expect(hall.get_by_text("End of the day").first).to_be_visible()
    director.press("Resume play")

    play_out(director)
    director.open("Blitz", "Money")
    director.follow("Payout sheet")
    expect(page.get_by_role("row", name="In all")).to_contain_text("180\xa0EUR")
    picture(page, "payouts")


def test_two_teams_meet_on_their_boards(server, visitors):
    api = server.organiser("maria")
    event = api.post("tournaments/", name="Cup", slug="cup", template="teams")
    for team, squad in (("Anchor", PEOPLE[:3]), ("Bell", PEOPLE[3:6])):
        api.post("tournaments/cup/entries/", name=team, members=[{"name": name} for name in squad])
    api.post("tournaments/cup/start/")
    [encounter] = wait_for(lambda: api.all("tournaments/cup/pairings/"), "the draw")
    director = Director(page := visitors.open(server.url, viewport=PHONE), api)
    desk = f"/admin/brackets/tournament/{event['id']}/"
    sign_in(page, "maria", at=f"/admin/login/?next={desk}matches/{encounter['id']}/boards/")
    picture(page, "line-ups")
    api.post(f"pairings/{encounter['id']}/squad-order/")
    page.reload()
    picture(page, "boards")
    for _ in range(3):
        card = page.locator("form", has=page.get_by_role("radio")).first
        card.get_by_role("radio").first.check()
        director.press("Won, no score", card)
    assert [line["boards_won"] for line in api.all("tournaments/cup/standings/")] == [3, 0]
    page.goto(f"{server.url}/pairings/{encounter['id']}/boards/")
    expect(page.locator("main")).to_contain_text("Zoë Müller")
    picture(page, "encounter")
