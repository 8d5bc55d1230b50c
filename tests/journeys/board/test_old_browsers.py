"""Chromium, made to lack what the oldest supported browsers lack."""

import re

import pytest
from playwright.sync_api import expect


def age(page):
    def without_new_css(route):
        sheet = route.fetch().text()
        route.fulfill(
            body=re.sub(r"(:has|light-dark|color-mix)\(", r"\1-unknown(", sheet), content_type="text/css"
        )

    page.route("**/*.css", without_new_css)
    page.add_init_script("delete AbortSignal.timeout")
    return page


@pytest.mark.parametrize(("scheme", "felts"), [("light", (102, 74)), ("dark", (74, 102))])
def test_the_board_has_its_colours_in_both_themes_and_takes_a_move(arranged, scheme, felts):
    arranged.start("standard", (3, 1))
    board = arranged.board(color_scheme=scheme)
    age(board.page).reload()
    board.settled()
    for green in felts:
        expect(board.page.locator(".board .field").first).to_have_css("fill", re.compile(f", {green}, "))
        board.page.locator("[data-theme-switch]").click()
    board.finish_turn()
    expect(board.status).to_have_text("bob to roll")


def test_a_chosen_tile_can_be_seen(club, visitors):
    page = age(visitors.open(club.url))
    page.goto("/play/")
    expect(page.get_by_role("radio", name=re.compile("^A bot"))).to_have_css("opacity", "1")
