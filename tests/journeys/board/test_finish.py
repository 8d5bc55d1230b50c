"""The page fits a phone, is light, and passes axe-core."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible

#: With and without the browser's own bars, and on its side.
PHONES = [PHONE, {"width": 390, "height": 664}, {"width": 320, "height": 568}, {"width": 844, "height": 340}]
MOST_BYTES = 150_000


def test_the_board_and_its_controls_fit_without_scrolling(arranged):
    arranged.start("tournament", (3, 1))
    board = arranged.board(viewport=PHONE)
    for size in [*PHONES, DESKTOP]:
        board.page.set_viewport_size(size)
        for part in (".board", "#player-0 .clock", "#player-1 .clock", "#status", "#undo", "#end-turn"):
            expect(board.page.locator(part)).to_be_in_viewport(ratio=0.999)
        assert board.fits(), size


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(arranged, scheme):
    arranged.start("tournament", (3, 1))
    board = arranged.board(color_scheme=scheme, reduced_motion="reduce")
    board.pick(8)
    assert_accessible(board.page)
    board.press("Menu")
    assert_accessible(board.page)


def test_the_clock_counts_the_delay_and_then_the_reserve(arranged):
    arranged.start("tournament", (3, 1))
    page = arranged.board().page
    clock = {"delay": 12, "delay_left": 12, "reserve": [840, 840], "running": 0, "paused": False}
    script = """async (clock) => {
      const { timeLeft } = await import("/static/matches/live/clocks.js");
      return [timeLeft(clock, 0, 5), timeLeft(clock, 0, 25), timeLeft(clock, 1, 25)];
    }"""
    assert [(left["delay"], left["reserve"]) for left in page.evaluate(script, clock)] == [
        (7, 840),
        (0, 827),
        (0, 840),
    ]
    expect(page.locator("#player-0 .clock")).to_contain_class("running")
    expect(page.locator("#player-1 .clock")).to_have_text("14:00")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_checkers_glide_unless_motion_is_reduced(arranged, motion, moves):
    arranged.start("standard", (3, 1))
    board = arranged.board(reduced_motion=motion)
    board.page.evaluate("() => { Element.prototype.animate = () => (window.animated = true); }")
    board.move(8, 5)
    assert board.page.evaluate("() => Boolean(window.animated)") is moves


def test_the_board_page_is_light_and_all_from_this_server(arranged):
    arranged.start("standard", (3, 1))
    board = arranged.board()
    finished = []
    board.page.on("requestfinished", lambda request: finished.append(request))
    board.page.route("**/*", lambda route: route.continue_())  # routing turns the cache off
    board.page.reload()
    board.settled()
    assert all(request.url.startswith(arranged.club.url) for request in finished)
    weight = sum(request.sizes()["responseBodySize"] for request in list(finished))
    print(f"{len(finished)} requests, {weight} bytes as sent")
    named = board.page.locator("[rel=modulepreload], script[src]")
    modules = {request.url for request in finished if request.resource_type == "script"}
    assert modules == set(named.evaluate_all("(all) => all.map((each) => each.href ?? each.src)"))
    expect(board.page.locator(".diagram")).to_have_count(0)
    assert 0 < weight < MOST_BYTES
