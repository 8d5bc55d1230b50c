"""On a phone: a director's files, timing and fair play, and a player's odds and drill."""

import pytest
from playwright.sync_api import expect

from tests.journeys.staging import stage
from tests.support.browser import PHONE, assert_accessible
from tests.uploads.test_uploads import sgf

SCRIPT = """
from tests.analysis.analysed import loose_match
from tests.fair_play.test_review import finished
from tournaments.forecasts.services.odds import work_out

event = Event(0, slug="night", length=1, owner=director, start=False)
names = ["Ann Lee", "Ben Okafor", "Cy Twombly-Fairweather", "Di", "Ed", "Flo", "Gus", "Hal"]
players = [make_user(name.split()[0].lower(), name=name).player for name in names]
joining.enter_many(director, event.tournament, [Entrant(player=each) for each in players])
event.start()
for name in ("Ann Lee", "Ben Okafor"):
    work_out(event.tournament.pk)
    event.win(name)
for n in range(8):
    finished(players[6], players[7], (12 if n < 3 else 0.3, 9), ending="forfeit")
for length in (1, 2):
    loose_match(players[:2], length)
"""


@pytest.fixture(scope="module")
def sessions(shared_server):
    return stage(shared_server, SCRIPT)


def looks_right(page, words):
    expect(page.get_by_text(words).first).to_be_visible()
    assert page.evaluate("() => document.documentElement.scrollWidth") <= PHONE["width"]
    assert_accessible(page)


def test_a_director_asks_when_it_ends_sends_files_and_reviews_fair_play(people):
    page = people.open("director", "/tournaments/night/")
    page.get_by_role("link", name="Director’s desk").tap()
    page.get_by_role("link", name="When will we finish?").tap()
    page.get_by_label("We must leave at").fill("23:00")
    page.get_by_role("button", name="Work it out").tap()
    looks_right(page, "times in 100")

    page.get_by_label("This event").get_by_role("link", name="Matches").tap()
    page.get_by_role("link", name="Upload match files").tap()
    files = {"a.sgf": sgf("cy", "Flo"), "b.sgf": sgf("Lady", "Tramp")} | {
        f"{n}.txt": b"x" * n for n in range(10)
    }
    page.get_by_label("Files, or a zip").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    )
    page.get_by_role("button", name="Send").tap()
    looks_right(page, "Done: 12 of 12. Attached: 1. For you to place: 1.")
    page.get_by_role("link", name="Place it").tap()
    looks_right(page, "Who are Lady and Tramp")
    page.get_by_label("Who are Lady and Tramp").select_option(label="Ed and Di (Quarter-final)")
    page.get_by_role("button", name="Attach the file").tap()
    expect(page.get_by_text("Attached: 2.")).to_be_visible()

    page.get_by_role("link", name="Fair play").tap()
    looks_right(page, "better than the best people")


def test_a_player_sees_their_odds_and_plays_a_blunder_again_on_the_board(people):
    page = people.open("ann", "/tournaments/night/")
    looks_right(page, "Your chance of the title is")
    page.get_by_role("link", name="Odds", exact=True).tap()
    looks_right(page, "as the results came in")
    page.goto("/players/ann/")
    looks_right(page, "Chance of winning")

    page.goto("/me/matches/")
    page.get_by_role("link", name="Learn from my matches").tap()
    looks_right(page, "Worst blunders")
    page.get_by_role("row").filter(has_text="Middle game").get_by_role("link", name="Try it").first.tap()
    looks_right(page, "How do you play")
    answer = page.get_by_label("Move the checkers")
    while not answer.input_value():
        page.locator(
            ".choice.target" if page.locator(".choice.target").count() else ".choice.source"
        ).first.tap(force=True)
    page.get_by_role("button", name="Check it").tap()
    looks_right(page, "In the match")
