"""The pages that anyone can read."""

import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from players.services.naming import rename
from tests.brackets.events import KNOCKOUT, Event
from tests.public.pages import fetch, read, visitor, words
from tournaments.brackets.services.entries import joining, leaving
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import running, setup
from tournaments.brackets.services.results import recording
from tournaments.brackets.services.scheduling import venue
from tournaments.core.spreadsheets import as_text
from tournaments.matches.models import Match
from tournaments.public.display import recent

pytestmark = pytest.mark.django_db

PAGES = ["", "standings/", "entrants/", "wall/", "print/", "print/pairings/", "standings.csv", "pairings.csv"]
PLANS = {
    "single": [{"format": "single_elimination", "third_place": True}],
    "double": [{"format": "double_elimination"}],
    "consolation": [{"format": "consolation", "last_chance": True}],
    "round robin": [{"format": "round_robin", "double": True}],
    "swiss": [{"format": "swiss"}],
    "lives": [{"format": "lives_swiss", "continuous": True}],
    "groups, then a knock-out": [{"format": "round_robin", "groups": 2, "advance": 2}, KNOCKOUT],
}


def rows_of(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


@pytest.mark.parametrize("plan", PLANS)
def test_every_page_reads_from_entry_to_champion(plan):
    event = Event(5, *PLANS[plan], start=False)
    for step in (lambda: None, event.start, event.play_round, event.play_out):
        step()
        for path in PAGES:
            fetch(event, path)
        assert all(f"P{number}" in read(event) for number in range(1, 6))
    assert "Champion P1" in read(event)


@pytest.mark.parametrize("format", ["double_elimination", "swiss", "round_robin"])
def test_the_number_of_queries_does_not_grow_with_the_field(format):
    def queries(entrants):
        event = Event(entrants, {"format": format, "groups": entrants // 4 if format == "round_robin" else 1})
        event.win("P1")
        counts = []
        for path in PAGES:
            with CaptureQueriesContext(connection) as captured:
                fetch(event, path)
            counts.append(len(captured))
        return counts

    # The larger field's pages leave the odds out.
    assert all(small >= large for small, large in zip(queries(16), queries(1024), strict=True))


def test_the_list_shelves_events_and_finds_them_by_name(django_assert_max_num_queries):
    Event(2, name="Spring Cup", start=False)
    Event(4, name="Summer Cup").win("P1")
    Event(2, name="Autumn Open").play_out()
    with django_assert_max_num_queries(10):
        text = words(visitor().get("/"))
    order = ["Being played", "Summer Cup", "1 match on, 1 played", "Coming up", "Spring Cup", "Autumn Open"]
    assert sorted(order, key=text.index) == order
    assert "Autumn" not in words(visitor().get("/?q=cup"))


def test_a_seat_says_what_it_waits_for_and_the_seed_is_shown():
    text = read(Event(7, {"format": "consolation"}, seed="lucky-7"))
    for phrase in ("P1 Winner of 2", "P1, if beaten Loser of 2", "from the seed lucky-7"):
        assert phrase in text


def test_a_draw_that_is_not_published_stays_private():
    event = Event(4, auto_publish=False, seed="lucky-7")
    for path in PAGES:
        assert "Semi-final" not in read(event, path)
        assert "lucky-7" not in read(event, path)
    assert "The draw is being made" in read(event)


def test_search_ignores_case_and_accents_and_opens_the_right_part():
    event = Event(520, start=False)
    joining.enter(event.owner, event.tournament, Entrant(name="Chloé Müller"))
    event.start()
    page = fetch(event, "?q=muller+CHLOE").context
    (panel,) = page["panels"]
    assert [entry.name for entry, _ in page["found"]] == ["Chloé Müller"]
    assert any(line.label == "Chloé Müller" for card in panel.cards for line in card.lines)
    assert fetch(event, "?q=p1").context["found"][0][0].name == "P1"
    assert "Nobody here is called" in read(event, "standings/?q=zzz")


@pytest.mark.parametrize("plan", ["double", "groups, then a knock-out", "swiss"])
def test_nonsense_in_the_address_falls_back_to_the_usual_page(plan):
    event = Event(6, *PLANS[plan])
    for value in ("-1", "9" * 5000, "²", "<b>"):
        query = "&".join(f"{name}={value}" for name in ("stage", "round", "page", "part", "from", "q"))
        for path in ("", "standings/", "entrants/", "print/"):
            assert "Club night" in read(event, f"{path}?{query}")
    assert visitor().get("/tournaments/nowhere/").status_code == 404


def test_the_standings_say_what_decided_each_place():
    event = Event(3, {"format": "round_robin"})
    for pairing in event.open():
        winner, lost = {(1, 2): ("P1", 0), (2, 3): ("P2", 2), (1, 3): ("P3", 2)}[
            tuple(sorted(int(entry.name[1]) for entry in pairing.entries))
        ]
        score = (3, lost) if pairing.entry0.name == winner else (lost, 3)
        recording.enter(event.owner, pairing, event[winner].pk, score)
    event.advance()
    why = "P1 is above P3 on points won less points lost: 2 to 0."
    assert "1 P1 Point difference 1 1 1 1 +2" in read(event, "standings/")
    assert why in read(event, "standings/")
    assert "1 P1 1–1 2–3 3–0" in read(event)
    assert rows_of(fetch(event, "standings.csv"))[3][:9] == [
        "3", "P2", "1", "1", "1", "1", "-2", "", "Point difference",
    ]  # fmt: skip


def test_names_stay_text_in_pages_and_spreadsheets():
    names = ['=HYPERLINK("x")', "<i>Eve</i>;=1+1"]
    event = Event(0, start=False, description="<script>alert(1)</script>")
    joining.enter_many(event.owner, event.tournament, [Entrant(name=name) for name in names])
    event.start()
    for path in PAGES[:6]:
        assert b"<i>Eve" not in fetch(event, path).content
        assert b"<script>alert" not in fetch(event, path).content
    assert {row[1] for row in rows_of(fetch(event, "standings.csv"))[1:]} == {f"'{names[0]}", names[1]}
    assert f"'{names[0]}" in rows_of(fetch(event, "pairings.csv"))[1]


@pytest.mark.parametrize("text", ["=1", "+1", "-1", "@x", " =1", "\t1", "\r1", "＝1"])
def test_whatever_a_spreadsheet_might_run_is_marked_as_text(text):
    assert as_text(text) == f"'{text}"


def test_a_live_score_stands_beside_the_right_name():
    event = Event(2, play="hosted")
    match = Match.objects.filter(pk=event.open()[0].match_id)
    match.update(status="playing", score0=2, score1=1)
    assert "P1 2 P2 1" in read(event)
    match.update(player0=event["P2"].player, player1=event["P1"].player)
    setup.update(event.owner, event.tournament, {"tables": 1})  # raises the revision, as a correction does
    assert "P1 1 P2 2" in read(event)


def test_the_printed_pairings_have_tables_the_bye_and_a_code(settings):
    event = Event(5, {"format": "swiss"})
    text = read(event, "print/pairings/")
    for phrase in ("1 Round 1, 3 points P1 P3", "P4 2 P2", "P5 – Bye", "QR code"):
        assert phrase in text
    assert "Phones cannot open" in words(
        visitor().get(f"/tournaments/{event.tournament.slug}/print/", HTTP_HOST="localhost")
    )
    settings.SITE_URL = "https://club.example"
    assert f"https://club.example/tournaments/{event.tournament.slug}/" in read(event, "print/?restarted")


def test_mean_pr_shows_as_soon_as_there_is_one(monkeypatch):
    event = Event(2)
    assert "6.25" not in read(event, "standings/")
    monkeypatch.setattr(recent, "mean_pr", lambda tournament: {event["P1"].pk: 6.25})
    rename(event["P2"].player, "Renamed")  # any change, as a real analysis is one: see test_sharing.py
    assert "6.25" in read(event, "standings/")
    assert "6.25" in rows_of(fetch(event, "standings.csv"))[1]


def test_a_reading_is_shared_until_anything_shown_changes(monkeypatch):
    event = Event(4)
    slug = event.tournament.slug
    for change in (
        lambda: rename(event["P4"].player, "Renamed"),
        lambda: event.win("P1"),
        lambda: venue.set_table(event.owner, event.open()[0], 9),
        lambda: setup.update(event.owner, event.tournament, {"description": "Doors at seven."}),
    ):
        before = recent.read_event(slug)
        assert recent.read_event(slug) is before
        change()
        assert recent.read_event(slug) is not before
    before = recent.read_event(slug)
    monkeypatch.setattr(recent.events, "most", 10)
    fetch(Event(4))
    assert recent.read_event(slug) is not before


def test_an_event_closed_early_crowns_nobody():
    event = Event(4)
    leaving.withdraw(event.owner, event["P4"])
    running.close(event.owner, event.tournament, "The hall shut.")
    text = read(event)
    assert "champion" not in text.lower()
    for phrase in ("Closed early", "Not played", "Bye (P4 left)"):
        assert phrase in text
