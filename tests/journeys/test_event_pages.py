"""A player follows a club night on a phone, while a spectator and the wall keep up by themselves."""

import re

from playwright.sync_api import expect

from tests.public.transcripts import match_file
from tests.support.browser import PHONE, assert_accessible, sign_in
from tests.support.processes import wait_for


def create(organiser, slug, stages, names=(), **settings):
    settings = {"name": slug.title(), "slug": slug, "preset": "standard", "play": "board", **settings}
    organiser.post("tournaments/", stages=stages, **settings)
    for name in names:
        organiser.post(f"tournaments/{slug}/entries/", name=name)


def ready(client, slug):
    def found():
        return [each for each in client.all(f"tournaments/{slug}/pairings/") if each["status"] == "ready"]

    return wait_for(found, "a match to be ready")


def watch(visitors, server, path, **options):
    page = visitors.open(server.url, **options)
    page.goto(path)
    expect(page.locator("html")).to_have_attribute("data-stream", "open")
    return page


def assert_sound(page):
    assert_accessible(page)
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth"), (
        f"{page.url} is too wide"
    )


def test_a_player_goes_from_entry_to_champion_while_others_watch(shared_server, visitors):
    server, organiser = shared_server, shared_server.organiser("director")
    server.player("ada")
    rival = server.player("bram")
    create(organiser, "thursday", [{"format": "double_elimination"}], registration_open=True, check_in=True)
    entry = rival.post("tournaments/thursday/entries/", player="bram")["id"]
    rival.post(f"entries/{entry}/check-in/")

    phone = visitors.open(server.url, viewport=PHONE)
    sign_in(phone, "ada")
    assert_sound(phone)
    phone.get_by_role("link", name="Thursday").click()
    phone.get_by_role("button", name="Enter this event").click()
    phone.get_by_role("button", name="Check in").click()
    expect(phone.locator("html")).to_have_attribute("data-stream", "open")
    assert_sound(phone)
    spectator = watch(visitors, server, "/tournaments/thursday/")

    organiser.post("tournaments/thursday/start/")
    expect(phone.get_by_text("Table 1, against bram")).to_be_visible()
    phone.get_by_role("link", name="Report the result").click()
    phone.get_by_label("ada").check()
    phone.get_by_label("Loser’s points").fill("1")
    assert_sound(phone)
    phone.get_by_role("button", name="Report the result").click()
    expect(phone.get_by_text("You reported that ada won 3–1")).to_be_visible()
    (pairing,) = ready(rival, "thursday")
    (ada,) = set(pairing["entries"]) - {entry}
    rival.post(f"pairings/{pairing['id']}/reports/", winner=ada)
    expect(spectator.locator(".seat.won")).to_have_text(re.compile("ada.*3"))

    expect(phone.get_by_text("Your match · Grand final")).to_be_visible()
    phone.get_by_role("link", name="Report the result").click()
    phone.get_by_role("link", name="Attach its file").click()
    data, (left, right) = match_file(("North", "South"))
    phone.get_by_label("Match file").set_input_files(
        {"name": "final.mat", "mimeType": "text/plain", "buffer": data}
    )
    phone.get_by_role("button", name="Read the file").click()
    phone.get_by_label("ada" if left > right else "bram").check()
    assert_sound(phone)
    phone.get_by_role("button", name="Attach the file").click()
    expect(phone.get_by_text("You reported that ada won")).to_be_visible()
    rival.post(f"pairings/{ready(rival, 'thursday')[0]['id']}/reports/", winner=ada)
    expect(spectator.locator(".podium .rank-1")).to_contain_text("ada")
    assert_sound(spectator)


def test_every_format_reads_on_a_phone_in_the_dark_on_the_wall_and_on_paper(shared_server, visitors):
    server, organiser = shared_server, shared_server.organiser("steward")
    create(organiser, "open", [{"format": "single_elimination"}], [f"Player {n}" for n in range(1, 129)])
    create(organiser, "league", [{"format": "round_robin", "groups": 2}], "ABCDEFG")
    for slug in ("open", "league"):
        organiser.post(f"tournaments/{slug}/start/")
        first = ready(organiser, slug)[0]
        organiser.post(f"pairings/{first['id']}/result/", winner=first["entries"][0], score=[3, 1])

    phone = watch(visitors, server, "/tournaments/open/", viewport=PHONE, color_scheme="dark")
    phone.get_by_role("searchbox").fill("player 128")
    phone.keyboard.press("Enter")
    expect(phone.locator(".tree .marked .name").first).to_have_text("Player 128")
    assert_sound(phone)
    for path in ("", "standings/", "print/", "print/pairings/"):
        phone.goto(f"/tournaments/league/{path}")
        assert_sound(phone)

    wall = watch(visitors, server, "/tournaments/league/wall/?seconds=2")
    for heading in ("Standings", "Now playing"):
        expect(wall.get_by_role("heading", level=2)).to_have_text(heading)
    assert_sound(wall)

    plain = visitors.open(server.url, java_script_enabled=False)
    plain.goto("/tournaments/league/wall/")
    expect(plain.get_by_role("heading", level=2)).to_have_text(["Now playing", "Standings", "Title odds"])


def test_scores_arrive_in_the_bracket_as_games_end(shared_server, visitors):
    server, organiser = shared_server, shared_server.organiser("host")
    player = server.player("cleo")
    create(
        organiser, "online", [{"format": "single_elimination"}], play="hosted", preset="no-cube", length=11
    )
    organiser.post("tournaments/online/entries/", player="cleo")
    organiser.post("tournaments/online/entries/", bot="easy")
    organiser.post("tournaments/online/start/")
    (match,) = wait_for(lambda: player.all("me/matches/"), "the match to open")
    spectator = watch(visitors, server, "/tournaments/online/")

    def scored():
        state = player.step(match["id"])
        return state if any(state["score"]) else None

    state = wait_for(scored, "a game to end", timeout=300, interval=0.02)
    for name, seat in (
        ("cleo", state["players"].index("cleo")),
        ("Easy", state["players"].index("bot-easy")),
    ):
        expect(spectator.locator(".seat", has_text=name).locator(".score")).to_have_text(
            str(state["score"][seat])
        )
