"""The site in other languages, in a browser. Set CRAWFORD_SCREENSHOTS to a folder to look at the pages."""

import os
from gettext import translation
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.journeys.board.driver import BoardPage, prefer
from tests.journeys.staging import People, stage
from tests.languages import pseudo
from tests.languages.extraction import LOCALE
from tests.support.browser import PHONE, assert_accessible
from tests.support.site import Site

SCRIPT = """
from tests.support.client import PASSWORD
from tournaments.matches.models import Preset

Preset.objects.create(slug="race", name="Гонка", start="6:2 5:1 off:12", length=2)
make_user("ann", name="Анна", password=PASSWORD)
purse = {"fee": "12.50", "public": True}
night = Event(6, {"format": "consolation"}, owner=director, slug="night", purse=purse)
joining.enter(director, night.tournament, Entrant(player=User.objects.get(username="ann").player),
              [each.pk for each in night.open()])
night.advance()
night.win("P4")
Event(4, {"format": "round_robin", "scoring": {"win": 3}}, owner=director, slug="league").play_round()
"""
NAMES = ("Ελένη Παπαδάκη", "Γιώργος Νικολάου", "Άννα Βλάχου", "Νίκος Ιωάννου")
DESK = "/admin/brackets/tournament/1/"
PAGES = {
    "ann": (
        "/",
        "/play/",
        "/me/matches/",
        "/account/",
        "/account/notices/",
        "/tournaments/night/",
        "/tournaments/league/standings/",
    ),
    "director": (
        "/admin/",
        DESK,
        f"{DESK}players/",
        f"{DESK}change/",
        f"{DESK}money/",
        f"{DESK}money/purse/",
    ),
}
#: Controls and headings whose words spill out of them, or off a page that does not scroll there.
CUT_OFF = """() => [...document.querySelectorAll("button, .button, .badge, h1, h2, label, dt")]
  .filter((each) => each.offsetParent && !each.closest(".visually-hidden, .table-wrap, .tree-scroll"))
  .filter((each) => each.scrollWidth > each.clientWidth + 1 && each.clientWidth
    || each.getBoundingClientRect().right > innerWidth + 1)
  .map((each) => each.textContent.trim())"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        pseudo.write(Path(site.env["CRAWFORD_DATA_DIR"], "locale"))
        site.add_web()
        yield site.start()
    assert "Traceback" not in site.logs, site.logs


@pytest.fixture(scope="module")
def sessions(site):
    return stage(site, SCRIPT)


@pytest.fixture
def people(site, visitors, sessions):
    return People(site, visitors, sessions)


def test_the_board_and_the_replay_have_no_unmarked_text(people, site):
    match = site.client().sign_in("ann").post("matches/", preset="race", opponent="bot-easy")
    page = prefer(people.open("ann", "/", locale=pseudo.CODE, reduced_motion="reduce"), quick=True)
    board, found = BoardPage(page).open(match["id"]), set()

    def read():
        found.update(pseudo.english_in(page.content(), {"ann", "Easy bot"}))

    def press(words):
        read()
        board.press(pseudo.disguise(words))

    while "over" not in (asked := board.asked()):
        if "move" not in asked:
            press(next(name for name in ("Ready", "Roll", "Take", "Accept") if name.lower() in asked))
            continue
        press("Hint")
        while page.locator("#end-turn").is_disabled():
            board.step()
        press("End turn")
    read()
    page.reload()
    expect(page.locator("#summary tbody tr").first).to_be_visible()
    page.locator("#verify").click()
    expect(page.locator("#dice-verdict.success")).to_be_visible()
    for _step in range(8):
        page.keyboard.press("ArrowLeft")
        read()
    assert not found, "\n".join(sorted(found))


def test_a_club_night_in_greek(people):
    say = translation("django", LOCALE, ["el"]).gettext
    page = people.open("director", "/admin/", locale="el-GR")

    def press(words, role="button"):
        with page.expect_navigation():
            page.get_by_role(role, name=say(words)).first.tap()

    page.get_by_role("link", name=say("Club night")).last.tap()
    page.get_by_label(say("Name"), exact=True).fill("Βραδιά ταβλιού")
    press("Create the event")
    for name in NAMES:
        page.locator("#name").fill(name)
        with page.expect_navigation():
            page.locator("#name").press("Enter")
    press("Go to the start", "link")
    press("Start the event")
    for _match in range(4):  # two semi-finals, the final and the consolation
        card = page.locator("article.match").first
        card.locator(".seats label").first.tap()
        press("Won, no score")
    expect(page.locator("#event-head")).to_contain_text(say("Finished"))
    assert_accessible(page)

    watcher = people.open(None, "/?q=βραδια+ταβλιου", locale="el-GR")
    watcher.get_by_role("link", name="Βραδιά ταβλιού").tap()
    expect(watcher.locator(".podium")).to_contain_text(say("Champion"))
    watcher.locator("#find").fill("ΓΙΩΡΓΟΣ")
    watcher.locator("#find-button").tap()
    expect(watcher.locator(".found h2")).to_have_text(NAMES[1])
    watcher.get_by_role("button", name="Deutsch").tap()
    expect(watcher.locator("html")).to_have_attribute("lang", "de")
    expect(watcher.locator(".found h2")).to_have_text(NAMES[1])


@pytest.mark.parametrize("language", ["de", "el", "ja", "tr"])
def test_nothing_is_cut_off_on_a_phone(people, site, language):
    match = site.client().sign_in("ann").post("matches/", preset="tournament", opponent="@screen")
    wrong, folder = {}, os.environ.get("CRAWFORD_SCREENSHOTS")
    for username, paths in (PAGES | {"ann": (*PAGES["ann"], f"/matches/{match['id']}/")}).items():
        page = people.open(username, "/", locale=language)
        for number, path in enumerate(paths):
            page.goto(path)
            if folder:
                page.screenshot(path=Path(folder, f"{language}-{username}-{number}.png"), full_page=True)
            is_wide = page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]
            if cut := page.evaluate(CUT_OFF) or is_wide:
                wrong[path] = cut
    assert wrong == {}
