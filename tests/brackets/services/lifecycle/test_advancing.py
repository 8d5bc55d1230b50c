import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.brackets.events import KNOCKOUT, Event, names
from tests.matches.factories import act
from tests.players.factories import make_organiser
from tournaments.analysis.models import Analysis
from tournaments.brackets.models import Pairing
from tournaments.brackets.selectors.standings import standings
from tournaments.brackets.services.draws import drafting
from tournaments.brackets.services.entries import joining, leaving
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import advancing, running, setup
from tournaments.brackets.services.results import recording
from tournaments.brackets.services.scheduling import opening
from tournaments.matches.models import Match
from tournaments.matches.services import playing

pytestmark = pytest.mark.django_db


def test_the_event_runs_until_the_last_match_of_the_last_round_is_over():
    event = Event(8, {"format": "swiss", "rounds": 2})
    event.play_round()
    *three, last = event.open()
    event.win(*(names(pairing)[0] for pairing in three))
    assert event.status == "running"
    event.win(names(last)[0])
    assert event.status == "finished"


def test_advancing_again_changes_nothing():
    event = Event(7, {"format": "double_elimination"}, play="hosted")
    event.play_round()
    before = list(Pairing.objects.values()), event.tournament.audit.count()
    type(event.tournament).objects.update(advance_due=event.tournament.created_at)
    event.advance()
    assert (list(Pairing.objects.values()), event.tournament.audit.count()) == before


def test_an_advance_with_nothing_to_do_only_looks(django_assert_num_queries):
    event = Event(8)
    with django_assert_num_queries(4):
        advancing.advance(event.tournament.pk)


def test_one_result_costs_the_same_queries_in_a_field_of_any_size():
    def queries(players):
        event = Event(players)
        recording.enter(event.owner, event.pairing("M1-1"), event["P1"].pk)
        with CaptureQueriesContext(connection) as captured:
            advancing.advance(event.tournament.pk)
        return len(captured)

    assert queries(8) == queries(128)


def test_a_worker_makes_the_draw(worker):
    event = Event(4, start=False)
    running.start(event.owner, event.tournament)
    assert not event.pairings().exists()
    assert "brackets.advance" in worker.drain()
    assert [names(pairing) for pairing in event.open()] == [("P1", "P4"), ("P2", "P3")]
    assert (event.tournament.channel, {"type": "changed"}) in worker.published


def test_the_sweeper_finishes_an_event_whose_every_message_is_lost(worker):
    event = Event(0, play="hosted", preset="hypergammon", length=1, start=False)
    joining.enter_many(event.owner, event.tournament, [Entrant(bot="easy")] * 3)
    running.start(event.owner, event.tournament)
    worker.lose_all()
    for _ in range(5):
        worker.sweep(skip=("analysis.", "brackets.match_finished"))
    assert event.status == "finished"
    assert sorted(rank for rank, *_ in event.table()) == [1, 2, 3]


def test_many_matches_open_a_batch_at_a_time(worker, monkeypatch):
    monkeypatch.setattr(opening, "MATCHES_AT_ONCE", 3)
    event = Event(16, play="hosted")
    assert sum(pairing.match is not None for pairing in event.open()) == 3
    worker.drain()
    assert sum(pairing.match is not None for pairing in event.open()) == 8


def test_a_relaxed_pairing_rule_is_told_to_the_director():
    event = Event(4, {"format": "swiss", "rounds": 4})
    event.play_out()
    assert any("Round 4: Some players meet again" in note.text for note in event.tournament.notes.all())


def test_an_event_ends_if_too_few_are_left_for_its_next_stage():
    event = Event(3, {"format": "round_robin", "advance": 2}, {"format": "single_elimination"})
    for name in ("P2", "P3"):
        leaving.withdraw(event.owner, event[name])
    event.advance()
    assert event.status == "finished"
    assert event.table()[0][1] == "P1"
    assert "Stage 2 could not be drawn" in event.tournament.notes.get().text


def test_an_entrant_without_an_account_plays_at_a_board_even_in_a_hosted_event():
    event = Event(3, play="hosted", start=False)
    joining.enter(event.owner, event.tournament, Entrant(name="Walk-in"))
    event.start()
    at_board, hosted = event.open()
    assert (at_board.play, at_board.table, at_board.match) == ("board", 1, None)
    assert (hosted.play, hosted.table, hosted.match.status) == ("hosted", None, "waiting")
    assert "Walk-in has no account" in event.tournament.notes.get().text


def test_a_result_in_the_middle_of_a_round_does_not_read_the_stage(monkeypatch):
    event = Event(8, {"format": "round_robin", "groups": 2, "by_rounds": True})
    with monkeypatch.context() as patched:
        patched.delattr(advancing, "sheet_of")
        event.win("P1", "P2")
    event.win("P4")
    assert sorted((pairing.group, pairing.round) for pairing in event.open()) == [(0, 2), (0, 2), (1, 1)]


def test_a_draw_that_pr_can_decide_waits_for_the_analysis(worker, time_machine):
    table = {"format": "round_robin", "advance": 2, "tie_breaks": ["mean_pr"]}
    event = Event(3, table, {"format": "single_elimination"}, play="hosted")
    beats = {("P1", "P2"), ("P2", "P3"), ("P3", "P1")}
    losses = {"P1": 0.9, "P2": 0.1, "P3": 0.5}
    played = event.open()
    for pairing in played:
        for entry in pairing.entries:
            playing.ready(pairing.match_id, entry.player)
        act(pairing.match, "forfeit", seat=int(names(pairing) in beats))
    worker.drain()
    assert (event.status, event.open()) == ("running", [])
    for pairing in played:
        first, second = (losses[name] for name in names(pairing))
        figures = {"loss0": first, "loss1": second, "decisions0": 50, "decisions1": 50}
        Analysis.objects.create(match_id=pairing.match_id, status="done", **figures)
    Match.objects.update(analysed=True)
    time_machine.move_to(timezone.now() + advancing.LOOK_AGAIN)
    worker.sweep()
    assert [names(pairing) for pairing in event.open()] == [("P2", "P3")]
    assert [line.mean_pr for line in standings(event.tournament)] == pytest.approx([1, 5, 9])


def test_an_event_opens_again_if_its_first_draw_becomes_impossible():
    event = Event(4, {"format": "round_robin", "groups": 2}, auto_publish=False)
    leaving.withdraw(event.owner, event["P4"])
    event.advance()
    assert (event.status, event.tournament.advance_due) == ("open", None)
    assert "open again. 2 groups need at least 4" in event.tournament.notes.first().text
    setup.update(event.owner, event.tournament, {"auto_publish": True}, [{"format": "round_robin"}])
    event.start()
    event.play_out()
    assert (event.status, len(event.table())) == ("finished", 3)


def test_a_player_who_did_not_qualify_can_leave_without_undoing_the_directors_swaps():
    event = Event(5, {"format": "round_robin", "advance": 4}, KNOCKOUT, auto_publish=False)
    drafting.publish(event.owner, event.tournament)
    event.play_out()
    drafting.swap(event.owner, event["P1"], event["P2"])
    before = event.sheet()
    leaving.withdraw(event.owner, event["P5"])
    event.advance()
    assert event.sheet() == before


def test_the_list_of_events_hears_of_each_new_changed_and_deleted_event(worker):
    def heard():
        channels = [channel for channel, _ in worker.published]
        worker.published.clear()
        return "tournaments" in channels

    tournament = setup.create(owner := make_organiser(), {"name": "Cup", "slug": "cup"})
    assert heard()
    setup.update(owner, tournament, {"name": "Plate"})
    assert heard()
    setup.delete(owner, tournament)
    assert heard()
