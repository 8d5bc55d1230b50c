"""A dropped connection or a second tab never loses or doubles a move."""

from playwright.sync_api import expect

from tests.journeys.board.driver import BoardPage


def make_the_five_point(board):
    board.move(8, 5)
    board.move(6, 5)
    board.press("End turn")


def test_a_move_made_offline_is_sent_when_the_connection_returns(arranged):
    arranged.start("standard", (3, 1))
    board = arranged.board()
    arranged.visitors.allow("ERR_INTERNET_DISCONNECTED")
    board.page.context.set_offline(True)
    make_the_five_point(board)
    expect(board.page.locator("#connection")).to_be_visible()
    assert arranged.events("move") == []

    board.page.context.set_offline(False)
    expect(board.status).to_have_text("bob to roll")
    expect(board.page.locator("#connection")).to_be_hidden()
    assert len(arranged.events("move")) == 1


def test_a_move_whose_answer_is_lost_is_not_made_twice(arranged):
    arranged.start("standard", (3, 1))
    board = arranged.board()
    arranged.visitors.allow("ERR_FAILED|409")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    board.page.route("**/actions/", lose_the_answer, times=1)
    make_the_five_point(board)
    expect(board.status).to_have_text("bob to roll")
    assert len(arranged.events("move")) == 1
    assert board.shows(arranged.match)


def test_a_second_tab_gives_up_its_half_made_play(arranged):
    arranged.start("standard", (3, 1))
    first = arranged.board()
    second = BoardPage(first.page.context.new_page()).open(arranged.id)
    second.move(24, 21)
    make_the_five_point(first)
    expect(second.status).to_have_text("bob to roll")
    assert second.shows(arranged.match)


def test_a_spectator_catches_up_after_the_server_restarts(arranged):
    arranged.start("standard", (3, 1))
    watcher = arranged.board(None)
    assert watcher.points("source") == []
    arranged.visitors.allow("net::ERR_")
    arranged.club.web.kill()
    expect(watcher.page.locator("#connection")).to_be_visible()
    arranged.club.start()

    arranged.act(arranged.ann, "move", play="8/5 6/5")
    match = arranged.act(arranged.bob, "roll")
    assert watcher.settled(match["seq"]).shows(match)
    expect(watcher.page.locator("#moves .seat-0")).to_have_count(1)


def test_a_hidden_tab_frees_its_connection_and_catches_up_when_shown(arranged):
    arranged.start("standard", (3, 1))
    board = arranged.board("bob")
    hide = """(hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with board.page.expect_event("requestfailed", lambda request: "/stream/" in request.url):
        board.page.evaluate(hide, True)
    match = arranged.act(arranged.ann, "move", play="8/5 6/5")
    board.page.evaluate(hide, False)
    assert board.settled(match["seq"]).shows(match)
    assert board.page.title().startswith("Your turn")
