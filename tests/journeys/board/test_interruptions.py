"""The board says why play has stopped."""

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
