"""What the table of routes cannot show: lists, suggestions, buttons and rows of other events."""

import pytest

from tests.brackets.events import Event
from tests.desk.visitor import EVENTS, FormReader, Visitor
from tests.players.factories import PASSWORD, make_organiser, make_user
from tournaments.brackets.models import Note, Result
from tournaments.brackets.services.lifecycle import staff
from tournaments.brackets.services.results import reports
from tournaments.desk.event_admin import PAGES

pytestmark = pytest.mark.django_db


def test_lists_and_suggestions_hold_only_ones_own():
    theirs = Event(2, name="Their open", start=False)
    theirs.enter("Stranger")
    earlier = Event(2, name="My earlier night", start=False)
    earlier.enter("Regular")
    mine = Event(0, name="My night", start=False, owner=earlier.owner)
    visitor = Visitor(mine.owner, mine.tournament)
    for path in ("/admin/", EVENTS, f"{EVENTS}?q=n", f"{EVENTS}?status__exact=open"):
        assert "My night" in visitor.open(path).text
        assert "Their open" not in visitor.text
    assert '<option value="Regular">' in visitor.open("players/").html
    assert "Stranger" not in visitor.html


@pytest.mark.parametrize("field", ["owner", "assistants"])
def test_an_organiser_cannot_search_accounts_through_autocomplete(field):
    query = {"app_label": "brackets", "model_name": "tournament", "field_name": field, "term": "p"}
    assert Visitor(Event(2).owner).client.get("/admin/autocomplete/", query).status_code == 403


def test_an_assistant_is_admitted_for_as_long_as_they_assist(client):
    event, helper = Event(4), make_user("helper", password=PASSWORD)
    credentials = {"username": "helper", "password": PASSWORD, "next": "/admin/"}
    assert b"neither organises nor assists" in client.post("/admin/login/", credentials).content
    team = Visitor(event.owner, event.tournament).open("team/").press("add", name="@HELPER")
    assert b"You assist" in client.post("/admin/login/", credentials, follow=True).content
    team.press("remove", helper)
    assert client.get("/admin/").status_code == 302


def test_an_assistant_is_offered_results_and_refused_the_rest():
    event, helper = Event(4), make_user()
    staff.add_assistant(event.owner, event.tournament, helper)
    pairing, visitor = event.pairing_of("P1"), Visitor(helper, event.tournament)
    pages = [visitor.open(path).html for path in ("", f"matches/{pairing.pk}/")]
    offered = {button for html in pages for form in FormReader(html).forms for button in form.buttons}
    assert offered == {"begin", "result", "walkover", "no_show"}
    form = {"row": pairing.pk, "entry": pairing.entry0_id, "play": "board", "minutes": 1, "points": 1}
    refused = {
        "": "start publish close retry_bot",
        f"matches/{pairing.pk}/": "table switch deadline pause resume add_time penalise",
    }
    for path, buttons in refused.items():
        for button in buttons.split():
            assert visitor.client.post(visitor.home + path, form | {"do": button}).status_code == 403, button
    assert "P1 beat P4" in visitor.open().press("result", pairing, winner=event["P1"].pk).text


def test_rows_of_another_event_cannot_be_reached_through_ones_own():
    mine, theirs = Event(4), Event(4, accounts=True)
    pairing, entry = theirs.pairing_of("P1"), theirs["P1"]
    report = reports.report(theirs.user("P1"), pairing, entry.pk)
    note = Note.objects.create(tournament=theirs.tournament, kind="event", text="Private")
    visitor = Visitor(mine.owner, mine.tournament)
    for path in (f"players/{entry.pk}/", f"matches/{pairing.pk}/", f"matches/{pairing.pk}/correct/"):
        assert visitor.client.get(visitor.home + path).status_code == 404
    for path, button, row in [
        ("", "begin", pairing),
        ("", "confirm", report),
        ("", "dismiss", note),
        ("players/", "admit", entry),
    ]:
        assert visitor.client.post(visitor.home + path, {"do": button, "row": row.pk}).status_code == 404


@pytest.mark.parametrize("junk", ["", "9" * 30, "-é" * 300])
def test_junk_in_any_input_of_any_button_is_no_server_error(junk):
    event = Event(4, auto_publish=False)
    visitor = Visitor(event.owner, event.tournament)
    inputs = "row entry winner name level count seed score0 table play minutes within_0 outcome roster reason"
    data = dict.fromkeys([*inputs.split(), "names", "seed-1", "stage-0-format", "expected"], junk)
    ids = {
        "<int:event>": event.tournament.pk,
        "<int:entry>": event["P1"].pk,
        "<int:pairing>": event.pairing("M1-1").pk,
    }
    for route, page, _ in PAGES:
        for placeholder, pk in ids.items():
            route = route.replace(placeholder, str(pk))
        if "<" in route:  # about something else than an event, and left to tests/routes/test_junk.py
            continue
        asked = {"q": junk, "page": junk, "show": junk}
        assert visitor.client.get(EVENTS + route, asked, follow=True).status_code in (200, 404), route
        for button in [name[3:] for name in dir(page) if name.startswith("do_") and name != "do_close"]:
            assert visitor.client.post(EVENTS + route, data | {"do": button}).status_code in (
                200,
                302,
                404,
            ), button
    assert visitor.client.get(EVENTS, {"q": junk}).status_code < 500
    assert not Result.objects.filter(kind="played").exists()


def test_an_event_is_handed_to_another_organiser_and_the_first_stays_as_an_assistant():
    event, heir = Event(2), make_organiser("heir")
    make_user("plain")
    staff.add_assistant(event.owner, event.tournament, heir)
    page = Visitor(event.owner, event.tournament).open("team/")
    assert "does not have an organiser's account" in page.press("hand_over", name="plain").text
    assert "is now the organiser" in page.press("hand_over", name="@heir").text
    assert page.form_with("close") is None
    event.tournament.refresh_from_db()
    assert (event.tournament.owner, list(event.tournament.assistants.all())) == (heir, [event.owner])
    assert Visitor(heir, event.tournament).open().form_with("close")
