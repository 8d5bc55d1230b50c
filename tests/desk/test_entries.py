import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.brackets.events import Event, names, refused
from tests.desk.visitor import Visitor
from tests.players.factories import make_player
from tournaments.brackets.services.entries import amending, joining
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.core.refusals import Conflict, Invalid

pytestmark = pytest.mark.django_db


def at(event, path=""):
    return Visitor(event.owner, event.tournament).open(f"players/{path}")


def field_of(event):
    return {entry.name: entry.status for entry in event.tournament.entries.all()}


def test_players_are_added_by_name_or_username_and_bots_by_level():
    make_player("ann", name="Ann Lee")
    event = Event(0, start=False, capacity=4)
    page = at(event).press("add", name="ann lee")
    assert "Ann Lee (@ann) is in" in page.text
    assert "already entered" in page.press("add", name="@ann").text
    assert "Nobody has the username" in page.press("add", name="@bo").text
    page.press("bots", level="easy", count=3)
    assert "<b>Bo</b> is on the waiting list" in page.press("add", name="<b>Bo</b>").text
    assert "<b>Bo" not in page.html
    page.press("admit", event["<b>Bo</b>"])
    assert list(field_of(event).values()) == ["entered"] * 5


def test_check_in_and_seeds_decide_the_draw():
    event = Event(4, start=False, check_in=True)
    page = at(event)
    for name in ("P1", "P2", "P3", "P4"):
        page.press("check_in", event[name])
    assert "3 checked in" in page.press("check_out", event["P4"]).text
    at(event, "seeds/").press("save", **{f"seed-{event[f'P{n}'].pk}": 4 - n for n in (1, 2, 3)})
    event.start()
    assert [names(each) for each in event.open()] == [("P2", "P1")]


def test_every_change_to_an_entry():
    event = Event(7, {"format": "consolation", "last_chance": True})
    at(event, f"{event['P2'].pk}/").press("last_chance").press("withdraw").press("rejoin")
    assert event["P2"].last_chance
    assert (
        "Ravi has taken the place of P3"
        in at(event, f"{event['P3'].pk}/").press("substitute", name="Ravi").text
    )
    event.win("P4")
    at(event, f"{event['P5'].pk}/").press("re_enter").press("re_enter")  # which undoes a called match
    at(event, f"{event['P6'].pk}/").press("disqualify", reason="Loaded dice")
    expected = {"P2": "entered", "Ravi": "entered", "P5 (2)": "entered", "P6": "disqualified"}
    assert expected.items() <= field_of(event).items()


def test_a_file_is_previewed_and_its_unclear_rows_chosen():
    make_player("js1", name="John Smith")
    chosen = make_player("js2", name="John Smith")
    event = Event(1, start=False)
    data = "Club night\r\nName;Club\r\nZoë;N\r\nJohn Smith;S\r\np1;N\r\nBo;N\r\n".encode("cp1252")
    page = at(event, "import/").press("preview", file=SimpleUploadedFile("list.csv", data))
    for shown in ("Windows-1252", "Row 4 · “John Smith” could be any of js1, js2", "Row 5 · Already entered"):
        assert shown in page.text
    assert "Nobody was entered" in page.press("import", row__6="@skip").text
    assert "2 players entered" in page.press("import", row__4="js2").text
    assert list(field_of(event)) == ["P1", "Zoë", "John Smith"]
    assert event["John Smith"].player == chosen


def test_a_bad_list_keeps_its_text_and_names_its_rows():
    page = at(Event(0, start=False), "import/").press("preview", names="Name,Seed\nAnn,first\n,2")
    assert "Row 3 has no name" in page.text
    assert page.form_with("preview").values["names"] == "Name,Seed\nAnn,first\n,2"


def test_a_list_with_more_rows_than_a_form_has_fields_goes_through():
    event = Event(0, start=False)
    page = at(event, "import/").press("preview", names="\n".join(f"Player {n}" for n in range(1100)))
    assert "1,100 players entered" in page.press("import").text


def test_everyone_with_a_place_is_checked_in_at_once():
    event = Event(4, start=False, check_in=True, capacity=3)
    page = at(event).press("check_in", event["P1"]).press("check_in_all")
    assert [entry.checked_in for entry in event.tournament.entries.all()] == [True, True, True, False]
    assert page.form_with("check_in_all") is None


def test_a_spelling_is_mended_even_after_the_event_and_keeps_the_rating():
    event = Event(2)
    event.win("P1")
    rating = event.ratings()["P1"]
    assert "The name is now Zoë Li" in at(event, f"{event['P1'].pk}/").press("rename", name=" Zoë  Li").text
    assert (event.table()[0][1], event.ratings()["Zoë Li"]) == ("Zoë Li", rating)
    assert event.tournament.audit.first().text == "Renamed P1 to Zoë Li."


def test_an_organiser_cannot_rename_an_account_a_bot_or_another_organisers_player():
    event, rivals = Event(2, start=False), Event(0, start=False)
    joining.enter(rivals.owner, rivals.tournament, Entrant(player=event["P1"].player))
    with refused(Conflict, "another organiser's event"):
        amending.rename(event.owner, event["P1"], "Ann")
    with refused(Invalid, "needs a name"):
        amending.rename(event.owner, event["P2"], " ")
    for entrant in (Entrant(player=make_player()), Entrant(bot="easy")):
        entry = joining.enter(event.owner, event.tournament, entrant)
        assert at(event, f"{entry.pk}/").form_with("rename") is None
        with refused(Conflict, "no account"):
            amending.rename(event.owner, entry, "Ann")


def test_the_preview_unticks_a_player_and_ticks_a_row_that_it_skipped():
    event = Event(0, start=False)
    page = at(event, "import/").press("preview", names="Mira Holt\nOsk Brandt (maybe)\nApril May")
    assert "Row 2 · (maybe)" in page.text
    page.press("import", tick__2=None, keep__3="on")
    assert list(field_of(event)) == ["Mira Holt", "April May"]


def test_the_preview_asks_for_the_name_column_and_shows_a_new_choice_before_it_enters_anyone():
    event = Event(0, start=False)
    page = at(event, "import/").press("preview", names="Holt;Mira\nBrandt;Osk")
    assert page.form_with("import") is None
    assert "Choose the name column" in page.press("read_again").text
    page.press("read_again", name_column="2")
    assert "Nobody was entered yet" in page.press("import", joined_column="1").text
    assert field_of(event) == {}
    page.press("import")
    assert list(field_of(event)) == ["Mira Holt", "Osk Brandt"]


def test_the_preview_reads_a_file_again_in_another_encoding():
    event, file = Event(0, start=False), SimpleUploadedFile("list.csv", "Jiří Dvořák".encode("cp1250"))
    at(event, "import/").press("preview", file=file).press("read_again", encoding="cp1250").press("import")
    assert list(field_of(event)) == ["Jiří Dvořák"]
