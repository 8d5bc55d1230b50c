"""A match that is handed over gains its winner next to nothing, and still costs its loser."""

from datetime import timedelta

import pytest
from django.utils import timezone

from engine.rules.actions import Action, Kind
from tests.brackets.events import Event
from tests.matches.factories import act, assert_replays, make_match, play_out, play_turns, reload, terms_of
from tests.players.factories import make_guest, make_player
from tournaments.brackets.services.entries import joining, leaving
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.scheduling import clocks
from tournaments.matches.services import directing, playing
from tournaments.ratings.models import Rating, Result
from tournaments.ratings.services import record, replay_all

pytestmark = pytest.mark.django_db
WEEK = timedelta(days=7)


@pytest.fixture(autouse=True)
def wait(time_machine, worker):
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)

    def wait(span):
        time_machine.shift(span)
        worker.sweep()

    return wait


def rating(player):
    return Rating.objects.get(player=player)


def to_turn_of(match, seat):
    match = reload(match)
    while match.to_act != seat:
        match = play_one(match)
    return match


def play_one(match):
    return act(match, "roll") if match.live_state().state.game.phase == "roll" else act(match)


def resign_all(match, seat):
    while reload(match).status != "finished":
        act(act(to_turn_of(match, seat), Action(Kind.RESIGN, value=3)), "accept")


def drop_all(match, seat):
    while (match := reload(match)).status != "finished":
        state = match.live_state().state
        if match.to_act != seat and state.game.phase == "roll":
            act(act(match, "double"), "drop")
        elif match.to_act == seat and state.game.crawford:
            act(act(match, Action(Kind.RESIGN, value=1)), "accept")
        else:
            play_one(match)


def give_up(how, match, seat, wait):
    if how == "time":
        to_turn_of(match, seat)
        wait(timedelta(hours=1))
    elif how == "forfeit":
        act(match, "forfeit", seat=seat)
    else:
        {"resign": resign_all, "drop": drop_all}[how](match, seat)


def hosted_event(length, **options):
    event = Event(2, play="hosted", length=length, **options)
    pairing = event.pairing("M1-1")
    for entry in pairing.entries:
        playing.ready(pairing.match_id, entry.player)
    return event, event.pairing("M1-1")


@pytest.mark.parametrize("how", ["forfeit", "resign", "drop", "time"])
def test_case_31_ten_spare_accounts_buy_under_20_points_by_challenges(how, wait, worker):
    ann = make_player()
    for _ in range(10):
        give_up(how, make_match(terms_of("tournament", 25), (ann, make_player())), 1, wait)
        worker.drain()
    assert (rating(ann).wins, rating(ann).experience) == (10, 10)
    assert 1500 < rating(ann).rating < 1520
    assert replay_all() == 0


@pytest.mark.parametrize("how", ["forfeit", "resign", "time", "withdraw"])
def test_case_31_ten_spare_accounts_buy_under_20_points_in_an_event(how, wait, worker):
    ann = make_player()
    event = Event(0, {"format": "round_robin"}, play="hosted", preset="tournament", length=25, start=False)
    ring = [ann, *(make_player() for _ in range(10))]
    joining.enter_many(event.owner, event.tournament, [Entrant(player=each) for each in ring])
    event.start()
    for pairing in event.open():
        players = [entry.player for entry in pairing.entries]
        if ann not in players:
            continue
        seat = 1 - players.index(ann)
        for player in players:
            playing.ready(pairing.match_id, player)
        if how == "withdraw":
            leaving.withdraw(players[seat].user, pairing.entries[seat])
        else:
            give_up(how, pairing.match, seat, wait)
        worker.drain()
    assert rating(ann).wins == 10
    assert rating(ann).rating < 1520


@pytest.mark.parametrize("how", ["forfeit", "withdraw", "patience", "deadline"])
def test_case_32_a_trailing_player_cannot_escape_in_an_event(how, wait, worker):
    event, pairing = hosted_event(7, round_time=WEEK if how == "deadline" else None)
    directing.award_points(pairing.match_id, 0, 6)
    match, trailer = to_turn_of(pairing.match, 1), pairing.entries[1]
    if how == "forfeit":
        act(match, "forfeit", seat=1)
    elif how == "withdraw":
        leaving.withdraw(trailer.player.user, trailer)
    wait(WEEK)
    assert rating(trailer.player).rating == pytest.approx(1500 - 26.087, abs=0.001)
    assert (event.pairing("M1-1").score, event.pairing("M1-1").walkover) == ((7, 0), False)


def test_a_leader_who_sits_out_the_deadline_gains_no_rating(wait):
    event, pairing = hosted_event(7, round_time=WEEK)
    directing.award_points(pairing.match_id, 0, 1)
    to_turn_of(pairing.match, 0)
    wait(WEEK)
    assert (event.pairing("M1-1").winner, event.ratings()) == (pairing.entries[0], {})


def test_case_32_a_casual_match_cannot_be_left_unfinished(wait):
    match = to_turn_of(play_turns(make_match(), 1), 1)
    friendly = make_match(players=(make_player(), make_guest().player))
    wait(timedelta(days=30, seconds=-1))
    assert reload(match).status == "playing"
    wait(timedelta(seconds=1))
    assert (rating(match.player1).losses, reload(friendly).winner) == (1, None)
    assert_replays(match)


def test_a_match_that_is_played_out_counts_in_full(worker):
    play_out(make_match(terms_of("quick")))
    worker.drain()
    assert Result.objects.get().credit == 1


def test_a_result_that_has_no_credit_of_its_own_keeps_its_figures():
    ann, ben = make_player(), make_player()
    record("match:1", ann, ben, 25, timezone.now())
    record("match:1", ann, ben, 25, timezone.now(), credit=0.01)
    assert (replay_all(), rating(ann).rating) == (0, 1547.5)


def test_case_39_penalty_points_that_finish_a_match_give_a_win_with_its_score(worker):
    event, pairing = hosted_event(5)
    directing.award_points(pairing.match_id, 1, 2)
    clocks.penalise(event.owner, pairing, pairing.entries[1].pk, 5)
    worker.drain()
    pairing = event.pairing("M1-1")
    assert (pairing.result.kind, pairing.score, pairing.walkover) == ("played", (5, 2), False)
    assert len(event.ratings()) == 2
