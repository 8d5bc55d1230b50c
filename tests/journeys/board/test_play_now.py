"""From the Play now page to the end of a match, without an account."""

import re

from playwright.sync_api import expect

from tests.journeys.board.driver import BoardPage, prefer
from tests.support.browser import DESKTOP, PHONE, assert_accessible, sign_in


def start(page, *choices):
    for choice in choices:
        page.get_by_role("radio", name=re.compile(f"^{choice}")).check()
    with page.expect_navigation():
        page.get_by_role("button", name="Start the match").click()
    return BoardPage(page).settled()


def lobby(club, visitors, viewport=DESKTOP):
    page = prefer(visitors.open(club.url, viewport, reduced_motion="reduce"), quick=True, sound=True)
    page.goto("/play/")
    return page


def test_a_guest_plays_a_whole_match_against_a_bot_by_clicks(club, visitors):
    page = lobby(club, visitors, PHONE)
    assert_accessible(page)
    page.get_by_role("radio", name=re.compile("^Custom")).check()
    page.get_by_label("Length", exact=True).fill("2")
    page.get_by_label("Gammons count").uncheck()
    board = start(page, "Easy")
    match_id, api = board.match_id, club.client()
    rules = api.get(f"matches/{match_id}/")["rules"]
    assert (rules["length"], rules["cube"], rules["gammons"]) == (2, True, False)

    while "move" not in (asked := board.asked()):
        board.answer(asked)
    before = board.drawn()
    board.step()
    assert board.drawn() != before
    while board.button("Undo").is_enabled():
        board.press("Undo")
    assert board.drawn() == before
    board.press("Hint")
    expect(page.locator(".arrow.best").first).to_be_attached()
    board.finish_turn()

    board.asked()
    page.reload()
    assert board.settled().shows(api.get(f"matches/{match_id}/"))
    page.goto("/play/")
    page.get_by_role("link", name="Continue").click()
    assert board.settled().match_id == match_id

    while "over" not in (asked := board.asked()):
        assert board.shows(api.get(f"matches/{match_id}/"))
        board.press("Double") if "double" in asked else board.answer(asked)
    match = api.get(f"matches/{match_id}/")
    assert match["ending"] == "played"
    assert {"take", "drop"} & {event["type"] for event in api.all(f"matches/{match_id}/events/")}
    expect(page.locator("#match-result h2")).to_contain_text(f"{match['names'][match['winner']]} wins")

    page.get_by_role("link", name="Review").click()
    board.press("Verify the dice")
    dice = api.get(f"matches/{match_id}/dice/")
    expect(page.locator("#dice-verdict")).to_contain_text(f"All {len(dice['rolls'])} rolls are exactly")
    expect(page.locator("#dice-witnessed")).to_be_visible()
    assert len(dice["seeds"][0]) == 32


def test_a_friend_joins_by_link(club, visitors):
    host = start(lobby(club, visitors), "A friend", "Quick")
    link = host.page.get_by_label("The link to send").input_value()
    assert_accessible(host.page)
    friend = BoardPage(prefer(visitors.open(club.url, PHONE), quick=True))
    friend.page.goto(link)
    friend.press("Join the match")
    friend.press("Ready")

    expect(host.status).to_contain_text(re.compile("to (play|move)"))
    match = club.client().get(f"matches/{host.match_id}/")
    first, second = (host, friend) if match["to_act"] == 0 else (friend, host)
    first.asked()
    first.finish_turn()
    assert "move" in second.asked()
    assert second.shows(club.client().get(f"matches/{host.match_id}/"))
    expect(second.page.locator("#hint")).to_have_count(0)


def test_a_challenge_appears_by_itself_in_my_matches(club, visitors):
    club.player("carol")
    carol = visitors.open(club.url, PHONE)
    sign_in(carol, "carol")
    carol.goto("/me/matches/")
    expect(carol.locator("html")).to_have_attribute("data-stream", "open")

    page = lobby(club, visitors)
    page.get_by_role("radio", name=re.compile("^A player")).check()
    page.get_by_label("Their username").fill("karol")
    visitors.allow("400")
    page.get_by_role("button", name="Start the match").click()
    expect(page.get_by_role("alert")).to_have_text("There is no player with that username.")
    page.get_by_label("Their username").fill("Carol")
    start(page)

    expect(carol.locator(".match-list")).to_contain_text("Waiting for you")
    assert_accessible(carol)


def test_a_level_that_does_not_know_the_game_is_not_offered(club, visitors):
    page = lobby(club, visitors)
    page.get_by_role("radio", name=re.compile("^Plakoto")).check()
    expect(page.get_by_role("radio", name="Expert")).to_be_disabled()
    expect(page.locator("#not-offered")).to_contain_text("Expert is not offered")
