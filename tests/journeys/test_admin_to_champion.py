"""The main job on a running server: forms make the event, and a client and six bots play it out."""

from playwright.sync_api import expect

from tests.support.browser import sign_in


def test_a_knockout_made_in_the_admin_is_played_out_through_the_api(server, page):
    server.organiser("maria")
    client = server.player("ann")

    sign_in(page, "maria", at="/admin/login/?next=/admin/")
    page.get_by_role("link", name="New event").click()
    page.get_by_label("Name", exact=True).fill("Spring Open")
    page.locator("#id_preset").select_option("standard")
    page.locator("#id_length").fill("1")
    page.get_by_label("Format").select_option("single_elimination")
    page.get_by_text("Length and preset by round").click()
    final = page.get_by_role("group", name="Rule 1")
    final.get_by_label("Round").select_option(label="Final or last round")
    final.get_by_label("Match length").fill("2")
    page.get_by_role("button", name="Create the event").click()

    page.get_by_label("Add a player").fill("@ann")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_role("heading", name="1 player")).to_be_visible()
    page.locator("#bots summary").click()
    page.get_by_label("Level").select_option("easy")
    page.get_by_label("How many").fill("6")
    page.get_by_role("button", name="Add the bots").click()
    page.get_by_role("link", name="Go to the start").click()
    expect(page.locator(".forecast")).to_have_text("7 players take 3 rounds and 6 matches.")
    page.get_by_role("button", name="Start the event").click()
    expect(page.locator(".event-head")).not_to_contain_text("Not started")

    standings = client.play_tournament("spring-open")

    [champion] = [line for line in standings if line["rank"] == 1]
    assert sorted(line["losses"] for line in standings) == [0, 1, 1, 1, 1, 1, 1]
    assert champion["losses"] == 0
    assert any(body["action"] == "move" for *_, body in client.acknowledged)
    played = [
        each for each in client.all("tournaments/spring-open/pairings/") if each["status"] == "finished"
    ]
    matches = [client.get(f"matches/{pairing['match']}/") for pairing in played]
    assert [(match["length"], match["ending"]) for match in matches] == [(1, "played")] * 5 + [(2, "played")]
    expect(page.locator(".podium li").first).to_contain_text(champion["name"])  # with no reload
