"""Two browsers play an event's match while a third watches the bracket."""

from playwright.sync_api import expect

from tests.journeys.board.driver import BoardPage, prefer
from tests.support.browser import PHONE, sign_in
from tests.support.processes import wait_for


def test_two_browsers_play_while_a_third_sees_the_bracket_advance(club, visitors):
    organiser = club.organiser()
    stages = [{"format": "single_elimination"}]
    organiser.post("tournaments/", name="Cup", slug="cup", preset="race", play="hosted", stages=stages)
    names = {}
    for name in ("dora", "emil", "fay"):
        club.player(name)
        names[organiser.post("tournaments/cup/entries/", player=name)["id"]] = name
    organiser.post("tournaments/cup/start/")

    def open_pairing():
        return next((each for each in organiser.all("tournaments/cup/pairings/") if each["match"]), None)

    pairing = wait_for(open_pairing, "the draw")
    boards = []
    for entry in pairing["entries"]:
        page = prefer(visitors.open(club.url, PHONE), quick=True)
        sign_in(page, names[entry])
        page.goto("/me/matches/")
        page.get_by_role("link", name="Continue").click()
        boards.append(BoardPage(page))
        boards[-1].press("Ready")

    watcher = visitors.open(club.url)
    watcher.goto("/tournaments/cup/")
    expect(watcher.locator("html")).to_have_attribute("data-stream", "open")
    watcher.evaluate("() => (window.neverReloaded = true)")

    while (match := organiser.get(f"matches/{pairing['match']}/"))["status"] != "finished":
        if match["to_act"] is not None:
            board = boards[match["to_act"]].settled(match["seq"])
            board.finish_turn()
            wait_for(lambda: organiser.get(f"matches/{match['id']}/")["seq"] > match["seq"], "the move")

    def final():
        pairings = organiser.all("tournaments/cup/pairings/")
        return next((each for each in pairings if each["match"] not in (None, match["id"])), None)

    final_id = wait_for(final, "the final")["match"]
    expect(watcher.locator(f'a[href="/matches/{final_id}/"]').first).to_be_attached()
    assert watcher.evaluate("() => window.neverReloaded")
    for board in boards:
        expect(board.page.locator("#match-result")).to_contain_text(match["names"][match["winner"]])
        expect(board.page.get_by_role("link", name="Back to the event")).to_be_visible()
