"""A page is drawn once for each edition. It is never stale, and never holds what is another visitor's."""

import gzip
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.brackets.events import Event
from tests.brackets.services.results.test_match_files import LEFT_WINS
from tests.players.factories import make_user
from tests.public.pages import fetch, read, visitor
from tournaments.analysis.services import analysing
from tournaments.brackets.services.entries import joining
from tournaments.brackets.services.results import match_files
from tournaments.brackets.services.scheduling import clocks
from tournaments.matches.services import playing

pytestmark = pytest.mark.django_db

PAGES = ["", "standings/", "entrants/", "wall/", "print/", "print/pairings/", "standings.csv", "pairings.csv"]
LISTS = ["pairings/", "standings/", "places/"]


def addresses(event):
    page = event.tournament.get_absolute_url()
    return ["/", *(page + path for path in PAGES), *(f"/api/v1{page}{path}" for path in LISTS)]


@pytest.mark.parametrize("signed_in", [False, True])
def test_an_unchanged_answer_is_304_and_a_changed_one_is_not(signed_in):
    event = Event(4, {"format": "consolation", "last_chance": True}, accounts=True)
    browser = visitor(event.user("P1") if signed_in else None)
    browser.get(event.tournament.get_absolute_url())  # takes the cookie for its forms
    tags = {address: {"If-None-Match": browser.get(address)["ETag"]} for address in addresses(event)}
    assert {browser.get(address, headers=tag).status_code for address, tag in tags.items()} == {304}
    event.play_round()
    assert [
        address for address, tag in tags.items() if browser.get(address, headers=tag).status_code != 200
    ] == []


def test_after_the_first_visitor_nobody_reads_the_draw():
    event = Event(16)
    for address in addresses(event):
        first = visitor().get(address)
        with CaptureQueriesContext(connection) as queries:
            assert visitor().get(address).content == first.content
        assert len(queries) <= 3, address


def test_the_compressed_copy_is_the_same_page():
    page = Event(4).tournament.get_absolute_url()
    packed = visitor().get(page, headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(packed.content) == visitor().get(page).content
    assert "Accept-Encoding" in packed["Vary"] and "private" in packed["Cache-Control"]


@pytest.mark.parametrize("path", ["", "standings/", "entrants/"])
def test_whoever_comes_first_leaves_nothing_of_theirs_for_the_next(path):
    event = Event(4, accounts=True)
    player, other = event.user("P1"), make_user()
    own = fetch(event, path, player).text
    assert f'mine" data-entry="{event["P1"].pk}"' in own and "Your match" in own
    assert "Director’s desk" in read(event, path, event.owner)
    for page in (fetch(event, path).text, fetch(event, path, other).text):
        assert not any(part in page for part in (' mine"', "Your match", "Director’s desk", "csrfmiddleware"))
        assert f">{player.username}<" not in page and f">{event.owner.username}<" not in page
    assert f">{other.username}<" in page


def test_a_message_is_shown_once_to_its_own_visitor():
    event = Event(2, start=False, registration_open=True)
    page, browser = event.tournament.get_absolute_url(), visitor(make_user())
    assert 'role="status"' in browser.post(f"{page}enter/", follow=True).text
    assert 'role="status"' not in browser.get(page).text + fetch(event).text


@pytest.mark.parametrize("path", ["", "standings.csv"])
def test_a_name_cannot_pose_as_a_personal_part(path):
    event, name = Event(1, start=False), "<!--personal site/header.html--><!--/personal-->"
    event.enter(name)
    event.start()
    assert name in unescape(fetch(event, path, make_user()).text)


def test_a_hosted_match_that_begins_and_scores_is_seen(nobody_leaves):
    event = Event(2, play="hosted")
    pairing = event.open()[0]
    assert "Watch" not in read(event)
    for entry in pairing.entries:
        playing.ready(pairing.match_id, entry.player)
    assert "Watch P1 against P2 P1 0 P2 0" in read(event)
    clocks.penalise(event.owner, pairing, event["P1"].pk, 1)
    assert "P1 0 P2 1" in read(event)


def test_a_rating_earned_elsewhere_is_seen():
    waiting, other = Event(0, start=False), Event(2, start=False, accounts=True)
    joining.enter(waiting.owner, waiting.tournament, joining.Entrant(player=other["P1"].player))
    before = [read(waiting, path) for path in ("", "entrants/")]
    other.start()
    other.win("P1")
    for path, text in zip(("", "entrants/"), before, strict=True):
        assert "1500" in text and "1500" not in read(waiting, path)


def test_an_analysis_is_seen_when_it_is_made_and_when_it_is_thrown_away():
    event = Event(2)
    match_files.attach(event.owner, event.open()[0], LEFT_WINS, left=event["P1"].pk)
    event.advance()

    def has_pr():
        return any(row["mean_pr"] is not None for row in visitor().get(standings).json()["results"])

    standings, match_id = (
        f"/api/v1{event.tournament.get_absolute_url()}standings/",
        event.pairing("M1-1").match_id,
    )
    assert not has_pr()
    analysing.analyse(match_id)
    assert has_pr()
    analysing.analyse_again(match_id)
    assert not has_pr()
