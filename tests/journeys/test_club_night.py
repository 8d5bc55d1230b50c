"""A club night run from a phone, with what goes wrong in one. docs/organising.md follows these steps.

Set CRAWFORD_SCREENSHOTS to a folder to have the guide's pictures taken again.
"""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, sign_in
from tests.support.processes import wait_for

PASTED = """Tuesday at the Anchor
Players:
1. Zoë Müller
2. José Peña
3. ann lee
4. Bo Chen
5. Nikos Pappas
6. Ayşe Demir

7. Tom Hardcastle
8. Priya Nair
9. Sam O'Neil
10. Lena Fischer
11. Omar Haddad
12. Jose Pena
13. Kit Marlow
14. Dana Cohen
"""
LATECOMER = "Ravi Shah"
EVENT = "tournaments/tuesday-club-night/"


class Director:
    """Acts only through the admin's pages, and checks what happened through the public API."""

    def __init__(self, page, api):
        self.page, self.api = page, api

    def press(self, name, within=None):
        with self.page.expect_navigation():
            (within or self.page).get_by_role("button", name=name, exact=True).click()

    def follow(self, name, within=None):
        with self.page.expect_navigation():
            (within or self.page).get_by_role("link", name=name).first.click()

    def tab(self, name):
        self.follow(name, self.page.get_by_role("navigation", name="This event"))

    def look(self, picture=None):
        assert_accessible(self.page)
        assert self.page.evaluate("() => document.documentElement.scrollWidth") <= PHONE["width"]
        if picture and (folder := os.environ.get("CRAWFORD_SCREENSHOTS")):
            self.page.screenshot(path=Path(folder) / f"desk-{picture}.png", animations="disabled")

    def names(self):
        return {entry["id"]: entry["name"] for entry in self.api.all(f"{EVENT}entries/")}

    def pairings(self, **wanted):
        found = self.api.all(f"{EVENT}pairings/")
        return [each for each in found if all(each[key] == value for key, value in wanted.items())]

    def ready(self, count, **wanted):
        def found():
            pairings = self.pairings(status="ready", **wanted)
            return len(pairings) == count and pairings

        return wait_for(found, f"{count} ready pairings of {wanted}")

    def tap_winner(self, pairing, seat=0):
        card = self.page.locator(f"#match-{pairing['id']}")
        card.get_by_role("radio", name=self.names()[pairing["entries"][seat]]).check()
        return card

    def enter_result(self, pairing):
        """The first seat wins, and the loser has two points."""
        card = self.tap_winner(pairing)
        with self.page.expect_navigation():
            card.get_by_role("button", name="–2").click()


def set_up(director):
    page = director.page
    director.follow("Club night")
    page.get_by_label("Name", exact=True).fill("Tuesday club night")
    director.look("new")
    page.get_by_label("With this many players").fill("13")
    expect(page.locator("#forecast")).to_contain_text("13 players take")
    page.get_by_text("Draws and results").click()
    page.get_by_label("Draw seed").fill("anchor")
    director.press("Create the event")

    director.follow("Paste or upload a list")
    page.get_by_label("Paste names").fill(PASTED)
    director.press("Preview the list")
    expect(page.locator(".duplicate")).to_contain_text("Same as row 4")
    expect(page.locator(".known")).to_contain_text("is Ann Lee (@ann)")
    director.look("roster")
    director.press("Enter these players")
    expect(page.get_by_role("heading", name="13 players")).to_be_visible()
    director.look()

    director.tab("Desk")
    expect(page.locator(".forecast")).to_contain_text("13 players take")
    director.press("Start the event")
    expect(page.locator(".match")).to_have_count(5)  # and three byes


def admit_latecomer(director):
    before = director.ready(5, section="main", round=1)
    director.tab("Players")
    director.page.get_by_label("Add a latecomer").fill(LATECOMER)
    director.press("Add")
    after = director.ready(6, section="main", round=1)
    assert {tuple(each["entries"]) for each in before} < {tuple(each["entries"]) for each in after}
    assert len(director.pairings(section="main", status="bye")) == 2
    director.tab("Desk")
    return after


def let_leave(director, entry):
    director.tab("Players")
    director.follow(director.names()[entry])
    director.page.get_by_text("Withdraw or disqualify").click()
    director.page.locator("#reason-leave").fill("Last train")
    director.look()
    director.press("Withdraw")
    director.tab("Desk")


def correct(director, pairing):
    page, right = director.page, director.names()[pairing["entries"][1]]
    director.tab("Matches")
    director.look()
    director.follow("Correct", page.locator("li", has=page.locator(f"[href$='/matches/{pairing['id']}/']")))
    page.get_by_label(f"{right} won").check()
    page.get_by_label("Reason").fill("The slip was read upside down")
    director.press("Show what will change")
    expect(page.locator("li", has_text=re.compile("^Quarter-final"))).to_contain_text("Its result is voided")
    director.look("correction")
    assert director.pairings(id=pairing["id"])[0]["winner"] == pairing["entries"][0], (
        "a preview changes nothing"
    )
    director.press("Void those and correct")


def play_out(director):
    def next_step():
        return director.pairings(status="ready") or director.api.get(EVENT)["status"] == "finished"

    while (ready := wait_for(next_step, "a match or the end")) is not True:
        director.enter_result(ready[0])


def test_a_club_night_of_thirteen(server, visitors):
    api = server.organiser("maria")
    api.post("players/", username="ann", password="another long password", name="Ann Lee")
    director = Director(page := visitors.open(server.url, viewport=PHONE), api)
    sign_in(page, "maria", at="/admin/login/?next=/admin/")
    director.look()
    set_up(director)

    first_round = admit_latecomer(director)
    expect(page.locator(".match")).to_have_count(len(director.pairings(status="ready")))
    director.tap_winner(first_round[0])
    director.look("result")
    for pairing in first_round:
        director.enter_result(pairing)
    assert director.pairings(id=first_round[0]["id"])[0]["score"] == [5, 2]

    leaver = first_round[-1]["entries"][1]
    let_leave(director, leaver)
    for pairing in director.ready(4, section="main", round=2):
        director.enter_result(pairing)
    director.ready(2, section="main", round=3)

    mistaken = first_round[0]
    wrong, right = mistaken["entries"]
    correct(director, mistaken)
    [replay] = director.ready(1, section="main", round=2)
    assert right in replay["entries"]
    assert any(wrong in each["entries"] for each in director.pairings(section="consolation"))
    assert not any(
        wrong in each["entries"] for each in director.pairings(section="main") if each["round"] > 1
    )

    play_out(director)
    standings = api.all(f"{EVENT}standings/")
    [champion] = [line for line in standings if line["rank"] == 1]
    assert (len(standings), champion["losses"]) == (14, 0)
    assert [line["wins"] for line in standings if line["entry"] == leaver] == [0]
    expect(page.locator(".podium li").first).to_contain_text(champion["name"])

    director.tab("Log")
    expect(page.locator("li", has_text="read upside down").last).to_contain_text("maria")
    expect(page.locator("li", has_text="withdrew")).to_contain_text("Last train")
    director.look()
