"""A finished match can be found, and its errors too."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE


@pytest.fixture
def missed_double(arranged):
    """Ann, far ahead in a race, rolls without doubling. Then Bob gives up both games."""
    arranged.start("ahead", (1, 2), (3, 1))
    arranged.act(arranged.bob, "move", play="6/3")
    arranged.roll = arranged.act(arranged.ann, "roll")["seq"]
    arranged.act(arranged.ann, "move", play="4/1 3/2")
    arranged.act(arranged.bob, "resign", value=1)
    arranged.act(arranged.ann, "accept")
    arranged.act(arranged.bob, "forfeit")
    return arranged


def test_a_player_finds_the_match_and_then_their_largest_error(missed_double):
    board = missed_double.board(viewport=PHONE)
    page = board.page
    page.goto("/me/matches/")
    row = page.locator(".row:has(#finished) + ul li").first
    expect(row).to_contain_text(re.compile(r"You won by forfeit.*Your PR \d", re.DOTALL))
    row.get_by_role("link", name="Review").click()

    decisions = missed_double.ann.get(f"matches/{missed_double.id}/analysis/")["decisions"]
    losses = sorted((each["loss"] for each in decisions if each["seat"] == 0 and each["mark"]), reverse=True)
    errors = page.locator("details", has_text="Your errors").get_by_role("button")
    expect(errors).to_have_count(2)
    shown = [float(text.split("−")[1]) for text in errors.locator("b").all_inner_texts()]
    assert shown == pytest.approx(losses, abs=0.001)
    errors.filter(has_text="no double").click()
    expect(board.status).to_contain_text(re.compile(r"^ann: No double.*Best: double\. $"))
    expect(page.locator(".board")).to_be_in_viewport()
    assert board.dice() == []

    board.press("Forward")
    expect(board.status).to_contain_text("ann: 3-1")
    expect(board.status).not_to_contain_text("double")


def test_a_cube_errors_dot_and_its_address_open_the_cube_decision(missed_double):
    board = missed_double.board(None)
    dot = board.page.locator(f'.panel .slip[data-seq="{missed_double.roll}"]')
    box = dot.evaluate("(dot) => dot.getBoundingClientRect().toJSON()")
    board.page.mouse.click(box["x"], box["y"])
    expect(board.status).to_contain_text("ann: No double")
    expect(board.page).to_have_url(re.compile(f"#{missed_double.roll}$"))
    board.page.reload()
    expect(board.status).to_contain_text("ann: No double")


def test_the_replay_fetches_only_the_games_that_are_looked_at(missed_double):
    board = missed_double.board(None)
    page, asked = board.page, []
    page.on("request", lambda request: "/replay/?" in request.url and asked.append(request.url.split("?")[1]))
    page.reload()
    expect(board.status).to_contain_text("ann wins by forfeit")
    assert asked == ["game=2"]
    board.press("Back")
    board.press("Back")
    expect(board.status).to_contain_text("ann wins 1 point")
    board.press("Forward")
    expect(page.locator("#game-title")).to_have_text("Game 2")
    page.locator("#moves").get_by_role("button", name="Game 1").click()
    expect(board.status).to_have_text("Game 1")
    assert asked == ["game=2", "game=1"]


def test_with_large_text_no_page_is_wider_than_a_phone(missed_double):
    board = missed_double.board(viewport=PHONE)
    page = board.page
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    expect(page.locator("html")).to_have_css("font-size", "32px")
    expect(page.locator("#summary tbody tr").first).to_be_visible()
    board.press("Verify the dice")
    expect(page.locator("#dice-proof")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    missed_double.start("tournament", (3, 1))
    for url in (
        f"/matches/{missed_double.id}/",
        "/me/matches/",
        "/play/",
        "/rules/",
        "/position/?id=tDsAALBtAAAAAA&dice=31",
    ):
        page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], url
