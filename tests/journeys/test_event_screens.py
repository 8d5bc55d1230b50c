"""On the event pages and the desk, nobody is left guessing and a tap too many does no harm."""

import re

import pytest
from playwright.sync_api import expect

from tests.journeys.staging import middle_of, stage, tap_twice
from tests.public.transcripts import match_file
from tests.support.browser import DESKTOP
from tests.support.client import PASSWORD

LONG_NAMES = [
    f"{first} {last}"
    for first in ("Alexandra", "Christopher", "Maria-Elena", "KONSTANTINOS")
    for last in ("Papadopoulou", "Montgomery", "Fernández Ruiz", "Schwarzenberger")
]
EVENTS = f"""
ann = make_user("ann", name="Alexandra Lee", email="ann@example.org", password={PASSWORD!r})
lee = make_user("lee", name="Alexandra Lee")

def event(slug, *stages, people=(ann, lee), names=(), start=True, **settings):
    made = Event(0, *stages, start=False, owner=director, slug=slug, name=slug.title(), **settings)
    entrants = [*(Entrant(player=user.player) for user in people), *(Entrant(name=name) for name in names)]
    joining.enter_many(director, made.tournament, entrants)
    if start:
        made.start()
    return made

event("entering", people=(), start=False, registration_open=True)
event("lapsed", people=(), start=False, registration_open=True)
event("door", people=(), names="ABC", start=False, check_in=True, capacity=2)
event("confirming")
event("disputed", names=["Bo", "Cy"], tables=1)
event("scoring", people=(), names="ABCD")
event("draft", people=(), names="ABCD", auto_publish=False)
event("filed")
event("namesakes", {{"format": "round_robin"}})
event("rated", people=(), names=["Émile Roux", "Jo Müller"]).play_out()
event("large", {{"format": "double_elimination"}}, people=(), names=[f"P{{n}}" for n in range(66)])
event("printed", people=(), names={LONG_NAMES!r})
"""
CUT_OFF = """(names) => names.filter((name) => {
  const words = document.createRange();
  words.selectNodeContents(name);
  const [text, box] = [words, name.closest(".seat, td, th")].map((each) => each.getBoundingClientRect());
  const slack = parseFloat(getComputedStyle(name).fontSize) / 4;
  return text.right > box.right || text.top < box.top - slack || text.bottom > box.bottom + slack;
}).map((name) => name.textContent)"""


@pytest.fixture(scope="module")
def sessions(shared_server):
    return stage(shared_server, EVENTS)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def desk_of(people, slug):
    page = people.open("director", f"/tournaments/{slug}/")
    page.get_by_role("link", name="Director’s desk").click()
    return page


def report(page, winner):
    page.get_by_role("link", name="Report the result").click()
    page.get_by_label(winner).check()
    button(page, "Report the result").click()


def test_a_second_tap_on_enter_or_confirm_ends_on_the_event_as_one_does(people):
    page = people.open("ann", "/tournaments/entering/")
    tap_twice(button(page, "Enter this event"))
    expect(page.get_by_text("You are in.")).to_be_visible()
    expect(page.locator(".entrants li")).to_have_count(1)

    page.goto("/tournaments/confirming/")
    report(page, "(@ann)")
    expect(page.get_by_text("You reported that Alexandra Lee (@ann) won")).to_be_visible()
    other = people.open("lee", "/tournaments/confirming/")
    tap_twice(button(other, "Confirm"))
    expect(other.get_by_text("The result is in")).to_be_visible()


def test_a_second_tap_at_the_desk_enters_one_result(people):
    page = desk_of(people, "scoring")
    page.get_by_role("radio", name="A", exact=True).check()
    tap_twice(button(page, "3–1"))
    expect(page.locator(".match")).to_have_count(1)
    expect(page.locator(".notice")).to_have_class(re.compile("success"))


def test_a_second_tap_that_comes_after_the_answer_does_not_undo_the_first(people):
    page = desk_of(people, "door")
    page.get_by_role("link", name="Players", exact=True).click()
    waiting = page.locator("li", has_text="On the waiting list")
    spot = middle_of(button(waiting, "Check in"))
    clock = page.context.new_cdp_session(page)
    clock.send("Animation.enable")
    clock.send("Animation.setPlaybackRate", {"playbackRate": 0})
    with page.expect_navigation():
        page.touchscreen.tap(*spot)
    page.evaluate("addEventListener('click', ({ target }) => (window.tapped = target.tagName))")
    page.mouse.click(*spot)
    assert page.evaluate("tapped") == "BODY"
    clock.send("Animation.setPlaybackRate", {"playbackRate": 1})
    button(waiting, "✓ Here").click()
    expect(button(waiting, "Check in")).to_be_visible()


def test_reloading_the_token_page_makes_no_second_token(people):
    page = people.open("ann", "/account/tokens/")
    page.fill("[name=name]", "Laptop")
    page.fill("[name=password]", PASSWORD)
    button(page, "Make token").click()
    expect(page.locator("#new-token")).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="Revoke Laptop")).to_have_count(1)


def test_a_form_sent_when_signed_out_leads_back_after_signing_in_by_address(people):
    page = people.open("ann", "/tournaments/lapsed/", java_script_enabled=False)  # so that it stays stale
    page.context.clear_cookies(name="sessionid")
    button(page, "Enter this event").click()
    page.fill("[name=username]", "ann@example.org")
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    button(page, "Enter this event").click()
    expect(page.get_by_text("You are in.")).to_be_visible()


def test_open_pages_tell_of_a_dispute_a_wait_for_a_table_and_a_knock_out(people):
    ann, lee = (people.open(username, "/tournaments/disputed/") for username in ("ann", "lee"))
    expect(lee.get_by_text("You are waiting for a table")).to_be_visible()
    report(ann, "(@ann)")
    expect(ann.get_by_text("You reported that")).to_be_visible()
    desk = desk_of(people, "disputed")
    button(desk, "Reject").click()
    expect(ann.get_by_text("was disputed, and does not count")).to_be_visible()
    expect(ann.get_by_text("Thank you")).to_be_hidden()

    desk.get_by_role("radio", name="Cy").check()
    button(desk, "3–1").click()
    expect(ann.get_by_text("You are knocked out")).to_be_visible()
    expect(ann.get_by_role("link", name="Withdraw")).to_be_hidden()
    expect(lee.get_by_text("Table 1, against Bo")).to_be_visible()


def test_publishing_with_two_players_ticked_asks_about_the_swap(people):
    page = desk_of(people, "draft")
    page.get_by_role("link", name="Check the draw").click()
    for name in "AB":
        page.get_by_role("checkbox", name=re.compile(f"^{name}")).check()
    button(page, "Publish").click()
    expect(page.get_by_role("heading", name="Swap A and B, then publish?")).to_be_visible()
    tap_twice(button(page, "Swap and publish"))
    expect(page.locator(".match .seats label")).to_have_text(list("BDAC"))


def test_a_file_says_who_wins_by_it_and_the_opponent_replays_it_before_confirming(people):
    page = people.open("ann", "/tournaments/filed/")
    page.get_by_role("link", name="Report the result").click()
    page.get_by_role("link", name="Attach its file").click()
    data, (left, right) = match_file(("North", "South"))
    page.get_by_label("Match file").set_input_files(
        {"name": "a.mat", "mimeType": "text/plain", "buffer": data}
    )
    button(page, "Read the file").click()
    page.get_by_text("The result is then: Alexandra Lee (@ann) beat").click()
    tap_twice(button(page, "Attach the file"))

    other = people.open("lee", "/tournaments/filed/")
    other.get_by_role("link", name="Look at the match file").click()
    expect(other.locator("#status")).not_to_be_empty()
    other.go_back()
    button(other, "Confirm").click()
    expect(other.locator(".seat.won")).to_have_text(re.compile(rf"\(@ann\).*{max(left, right)}"))
    other.goto("/players/lee/")
    other.locator("main a[href^='/matches/']").click()
    expect(other.locator(".player .name")).to_have_count(2)


def test_namesakes_can_be_told_apart_on_a_phone_and_accents_need_not_be_typed(people):
    page = people.open(None, "/ratings/")
    page.get_by_role("searchbox").fill("emile")
    page.keyboard.press("Enter")
    expect(page.locator("tbody tr")).to_have_text([re.compile("Émile Roux")])
    for path, names in (
        ("namesakes/", "tbody .who"),
        ("namesakes/standings/", ".standings tbody th a"),
        ("namesakes/wall/", ".fixtures .player"),
        ("filed/", ".seat .name"),
    ):
        page.goto(f"/tournaments/{path}")
        for username in ("ann", "lee"):
            expect(page.locator(names, has_text=f"Alexandra Lee (@{username})")).to_have_count(1)
        assert page.locator(names).evaluate_all(CUT_OFF) == [], path


def test_a_phone_shows_the_way_to_the_lower_bracket_of_a_large_draw(people):
    page = people.open(None, "/tournaments/large/")
    link = page.get_by_role("link", name="Lower bracket", exact=True).first
    expect(link).to_be_in_viewport(ratio=1)
    link.click()
    expect(page.get_by_role("heading", name="Lower bracket").first).to_be_in_viewport()


@pytest.mark.parametrize(("landscape", "paper"), [(False, (703, 1032)), (True, (1032, 703))])
def test_a_knock_out_prints_on_one_sheet_of_a4_with_every_name_whole(people, landscape, paper):
    page = people.open(None, "/tournaments/printed/print/", DESKTOP)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4", landscape=landscape))) == 1
    page.emulate_media(media="print")
    page.set_viewport_size(dict(zip(("width", "height"), paper, strict=True)))
    names = page.locator(".seat:not(.vacant) .name")
    assert sorted(names.all_text_contents()) == sorted(LONG_NAMES)
    assert names.evaluate_all(CUT_OFF) == []


def test_the_club_night_plays_its_last_chance_as_short_as_its_consolation(people):
    page = people.open("director", "/admin/")
    page.get_by_role("link", name="Club night").first.click()
    page.get_by_label("Name", exact=True).fill("Short night")
    page.get_by_label("Last chance").first.check()
    button(page, "Create the event").click()
    page.get_by_role("link", name="Paste or upload a list").click()
    page.get_by_label("Paste names").fill("\n".join(LONG_NAMES[:8]))
    button(page, "Preview the list").click()
    button(page, "Enter these players").click()
    page.get_by_role("link", name="Go to the start").click()
    button(page, "Start the event").click()
    expect(page.locator(".match")).to_have_count(4)
    page.goto("/tournaments/short-night/")
    for draw, length in (("main", "5 points"), ("consolation", "3 points"), ("last_chance", "3 points")):
        assert set(page.locator(f"#{draw} h3 span").all_text_contents()) == {length}
