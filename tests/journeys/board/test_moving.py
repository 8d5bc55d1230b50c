"""Making a play: by tap, drag and keyboard, and in each game's own way."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE


def test_tap_drag_and_undo_one_step_at_a_time(arranged):
    arranged.start("standard", (6, 5))
    board = arranged.board()
    assert board.points("source") == [8, 13, 24]
    board.pick(24)
    assert board.points("target") == [13, 18]  # 19 is closed, so the 5 cannot go first

    board.move(24, 13)
    assert board.dice() == ["6 used", "5 used"]
    board.press("Undo")
    assert board.dice() == ["6 used", "5 ready"]
    expect(board.button("End turn")).to_be_disabled()
    board.drag(13, 8)
    assert arranged.events("move") == []

    board.press("End turn")
    expect(board.status).to_have_text("bob to roll")
    assert {(step["from"], step["to"]) for step in arranged.events("move")[0]["steps"]} == {(24, 18), (13, 8)}


def test_one_tap_moves_by_the_left_die_and_the_dice_end_the_turn(arranged):
    arranged.start("standard", (3, 1))
    board = arranged.board(viewport=PHONE, switches=["oneTap", "mirrored"], has_touch=True)
    board.page.locator(".dice").tap(force=True)
    assert board.dice() == ["1 ready", "3 ready"]
    board.choice("source", 6).tap()
    board.choice("source", 8).tap()
    board.page.locator(".dice").tap(force=True)
    expect(board.status).to_have_text("bob to roll")
    assert arranged.match["game"]["position"][0]["points"][4] == 2


def test_bearing_off_by_the_tray_and_by_a_second_tap(arranged):
    arranged.start("race", (6, 5))
    board = arranged.board(viewport=PHONE)
    board.move(6, 0)
    board.choice("source", 5).dblclick()
    expect(board.page.locator(".checker.off.seat-0")).to_have_count(15)
    board.press("End turn")
    expect(board.page.locator("#match-result h2")).to_contain_text("ann wins")


def test_a_typed_play_that_is_refused_says_why_and_changes_nothing(arranged):
    arranged.start("standard", (6, 5))
    board = arranged.board()
    arranged.visitors.allow("400")
    board.press("Menu")
    board.page.get_by_label("Type a play").fill("24/18")
    board.press("Play")
    expect(board.status).to_contain_text("Both dice can be played")
    assert board.shows(arranged.match)
    for name in ("Menu", "Forfeit the match", "Give it up"):
        board.press(name)
    expect(board.page.locator("#match-result h2")).to_have_text("bob wins by forfeit")


def test_a_die_that_cannot_be_used_is_dropped(arranged):
    arranged.start("one-die", (6, 5))
    board = arranged.board()
    assert board.dice() == ["6 dropped", "5 ready"]
    board.move(24, 19)
    expect(board.status).to_have_text("No more can be played")


def test_a_turn_by_keyboard_is_announced_to_the_other_side(arranged):
    arranged.start("standard", (3, 1))
    bob, keyboard = arranged.board("bob"), arranged.board().page.keyboard
    # The sources run 13, 24, 8, 6: along the top, then along the bottom.
    try_6_to_3_and_undo = ["ArrowLeft", "Enter", "Escape", "3", "u"]
    play_6_to_5, play_8_to_5 = ["Enter", "Enter"], ["ArrowLeft", "ArrowLeft", "3"]
    for key in [*try_6_to_3_and_undo, *play_6_to_5, *play_8_to_5, "Space"]:
        keyboard.press(key)
    expect(bob.page.get_by_role("log")).to_contain_text("ann moves")
    assert {(step["from"], step["to"]) for step in arranged.events("move")[0]["steps"]} == {(8, 5), (6, 5)}
    bob.asked()
    bob.page.keyboard.press("Space")
    expect(bob.status).to_contain_text("Your turn to play")


def test_the_key_that_rolls_does_nothing_to_a_double(arranged):
    arranged.start("standard", (3, 1))
    board = arranged.board()
    arranged.act(arranged.ann, "move", play="8/5 6/5")
    offered = arranged.act(arranged.bob, "double")["seq"]
    expect(board.button("Take")).to_be_enabled()
    sent = []
    board.page.on("request", lambda request: request.method == "POST" and sent.append(request.post_data_json))
    for key in ("Space", "Enter", "r"):
        board.page.keyboard.press(key)
    board.page.keyboard.press("t")
    expect(board.status).to_contain_text("bob to move")
    assert sent == [{"seq": offered, "action": "take"}]
    expect(board.page.locator(".cube text")).to_have_text("2")


def test_resigning_is_an_offer_that_ends_one_game(arranged):
    arranged.start("standard", (3, 1))
    ann, bob = arranged.board(), arranged.board("bob")
    for name in ("Menu", "Resign the game", "Offer a gammon"):
        ann.press(name)
    expect(bob.status).to_have_text("ann offers to resign a gammon")
    bob.press("Accept")
    expect(ann.page.locator("#player-1 .score b")).to_have_text("2")
    expect(ann.page.locator("#crawford")).to_be_visible()
    expect(ann.page.locator(".cube text")).to_have_count(0)


def test_plakoto_pins_a_checker_until_the_pinner_leaves(arranged):
    arranged.start("pins", (6, 1), (6, 3), (2, 1))
    ann, bob = arranged.board(), arranged.board("bob")
    ann.move(12, 9)
    expect(ann.page.locator(".checker.pinned.seat-1")).to_have_attribute("data-place", "16")
    ann.move(9, 3)
    expect(ann.page.locator(".checker.pinned")).to_have_count(0)
    ann.press("Undo")
    ann.move(12, 6)
    ann.press("End turn")

    bob.asked()
    expect(bob.page.locator(".checker.pinned.seat-1")).to_have_count(2)
    assert bob.points("source") == [24]
    assert bob.shows(arranged.match)


def test_plakoto_is_won_by_pinning_the_mother(arranged):
    arranged.start("mother", (6, 1), (6, 3))
    board = arranged.board()
    board.move(7, 1)
    board.move(10, 7)
    board.press("End turn")
    expect(board.page.locator("#game-result")).to_contain_text("The mother checker is pinned")
    expect(board.page.locator("#player-0 .score b")).to_have_text("2")


def test_acey_deucey_enters_names_a_double_and_rolls_again(arranged):
    arranged.start("acey-deucey", (6, 1), (2, 1))
    board = arranged.board()
    board.move(25, 23)
    assert board.points("source") == [23, 25]  # an entered checker may move while others wait
    board.move(25, 24)
    board.press("End turn")
    board.page.get_by_role("button", name="name double 6").click()
    board.asked()
    assert board.dice() == ["6 ready"] * 4
    board.finish_turn()

    assert "move" in board.asked()
    assert [event["seat"] for event in arranged.events("roll")] == [0, 0]
    assert board.shows(arranged.match)


@pytest.mark.parametrize(("preset", "turned"), [("standard", "1"), ("fevga", "12")])
def test_on_one_screen_the_numbers_face_the_player_on_turn(arranged, preset, turned):
    arranged.start(preset, (6, 5), opponent="@screen")
    board = arranged.board()
    corner = board.page.locator('.number[data-slot="24"]')
    expect(corner).to_have_text("24")
    board.finish_turn()
    expect(board.status).to_contain_text("Black to")
    expect(corner).to_have_text(turned)
    while "move" not in (asked := board.asked()):
        board.answer(asked)
    board.finish_turn()
    expect(board.status).to_contain_text("White to")
    assert board.shows(arranged.match)


def test_the_board_follows_tavli_from_game_to_game(arranged):
    arranged.start("tavli", (6, 5), opponent="@screen")
    board = arranged.board()
    for title in ("Game 2: Plakoto", "Game 3: Fevga"):
        arranged.act(arranged.ann, "resign", value=1)
        match = arranged.act(arranged.ann, "accept")
        assert board.settled(match["seq"]).shows(match)
        expect(board.page.locator("#game-title")).to_have_text(title)
        board.finish_turn()
        board.asked()
        assert board.shows(arranged.match)
