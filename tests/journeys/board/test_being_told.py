"""Players and watchers are told what happened, and a second tap does no harm."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible

#: Notes whether a button can be pressed at the moment that it appears.
WATCH = """(selector) => {
  const button = document.querySelector(selector);
  window.appearance = new Promise((resolve) =>
    new MutationObserver(() => button.hidden || resolve(button.disabled ? "deaf" : "live")).observe(button, {
      attributeFilter: ["hidden"],
    }),
  );
}"""


def test_a_second_tap_on_end_turn_cannot_name_a_double(arranged):
    arranged.start("acey-deucey", (6, 1), (2, 1))
    board = arranged.board(viewport=PHONE)
    board.move(25, 23)
    board.move(25, 24)
    board.page.evaluate(WATCH, "[data-die='5']")
    board.press("End turn")
    assert board.page.evaluate("appearance") == "deaf"
    board.page.get_by_role("button", name="name double 3").click()
    expect(board.status).to_have_text("Your turn to play 3-3")


def test_on_one_screen_a_second_tap_cannot_roll_for_the_other_player(arranged):
    arranged.start("standard", (3, 1), opponent="@screen")
    board = arranged.board(viewport=PHONE)
    board.move(8, 5)
    board.move(6, 5)
    board.page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    board.page.evaluate(WATCH, "[data-action=roll]")
    board.press("End turn")
    assert board.page.evaluate("appearance") == "deaf"
    expect(board.button("Roll")).to_be_enabled()


def test_on_one_screen_forfeit_names_the_side_that_gives_up(arranged):
    arranged.start("standard", (1, 3), opponent="@screen")
    board = arranged.board(viewport=PHONE)
    board.press("Menu")
    board.page.evaluate("""() => document.addEventListener("click", () => {
      window.appearance = getComputedStyle(document.getElementById("forfeit")).pointerEvents;
    })""")
    board.press("Forfeit the match")
    assert board.page.evaluate("appearance") == "none", "a second tap could give the match up"
    expect(board.page.locator("#forfeit strong:visible")).to_have_text(
        "It is Black’s turn, so Black forfeits and White wins."
    )
    board.press("Give it up")
    expect(board.page.locator("#match-result h2")).to_contain_text("White wins")


def test_a_directors_rulings_are_said_on_a_phone_until_both_have_moved(arranged):
    arranged.start("tournament", (3, 1), (6, 5))
    board = arranged.board(viewport=PHONE)
    arranged.club.shell(
        "from tournaments.matches.services import directing\n"
        f"directing.award_points({arranged.id}, 1, 2); directing.add_time({arranged.id}, 0, 90)"
    )
    said = (
        "A penalty by the director: bob is awarded 2 points. "
        "The director adds time: ann gets 1 minute 30 seconds more."
    )
    for page in (board.page, arranged.board(None, PHONE).page):
        expect(page.locator("#rulings")).to_have_text(said)
        expect(page.locator("#rulings")).to_be_in_viewport(ratio=0.999)
    assert board.fits()
    arranged.act(arranged.ann, "move", play="8/5 6/5")
    arranged.act(arranged.bob, "roll")
    arranged.act(arranged.bob, "move", play="24/13")
    expect(board.page.locator("#rulings")).to_be_empty()


def test_a_watcher_sees_which_resignation_is_offered(arranged):
    arranged.start("standard", (3, 1))
    arranged.act(arranged.ann, "resign", value=2)
    expect(arranged.board(None, PHONE).status).to_have_text(
        "ann offers to resign a gammon. bob to accept or reject"
    )


def test_an_invitation_says_when_its_seat_has_been_taken(arranged):
    match = arranged.ann.post("matches/", preset="quick", opponent="@link")
    page = arranged.visitors.open(arranged.club.url, PHONE, reduced_motion="reduce")
    page.goto(f"/matches/{match['id']}/?invite={match['invite']}")
    expect(page.locator("#status")).to_have_text("Waiting for a friend to join")
    arranged.bob.post(f"matches/{match['id']}/join/", invite=match["invite"])
    expect(page.get_by_role("heading", name="The seat is taken")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="See the match").click()
    expect(page.locator("#spent-invitation")).to_have_count(0)


def test_a_number_key_moves_the_rearmost_checker_that_can_use_it(arranged):
    arranged.start("standard", (6, 5))
    board = arranged.board()
    for key in ("4", "5", "6", "Space"):  # the 5 is closed to the checkers on 24
        board.page.keyboard.press(key)
    expect(board.status).to_have_text("bob to roll")
    assert {(step["from"], step["to"]) for step in arranged.events("move")[0]["steps"]} == {(13, 8), (24, 18)}


@pytest.mark.parametrize(("preset", "far_on_left"), [("standard", False), ("fevga", True)])
def test_each_tray_lies_beside_its_sides_home(arranged, preset, far_on_left):
    arranged.start(preset, (3, 1))
    script = """() => {
      const { width } = document.querySelector(".board").viewBox.baseVal;
      return [...document.querySelectorAll(".board .tray")].map((tray) => tray.x.baseVal.value < width / 2);
    }"""
    for viewport in (PHONE, DESKTOP):
        assert arranged.board("bob", viewport).page.evaluate(script) == [False, far_on_left]
    assert arranged.board(switches=["mirrored"]).page.evaluate(script) == [True, not far_on_left]


def test_the_rules_lead_to_their_game_and_the_board_leads_back(club, visitors):
    page = visitors.open(club.url, PHONE)
    page.goto("/rules/")
    page.get_by_role("link", name="Play Plakoto").click()
    expect(page.get_by_role("radio", name=re.compile("^Plakoto"))).to_be_checked()
    page.get_by_role("button", name="Start the match").click()
    expect(page.locator("#table")).to_have_attribute("data-seq", re.compile("."))
    page.get_by_role("button", name="Menu").click()
    page.locator("#menu").get_by_role("link", name="Rules").click()
    expect(page.get_by_role("heading", name="Plakoto")).to_be_in_viewport()


def test_ready_can_be_taken_back_and_the_page_does_not_say_it_again(arranged):
    arranged.id = arranged.ann.post("matches/", preset="standard", opponent="bob")["id"]
    board = arranged.board(viewport=PHONE)
    board.press("Not ready")
    expect(board.status).to_have_text("Press Ready to begin")
    board.page.reload()
    expect(board.button("Ready")).to_be_enabled()
    assert (arranged.match["ready"], len(arranged.events("ready"))) == ([False, False], 1)
    board.press("Ready")
    expect(board.status).to_have_text("Waiting for bob to be ready")


def test_a_player_who_comes_back_is_told_that_their_ready_lapsed(arranged):
    arranged.id = arranged.ann.post("matches/", preset="tournament", opponent="bob")["id"]
    arranged.act(arranged.ann, "ready")
    arranged.club.shell(
        "from django.db.models import F; from tournaments.matches.models import Match\n"
        "from tournaments.matches.services import directing\n"
        f"Match.objects.filter(pk={arranged.id}).update(ready_until=F('created_at'))\n"
        f"directing.enforce_deadline({arranged.id})"
    )
    board = arranged.board(viewport=PHONE)
    lapsed = board.page.get_by_text("You were away, so your Ready lapsed.")
    expect(lapsed).to_be_visible()
    board.press("Ready")
    expect(board.button("Not ready")).to_be_visible()
    expect(lapsed).to_be_hidden()


def test_the_board_tells_two_bots_of_one_level_apart_as_their_event_does(arranged):
    arranged.club.shell(
        "from players.models import Player; from tests.brackets.events import Event, Entrant, joining\n"
        "event = Event(0, start=False, play='hosted', slug='twins', bot_pace=30)\n"
        "easy = Player.objects.get(bot_level='easy')\n"
        "joining.enter_many(event.owner, event.tournament, [Entrant(player=easy)] * 2); event.start()"
    )
    page = arranged.visitors.open(arranged.club.url, PHONE)
    page.goto("/tournaments/twins/")
    page.goto(page.locator("a[href^='/matches/']").first.get_attribute("href"))
    expect(page.locator(".player .name")).to_have_text(["Easy bot", "Easy bot (2)"])
