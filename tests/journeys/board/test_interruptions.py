"""The board says why play has stopped, and offers what can follow."""

from playwright.sync_api import expect


def test_a_pause_is_shown_and_lets_nothing_be_moved(arranged):
    arranged.start("standard", (3, 1))
    board = arranged.board()

    def direct(power):
        arranged.club.shell(
            f"from tournaments.matches.services import directing; directing.{power}({arranged.id})"
        )
        return board.settled(arranged.match["seq"])

    expect(direct("pause").status).to_have_text("The director has paused the match")
    assert board.points("source") == []
    assert direct("resume").points("source") != []


def test_a_rematch_is_shown_to_the_opponent_who_may_call_it_off(arranged):
    arranged.start("hypergammon", (3, 1))
    ann, bob = arranged.board().page, arranged.board("bob").page
    arranged.act(arranged.ann, "forfeit")
    bob.get_by_role("button", name="Play again").click()
    expect(ann.locator("#status")).to_have_text("bob wants to play again")
    ann.get_by_role("button", name="Accept the rematch").click()
    expect(ann.locator("#status")).to_have_text("Press Ready to begin")
    assert ann.url == bob.url and not ann.url.endswith(f"/{arranged.id}/")

    ann.get_by_role("button", name="Call it off", exact=True).click()
    ann.get_by_role("button", name="Yes, call it off").click()
    expect(bob.locator("#match-result h2")).to_have_text("ann called the match off")
    expect(bob.locator("#moves")).to_have_text("ann called the match off")
