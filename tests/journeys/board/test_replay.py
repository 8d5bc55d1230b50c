"""A finished match: stepping through it, its analysis, its IDs and its dice."""

import hashlib
import hmac
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible


@pytest.fixture
def finished(arranged):
    """Ann misplays an opening 3-1, and Bob resigns."""
    arranged.start("quick", (3, 1), (6, 5))
    arranged.act(arranged.ann, "move", play="6/2")
    arranged.act(arranged.bob, "move", play="24/13")
    arranged.act(arranged.ann, "resign", value=1)
    arranged.act(arranged.bob, "accept")
    return arranged


def test_the_replay_marks_an_error_and_shows_the_best_play(finished):
    board = finished.board(None)
    page = board.page
    expect(board.status).to_contain_text("bob wins")
    pr = page.locator("#summary tbody tr").first.locator("td")
    expect(pr).to_have_count(2)
    expect(pr).to_have_text(
        [f"{each:.1f}" for each in finished.ann.get(f"matches/{finished.id}/analysis/")["pr"]]
    )
    expect(page.locator(".panel .chances")).to_be_visible()

    page.keyboard.press("e")
    expect(board.status).to_contain_text(re.compile(r"ann: 3-1.*Blunder.*Best: 8/5 6/5"))
    expect(page.locator(".arrow.best")).to_have_count(2)
    expect(page.locator(".arrow.faulty")).to_have_count(2)
    expect(page.locator("#moves [aria-current]")).to_contain_text("??")
    expect(page.get_by_label("Position ID", exact=True)).to_have_value("4HPwATDgc/ABMA")
    board.press("Verify the dice")
    expect(page.locator("#dice-proof")).to_be_visible()
    assert_accessible(page)

    board.press("Forward")
    assert board.drawn()[0]["2"] == 1
    expect(page).to_have_url(re.compile(f"#{finished.events('move')[1]['seq']}$"))
    page.reload()
    expect(board.status).to_contain_text("bob: 6-5")


def test_copying_and_verifying_work_without_a_secure_context(finished):
    board = finished.board(None)
    page = board.page
    page.add_init_script("delete Navigator.prototype.clipboard; delete Crypto.prototype.subtle")
    page.reload()
    board.settled().press("First")
    expect(page.get_by_label("XGID", exact=True)).to_have_value(re.compile("XGID=-b----E-C"))
    board.press("Copy the XGID")
    expect(board.button("Copy the XGID")).to_have_text("Copied")
    board.press("Verify the dice")
    expect(page.locator("#dice-verdict")).to_contain_text("All 3 rolls are exactly")


@pytest.mark.parametrize(
    ("lie", "verdict"),
    [({"secret": "00" * 31 + "ff" * 2}, "does not match"), ({"seeds": ["01", "02"]}, "rolls differ")],
)
def test_verifying_catches_a_server_that_lies(finished, lie, verdict):
    board = finished.board(None)
    truth = finished.ann.get(f"matches/{finished.id}/dice/")
    board.page.route("**/dice/", lambda route: route.fulfill(json=truth | lie))
    board.press("Verify the dice")
    expect(board.page.locator("#dice-verdict")).to_contain_text(verdict)


def test_the_browsers_hashes_and_rolls_are_the_standard_ones(club, visitors):
    page = visitors.open(club.url)
    page.goto("/play/")
    script = """async (secret) => {
      const { sha256, hmac, toHex } = await import("/static/matches/fairness/sha256.js");
      const { roll } = await import("/static/matches/fairness/proof.js");
      const messages = [...Array(200).keys()].map((size) => Uint8Array.from(Array(size).keys()));
      return {
        digests: messages.map((bytes) => [toHex(sha256(bytes)), toHex(hmac(bytes, bytes))]),
        rolls: [0, 1, 2, 3, 4].map((number) => roll(secret, ["00ff", "a1"], number)),
      };
    }"""
    found = page.evaluate(script, bytes(range(32)).hex())
    messages = [bytes(range(size)) for size in range(200)]
    assert found["digests"] == [
        [hashlib.sha256(each).hexdigest(), hmac.digest(each, each, "sha256").hex()] for each in messages
    ]
    assert found["rolls"] == [[1, 1], [2, 1], [2, 5], [1, 6], [5, 6]]
