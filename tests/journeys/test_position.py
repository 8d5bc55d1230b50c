from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible


def test_paste_a_position_choose_dice_and_copy_its_xgid(server, visitors):
    page = visitors.open(server.url, viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/position/")
    page.get_by_label("Position ID or XGID").fill("GNU Backgammon  Position ID: 4HPwATDgc/ABMA")
    page.get_by_label("Dice", exact=True).select_option("3-1")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_role("heading", name="Play 8/5 6/5.")).to_be_visible()
    assert page.evaluate("() => document.documentElement.scrollWidth") <= PHONE["width"]
    assert_accessible(page)

    copy = page.get_by_role("button", name="Copy the XGID")
    copy.click()
    expect(copy).to_have_text("Copied")
    copied = page.evaluate("() => navigator.clipboard.readText()")
    assert copied == "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


def test_a_new_id_brings_its_own_dice(server, visitors):
    page = visitors.open(server.url, viewport=PHONE)
    page.goto("/position/?id=4HPwATDgc/ABMA&dice=31")
    page.get_by_label("Position ID or XGID").fill("XGID=-b----E-C---eE---c-e----B-:0:0:1:42:0:0:0:0:10")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_role("heading", name="Play 8/4 6/4.")).to_be_visible()
