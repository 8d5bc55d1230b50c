import pytest
from django.db import connection

from engine.notation import mat
from tests.brackets.events import Event, refused
from tests.transcripts.test_sizes import file_of
from tournaments.analysis.models import Analysis
from tournaments.analysis.selectors import mean_pr
from tournaments.brackets.services.results import match_files, reports
from tournaments.core.refusals import Conflict, Forbidden, Invalid

pytestmark = pytest.mark.django_db

UNFINISHED = b"3 point match\n Game 1\n Ann : 0      Ben : 0\n  1) 31: 8/5 6/5\n"
LEFT_WINS = UNFINISHED + b"      Wins 3 points and the match\n"


def test_a_file_is_the_result_with_the_names_as_the_sender_says():
    event = Event(2)
    assert match_files.preview(event.owner, event.open()[0], LEFT_WINS).players == ("Ann", "Ben")
    assert match_files.attach(event.owner, event.open()[0], LEFT_WINS, left=event["P2"].pk) is None
    final = event.pairing("M1-1")
    assert (final.winner.name, final.score, len(event.ratings())) == ("P2", (0, 3), 2)
    assert (final.match.kind, final.match.player0.name, final.match.round) == ("imported", "P2", "Final")


def test_a_players_file_waits_for_confirmation():
    event = Event(4, accounts=True)
    with refused(Forbidden, "two players or the director"):
        match_files.attach(event.user("P2"), event.pairing("M1-1"), LEFT_WINS, event["P1"].pk)
    report = match_files.attach(event.user("P1"), event.pairing("M1-1"), LEFT_WINS, event["P1"].pk)
    assert (event.pairing("M1-1").winner, event.pairing("M1-1").match) == (None, None)
    reports.confirm(event.user("P4"), report)
    assert (event.pairing("M1-1").winner.name, event.pairing("M1-1").match) == ("P1", report.match)


@pytest.mark.parametrize("confirmed", [False, True])
def test_a_players_file_is_in_no_mean_pr_unless_it_is_confirmed(confirmed):
    event = Event(2, accounts=True)
    report = match_files.attach(event.user("P1"), event.open()[0], LEFT_WINS, event["P1"].pk)
    Analysis.objects.create(match=report.match, status="done", loss1=2.0, decisions1=10)
    assert mean_pr(event["P2"].player) is None
    (reports.confirm if confirmed else reports.reject)(event.user("P2"), report)
    assert mean_pr(event["P2"].player) == ((100, 1, 10) if confirmed else None)


def test_a_file_that_breaks_off_needs_its_winner_named():
    event = Event(2)
    with refused(Invalid, "say who won"):
        match_files.attach(event.owner, event.open()[0], UNFINISHED, event["P1"].pk)
    with refused(Invalid, "Ann wins"):
        match_files.attach(event.owner, event.open()[0], LEFT_WINS, event["P1"].pk, winner=event["P2"].pk)
    match_files.attach(event.owner, event.open()[0], UNFINISHED, event["P1"].pk, winner=event["P2"].pk)
    assert (event.pairing("M1-1").winner.name, event.pairing("M1-1").score) == ("P2", None)


def test_a_file_can_follow_a_result_that_it_agrees_with():
    event = Event(2)
    final = event.win("P1")
    ratings = event.ratings()
    with refused(Conflict, "P2 beat P1 3–0, which is not the result"):
        match_files.attach(event.owner, final, LEFT_WINS, event["P2"].pk)
    match_files.attach(event.owner, final, LEFT_WINS, event["P1"].pk)
    assert (event.pairing("M1-1").score, event.ratings(), event.status) == ((3, 0), ratings, "finished")


def test_case_36_a_file_is_read_before_anything_is_locked(transactional_db, monkeypatch):
    event, locked, read = Event(2, length=5), [], mat.read_transcript
    monkeypatch.setattr(
        mat, "read_transcript", lambda data: locked.append(connection.in_atomic_block) or read(data)
    )
    with refused(Invalid, "has 250 games"):
        match_files.attach(event.owner, event.open()[0], file_of(250), event["P1"].pk)
    match_files.attach(event.owner, event.open()[0], LEFT_WINS, event["P1"].pk)
    assert locked == [False, False]


def test_another_length_is_a_warning_and_another_game_a_refusal():
    event = Event(2, length=7)
    (warning,) = match_files.preview(event.owner, event.open()[0], LEFT_WINS).warnings
    assert "a match to 3, but the pairing is to 7" in str(warning)
    event = Event(2, preset="nackgammon")
    with refused(Invalid, "not this pairing's game"):
        match_files.attach(event.owner, event.open()[0], LEFT_WINS, event["P1"].pk)
