"""A club's year, from a phone. docs/clubs.md follows these steps.

Set CRAWFORD_SCREENSHOTS to a folder to have pictures taken along the way.
"""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.journeys.test_club_night import Director
from tests.support.browser import DESKTOP, PHONE, assert_accessible, sign_in
from tests.support.client import PASSWORD
from tests.support.processes import wait_for

SPREADSHEET = """Results 2025
Date;Winner;Loser;Length;Score
04/03/2025;Zoë Müller;John Smith;7;7-3
04/03/2025;Zoë Müller;John Smith;7;7-5
11/03/2025;Bo Chen;Zoë Müller;5;5-4
01/04/2025;Jon Smith;Priya Nair;5;5-0
08/04/2025;Priya Nair;Bo Chen;7;7-6
"""
REGULARS = ("Bo Chen", "John Smith", "Priya Nair", "Zoë Müller")
CLUB = "clubs/anchor-backgammon/"


class Person(Director):
    def sees(self, text, picture=None):
        expect(self.page.locator("main")).to_contain_text(text)
        if picture:
            assert_accessible(self.page)
            width = self.page.viewport_size["width"]
            assert self.page.evaluate("() => document.documentElement.scrollWidth") <= width
        if picture and (folder := os.environ.get("CRAWFORD_SCREENSHOTS")):
            self.page.screenshot(path=Path(folder) / f"club-{picture}.png", animations="disabled")

    def club_tab(self, name):
        self.page.goto("/admin/")
        self.follow("Anchor Backgammon")
        self.follow(name, self.page.get_by_role("navigation", name="This club"))


def become_an_organiser(maria, administrator):
    sign_in(maria.page, "maria")
    maria.follow("Clubs")
    maria.follow("Bring your club here")
    maria.page.get_by_label("Message").fill("We play at the Anchor on Tuesdays.")
    maria.press("Ask to be an organiser")
    maria.sees("has yet to answer", "asked")
    sign_in(administrator.page, "root", at="/admin/login/?next=/admin/")
    administrator.sees("We play at the Anchor", "approve")
    administrator.press("Approve")


def found_the_club(maria):
    maria.page.reload()
    maria.follow("Go to the clubs that you run")
    maria.page.get_by_label("Name").fill("Anchor Backgammon")
    maria.page.get_by_label("Description").fill("Tuesdays from seven, upstairs.")
    maria.press("Found the club")
    maria.club_tab("Settings")
    maria.page.get_by_label("Add a director").fill("root")
    maria.press("Add")
    maria.sees("root is a director", "settings")


def bring_in_the_spreadsheet(maria, folder):
    (file := folder / "results.csv").write_text(SPREADSHEET, encoding="utf-8-sig")
    maria.club_tab("History")
    maria.page.get_by_label("Or choose a file").set_input_files(file)
    maria.press("Preview the results")
    maria.sees("Which day is “04/03/2025”?", "question")
    maria.press("4 March 2025 Day, month, year")
    maria.sees("Zoë Müller beat John Smith", "preview")
    maria.press("Import these results")
    maria.page.reload()
    maria.sees("5 results imported")
    maria.follow("Look for duplicates")
    maria.sees("Likely duplicates", "people")
    maria.follow("One person")
    maria.sees("What moves", "merge")
    maria.press("Merge them")
    maria.sees("Jon Smith is now John Smith")
    maria.club_tab("Members")
    maria.sees("4 members", "members")
    maria.follow("Bo Chen")
    maria.page.get_by_label("Federation number").fill("GB-771")
    maria.sees("Starting rating", "member")
    maria.press("Save the details")


def start_the_season(maria):
    maria.club_tab("Events")
    maria.follow("New season")
    maria.follow("Vienna")
    maria.page.get_by_label("Name", exact=True).fill("Championship")
    maria.press("Create the season")
    maria.follow("New event")
    maria.page.get_by_label("Name", exact=True).fill("Tuesday 1")
    maria.page.get_by_label("Played").select_option("board")
    maria.press("Create the event")
    maria.follow("Tick who has come")


def play_a_night(maria, slug, picture=None):
    """Priya wins every match that she plays. The results go in as test_club_night.py shows."""
    for name in REGULARS:
        maria.page.get_by_label(name).check()
    maria.sees("Who has come?", picture)
    maria.press("Enter those who are ticked")
    maria.follow("Go to the start")
    maria.press("Start the event")
    api = maria.api
    [priya] = [
        entry["id"] for entry in api.all(f"tournaments/{slug}/entries/") if entry["name"] == "Priya Nair"
    ]

    def is_over():
        for pairing in api.all(f"tournaments/{slug}/pairings/?status=ready"):
            entries = pairing["entries"]
            api.post(f"pairings/{pairing['id']}/result/", winner=priya if priya in entries else entries[0])
        return api.get(f"tournaments/{slug}/")["status"] == "finished"

    wait_for(is_over, f"{slug} to finish")
    maria.page.reload()
    maria.press("Copy for next time")


def claim_by_link(maria, priya):
    maria.club_tab("Members")
    maria.follow("Priya Nair")
    maria.follow("Merge, or send a claim link")
    maria.press("Make a claim link")
    maria.sees("It runs out on", "link")
    priya.page.goto(maria.page.locator(".claim-link").inner_text())
    priya.sees("Are you Priya Nair?", "claim")
    priya.follow("Make an account")
    priya.page.fill("[name=username]", "priya")
    priya.page.fill("[name=name]", "Priya Nair")
    priya.page.fill("[name=password]", PASSWORD)
    with priya.page.expect_navigation():
        priya.page.press("[name=password]", "Enter")
    priya.press("Yes, add them to @priya")
    priya.sees("2 titles", "player")


def claim_by_asking(maria, bo):
    sign_in(bo.page, "bo")
    bo.page.goto(f"/{CLUB}")
    bo.sees("Past winners", "page-wide")
    bo.follow("Bo Chen")
    bo.follow("This is me")
    bo.press("Claim this record")
    bo.sees("Waiting")
    maria.page.goto("/admin/")
    maria.follow("See the claims")
    maria.sees("GB-771", "claims")
    maria.press("Approve")


def test_a_clubs_year(server, visitors, tmp_path):
    server.organiser("root", superuser=True)
    server.player("bo")
    api = server.player("maria")
    maria, root, priya = (Person(visitors.open(server.url, PHONE), api) for _ in range(3))
    become_an_organiser(maria, root)
    found_the_club(maria)
    bring_in_the_spreadsheet(maria, tmp_path)
    start_the_season(maria)
    play_a_night(maria, "tuesday-1")
    play_a_night(maria, "tuesday-2", "arrivals")
    claim_by_link(maria, priya)
    claim_by_asking(maria, Person(visitors.open(server.url, DESKTOP), api))

    leader = api.all("seasons/championship/standings/")[0]
    assert (leader["name"], leader["points"]) == ("Priya Nair", 2 * (2 + 2 + 10))
    priya.follow("Anchor Backgammon")
    priya.sees("Tuesday 3", "page")
    maria.club_tab("Events")
    maria.sees("Tuesday 3", "events")
    maria.club_tab("History")
    maria.page.get_by_text("Export the results").click()
    maria.sees("5 results", "history")
    with maria.page.expect_download() as download:
        maria.page.get_by_role("button", name="Download these").click()
    text = download.value.path().read_text(encoding="utf-8-sig")
    assert api.post(f"{CLUB}results/preview/", text=text)["counts"]["known"] == 5 + 2 * 3
