"""A closed account leaves its events, and its name leaves their records. Nothing else does."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from players.models import Player
from players.services.closing import close_account
from tests.brackets.events import Event, refused
from tournaments.brackets.audit import mentions
from tournaments.brackets.models import Result
from tournaments.brackets.services.entries import amending, joining, leaving
from tournaments.brackets.services.results import recording
from tournaments.core.refusals import Conflict


def log_of(event):
    return [record.text for record in event.tournament.audit.order_by("pk")]


def started_with(*names):
    event = Event(0, accounts=True, start=False)
    joining.enter_many(event.owner, event.tournament, [event.entrant(name) for name in names])
    event.start()
    return event


def test_the_player_is_withdrawn_and_the_event_goes_on(db):
    event = Event(12, play="hosted")
    event.play_round()
    close_account(event.user("P1"))
    event.play_out()
    assert event.status == "finished"
    log = " ".join(log_of(event))
    assert "Entered a former player, P2," in log and "P12" in log and "P1 " not in log


def test_names_that_hold_the_closed_one_stay_whole(db):
    event = started_with("Ann", "Mary Ann", "Bob", "Ann Lee")
    recording.walkover(
        event.owner, event.pairing_of("Ann"), event["Ann"].pk, "Ann waited an hour for Ann Lee."
    )
    close_account(event.user("Ann"))
    assert "Entered a former player, Mary Ann, Bob, Ann Lee." in log_of(event)
    record = event.tournament.audit.get(action="result")
    assert record.text.endswith(": a former player beat Ann Lee by walkover.")
    assert record.reason == Result.objects.get().reason == "a former player waited an hour for Ann Lee."


@pytest.mark.parametrize("taken", ["Victor Hugo", "beat"])
def test_a_new_name_erases_nothing_but_the_players_own_old_one(db, taken):
    event = started_with("Mal Smith", "Victor Hugo")
    event.win("Victor Hugo")
    user = event.user("Mal Smith")
    Player.objects.filter(user=user).update(name=taken)
    close_account(user)
    assert "Final: Victor Hugo beat a former player." in log_of(event)


def test_a_player_who_was_substituted_leaves_the_log_too(db):
    event = Event(4, accounts=True)
    user = event.user("P1")
    amending.substitute(event.owner, event["P1"], event.entrant("Zoë"))
    close_account(user)
    assert log_of(event)[-1] == "Zoë took the place of a former player."


def test_a_closed_account_cannot_be_brought_back(db):
    event = Event(4, {"format": "swiss"}, accounts=True)
    entry = event["P1"]
    close_account(entry.player.user)
    with refused(Conflict, "closed their account"):
        leaving.rejoin(event.owner, entry)


WORDS = st.text("ab 1:-é😀", max_size=5)


@given(st.lists(st.tuples(st.sampled_from([1, 11, 21]), WORDS, WORDS), max_size=6))
def test_players_leave_a_sentence_one_by_one_in_any_position(parts):
    sentence = mentions.read("".join(mentions.mark(who, name) + after for who, name, after in parts))
    gone = set()
    for leaver in (11, 1, 21):
        assert (mentions.tag(leaver) in sentence.mentions) == any(who == leaver for who, _, _ in parts)
        sentence = sentence.without(leaver)
        gone.add(leaver)
        expected = (("a former player" if who in gone else name) + after for who, name, after in parts)
        assert sentence.text == "".join(expected)
