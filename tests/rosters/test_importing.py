import pytest
from rest_framework.test import APIClient

from players.models import Player
from tests.brackets.events import Event
from tests.players.factories import make_guest, make_organiser, make_player
from tournaments.core.refusals import Conflict, Forbidden, Invalid
from tournaments.rosters import importing
from tournaments.rosters.matching import AS_NEW, LEAVE_OUT
from tournaments.rosters.reading import read_roster


@pytest.fixture
def event(db):
    return Event(0, start=False)


def verdicts(event, text, choices=None):
    preview = importing.preview(event.owner, event.tournament, read_roster(text), choices)
    return [(each.status, each.player and each.player.username) for each in preview.verdicts]


def enter(event, text, choices=None):
    return importing.apply(event.owner, event.tournament, read_roster(text), choices)[1]


def test_known_players_are_matched_whatever_the_case_and_accents(event):
    make_player("zoe", name="Zoë Müller-Økland")
    make_player("BoChen", name="Bo")
    found = verdicts(event, "ZOE MULLER OKLAND\nbochen\nAnn Lee")
    assert found == [("known", "zoe"), ("known", "BoChen"), ("new", None)]
    assert not event.tournament.entries.exists()


def test_guests_and_bots_are_never_matched(event):
    assert verdicts(event, f"{make_guest().username}\nbot-easy") == [("new", None)] * 2


def test_duplicates_are_left_out_so_a_list_can_be_sent_twice(event):
    make_player("ann", name="Ann Lee")
    text = "Name,Username,Seed\nAnn Lee,,2\nJosé,,1\njose,,\nAnnie,ANN,"
    assert [status for status, _ in verdicts(event, text)] == ["known", "new", "duplicate", "duplicate"]
    assert [(entry.name, entry.seed) for entry in enter(event, text)] == [("Ann Lee", 2), ("José", 1)]
    assert enter(event, text) == []


def test_an_unclear_row_stops_the_whole_import_until_it_is_chosen(event):
    make_player("js1", name="John Smith")
    make_player("js2", name="john smith")
    text, players = "Name,Username\nAnn,\nJohn Smith,\nBo,nobody\nAnn,\nCy,", Player.objects.count()
    with pytest.raises(Invalid, match=r"Row 3: .* any of js1, js2\. Row 4: Nobody has the username"):
        enter(event, text)
    assert Player.objects.count() == players
    entries = enter(event, text, {3: "js2", 4: AS_NEW, 5: AS_NEW, 6: LEAVE_OUT})
    assert [entry.name for entry in entries] == ["Ann", "john smith", "Bo", "Ann"]


def test_a_regular_comes_before_a_namesake(event):
    make_player("stranger", name="P1")
    last_week = Event(1, start=False, owner=event.owner)
    assert [entry.player for entry in enter(event, "p1")] == [last_week["P1"].player]


def test_a_refusal_on_the_last_row_enters_nobody(db):
    event, players = Event(3), Player.objects.count()  # one bye, and so room for one latecomer
    with pytest.raises(Conflict):
        enter(event, "Ann\nBo")
    assert (event.tournament.entries.count(), Player.objects.count()) == (3, players)


def test_a_choice_for_a_row_that_is_not_there_is_refused(event):
    with pytest.raises(Invalid, match="row 7"):
        enter(event, "Ann", {7: LEAVE_OUT})


@pytest.mark.parametrize("service", [importing.preview, importing.apply])
def test_only_the_organiser_imports(event, service):
    with pytest.raises(Forbidden):
        service(make_organiser(), event.tournament, read_roster("Ann"))


def test_queries_do_not_grow_with_each_name(event, django_assert_max_num_queries):
    with django_assert_max_num_queries(40):
        assert len(enter(event, "\n".join(f"Player {number}" for number in range(500)))) == 500


def test_a_name_is_found_surname_first_and_a_handle_means_that_account(event):
    make_player("mira", name="Mira Holt")
    make_player("osk", name="Brandt, Osk")
    make_player("ann", name="Ann Lee")
    make_player("namesake", name="Ann")
    make_player("hanako", name="山川花子")
    text = "Holt, Mira\nOsk Brandt\n@ann\n山川 花子\nLena Varga @telegram_only\n@nobody"
    known = [("known", username) for username in ("mira", "osk", "ann", "hanako")]
    assert verdicts(event, text) == [*known, ("new", None), ("unclear", None)]


def test_the_same_words_in_another_order_are_offered_and_not_assumed(event):
    make_player("mira", name="Mira Holt")
    [verdict] = importing.preview(event.owner, event.tournament, read_roster("Holt Mira")).verdicts
    assert (verdict.status, verdict.reason) == ("new", "Is this Mira Holt?")
    assert [each.username for each in verdict.candidates] == ["mira"]


def test_the_api_chooses_the_name_column_and_the_rows(event):
    client = APIClient()
    client.force_authenticate(event.owner)

    def post(route, **body):
        text = "Club night\nName,Plays as\nAl Ray,Ann Lee\nBo Li,Cy Diaz"
        return client.post(
            f"/api/v1/tournaments/{event.tournament.slug}/{route}", {"text": text, **body}, "json"
        )

    preview = post("roster/preview/", name_column=None).json()
    assert (preview["columns"], preview["name_columns"]) == (["Name", "Plays as"], [1])
    assert [(each["row"], each["text"]) for each in preview["left_out"]] == [(1, "Club night")]
    assert post("roster/", name_column=2, choices={"1": "@skip", "3": "@skip"}).status_code == 201
    assert post("roster/", choices={"1": "@keep", "3": "@skip", "4": "@skip"}).status_code == 201
    assert [entry.name for entry in event.tournament.entries.all()] == ["Cy Diaz", "Club night"]


def test_an_event_of_pairs_neither_previews_a_list_nor_advises_one(db):
    event = Event(0, start=False, sides="pair")
    with pytest.raises(Invalid, match="This event is for pairs"):
        verdicts(event, "Ann\nBen")
    for username in ("js1", "js2"):
        make_player(username, name="John Smith")
    with pytest.raises(Conflict, match=r"\(@js1\), John Smith \(@js2\)\. Type @ and the username\.$"):
        importing.identify(event.owner, "John Smith", event.tournament)
