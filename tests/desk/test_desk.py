from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.brackets.events import Event, names
from tests.desk.visitor import Visitor
from tournaments.brackets.models import Note
from tournaments.brackets.services.results import reports
from tournaments.matches.models import Match

pytestmark = pytest.mark.django_db


def at(event, path=""):
    return Visitor(event.owner, event.tournament).open(path)


def at_match(event, player, path=""):
    return at(event, f"matches/{event.pairing_of(player).pk}/{path}")


def test_the_forecast_comes_before_the_start():
    assert at(Event(1, start=False)).form_with("start") is None
    event = Event(13, start=False)
    desk = at(event)
    assert "13 players take 4 rounds and 12 matches" in desk.text
    assert "Making the pairings" in desk.press("start").text
    assert event.status == "running"


@pytest.mark.parametrize(
    ("winner", "conceded", "score"), [("P1", 3, (5, 3)), ("P2", 0, (0, 5)), ("P2", "", None)]
)
def test_two_taps_give_the_winner_and_the_score(winner, conceded, score):
    event = Event(2, length=5)
    pairing = event.pairing_of("P1")
    desk = at(event).press("result", pairing, winner=event[winner].pk, conceded=conceded)
    pairing.refresh_from_db()
    assert (pairing.winner, pairing.score) == (event[winner], score)
    assert f"{winner} beat" in desk.text


def test_a_tap_that_a_correction_has_overtaken_is_refused():
    event = Event(4)
    semi_final = event.win("P2", "P1")
    final, desk = event.pairing_of("P2"), at(event)
    event.correct(semi_final, "P4")
    assert "has just changed" in desk.press("result", final, winner=event["P2"].pk).text
    assert event.pairing_of("P2").winner is None


def test_the_desk_shows_what_is_playing_overdue_and_holding_up():
    event = Event(4, tables=3)
    event.win("P1")
    at(event).press("begin", event.pairing_of("P2"))
    at_match(event, "P2").press("table", table=3).press("deadline", within_0=10)
    assert "Holding up the next round: P2 v P3 (table 3) Free tables: 1, 2 Playing 1" in at(event).text
    with time_machine.travel(timezone.now() + timedelta(minutes=17)):
        assert "Overdue 1" in (text := at(event).text)
        assert "7 minutes over" in text


def test_the_desk_finds_a_name_or_a_table():
    event = Event(8)
    table = event.pairing_of("P3").table
    for search in ("p6", table):
        desk = at(event, f"?q={search}")
        assert [names(each) for each in event.open() if desk.form_with("result", each)] == [("P3", "P6")]


def test_rival_reports_wait_for_the_director():
    event = Event(2, accounts=True)
    pairing = event.pairing_of("P1")
    first, second = (reports.report(event.user(name), pairing, event[name].pk) for name in ("P1", "P2"))
    desk = at(event).press("dismiss", Note.objects.get()).press("reject", first).press("confirm", second)
    pairing.refresh_from_db()
    assert pairing.winner == event["P2"]
    assert desk.form_with("confirm") is desk.form_with("dismiss") is None


def test_a_draw_is_previewed_swapped_and_published():
    event = Event(4, auto_publish=False)
    draw = at(event, "draw/").press("redraw", seed="lucky")
    event.advance()
    assert "seed lucky" in draw.open("draw/").text
    assert "exactly two" in draw.press("swap", entry=event["P1"].pk).text
    draw.press("swap", entry=[event["P4"].pk, event["P3"].pk])
    assert not event.open()
    draw.press("publish")
    assert [names(each) for each in event.open()] == [("P1", "P3"), ("P2", "P4")]


def test_a_stale_correction_is_shown_again_and_not_applied():
    event = Event(4)
    semi_final = event.win("P2", "P1")
    page = at(event, f"matches/{semi_final.pk}/correct/")
    page.press("preview", outcome=f"played:{event['P4'].pk}", score0=1, score1=3, reason="Wrong slip")
    assert "P1 v P2 becomes P4 v P2" in page.text
    assert page.press("edit").form_with("preview").values["reason"] == "Wrong slip"
    page.press("preview")
    event.win("P2")
    page.press("confirm")
    assert "moved on since that preview" in page.text
    assert "Its result is voided" in page.text
    assert event.status == "finished"
    page.press("confirm")
    assert [names(each) for each in event.open()] == [("P4", "P2")]
    assert "Reason: Wrong slip" in at(event, "history/?q=slip").text


def test_rulings_from_a_match_page():
    event = Event(8)
    at_match(event, "P1").press("walkover", entry=event["P8"].pk, reason="Went home")
    at_match(event, "P2").press("no_show")
    assert "both players" in at_match(event, "P3").press("result", winner=event["P3"].pk, score0=3).text
    at_match(event, "P3").press("result", winner=event["P3"].pk, score0=3, score1=1)
    listed = at(event, "matches/?show=finished").text
    for outcome in ("P8 beat P1 by walkover", "P2 v P7: no winner", "P3 beat P6 3–1"):
        assert outcome in listed
    assert "Final standings" in at(event).press("close", reason="Closing time").text


def test_a_hosted_match_is_directed_from_its_page():
    event = Event(2, play="hosted", preset="tournament")
    assert at(event).text.count("Not here yet") == 2
    page = at_match(event, "P1").press("pause")
    assert Match.objects.get().paused
    page.press("resume").press("add_time", entry=event["P2"].pk, minutes=3)
    assert "P1 had 14:00 in reserve" in page.text and "P2 had 17:00 in reserve" in page.text
    page.press("penalise", entry=event["P1"].pk, points=2)
    assert Match.objects.get().score == (0, 2)
    page.press("switch")
    assert event.pairing_of("P1").play == "board"


def test_a_failed_bot_is_reported_and_can_be_retried(worker):
    event = Event(2, play="hosted")
    Match.objects.update(bot_error="The engine is missing.", bot_due=timezone.now() + timedelta(hours=1))
    desk = at(event)
    assert "A bot has failed. The engine is missing." in desk.text
    desk.press("retry_bot")
    assert Match.objects.get().bot_due <= timezone.now()


@pytest.mark.parametrize("path", ["", "players/", "matches/", "history/", "/admin/"])
@pytest.mark.parametrize("play", ["board", "hosted"])
def test_queries_do_not_grow_with_the_field(path, play):
    counts = []
    for players in (4, 32):
        event = Event(players, play=play)
        event.play_round()
        visitor = Visitor(event.owner, event.tournament)
        with CaptureQueriesContext(connection) as queries:
            visitor.open(path)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_online_play_is_paused_and_resumed_from_the_desk():
    event = Event(4, play="hosted")
    page = Visitor(event.owner, event.tournament).open().press("pause_all")
    assert "Online play is paused" in page.text
    assert [each.match.paused for each in event.open()] == [True, True]
    assert "Online play is paused" not in page.press("resume_all").text
    assert [each.match.paused for each in event.open()] == [False, False]


@pytest.mark.parametrize(
    ("stage", "is_held_up"),
    [
        ({"format": "round_robin"}, False),
        ({"format": "round_robin", "by_rounds": True}, True),
        ({"format": "lives_swiss", "continuous": True}, False),
        ({"format": "lives_swiss"}, True),
        ({"format": "swiss", "rounds": 1}, False),
        ({"format": "swiss"}, True),
    ],
)
def test_a_match_holds_up_the_next_round_only_if_one_waits_for_it(stage, is_held_up):
    event = Event(4, stage)
    assert ("Holding up" in Visitor(event.owner, event.tournament).open().text) == is_held_up
