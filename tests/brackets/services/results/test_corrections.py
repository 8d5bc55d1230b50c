import random

import pytest

from tests.brackets.events import KNOCKOUT, Event, names, refused
from tests.matches.factories import reload
from tournaments.brackets.models import Pairing, Result
from tournaments.brackets.services.draws import drafting
from tournaments.brackets.services.entries import leaving
from tournaments.brackets.services.lifecycle import running
from tournaments.brackets.services.results import corrections, recording
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.brackets.services.scheduling import venue
from tournaments.core.refusals import Conflict, Invalid
from tournaments.matches.services import playing

pytestmark = pytest.mark.django_db

GROUPS = {"format": "round_robin", "groups": 2, "advance": 2}


def won_by(event, name, score=None):
    return Outcome(Result.Kind.PLAYED, event[name].pk, score)


def test_the_wrong_winner_swaps_both_onward_seats():
    event = Event(4, {"format": "double_elimination"})
    wrong = event.win("P2", "P4")
    preview = event.correct(wrong, "P1")
    assert [change.text for change in preview.changes] == [
        "P4 v P2 becomes P1 v P2.",
        "P1 v P3 becomes P4 v P3.",
    ]
    assert not preview.needs_confirmation
    assert [names(pairing) for pairing in event.open()] == [("P1", "P2"), ("P4", "P3")]


def test_matches_begun_since_are_listed_and_voided_only_on_confirmation():
    event = Event(4, {"format": "double_elimination"}, accounts=True)
    wrong = event.win("P2", "P4")
    upper = event.win("P4")
    venue.begin(event.owner, event.pairing("L1-1"))
    with refused(Conflict, "would void matches"):
        preview = corrections.preview(event.owner, wrong, won_by(event, "P1"))
        corrections.correct(event.owner, wrong, won_by(event, "P1"), "Wrong slip.")
    assert [change.text for change in preview.changes if change.begun] == [
        "P4 v P2 becomes P1 v P2. Its result is voided.",
        "P1 v P3 becomes P4 v P3. The match under way is voided.",
    ]
    corrections.correct(event.owner, wrong, won_by(event, "P1"), "Wrong slip.", preview.token)
    assert [pairing.status for pairing in event.open()] == ["ready", "ready"]
    assert [(each.kind, each.author, each.reason) for each in upper.results.all()] == [
        ("played", event.owner, ""),
        ("annulled", event.owner, "Wrong slip."),
    ]
    clean = Event(4, {"format": "double_elimination"}, accounts=True)
    clean.win("P2", "P1")
    assert event.ratings() == clean.ratings() != {}
    record = event.tournament.audit.get(action="correct")
    assert record.text == "Upper semi-final: was P4 beat P1; now P1 beat P4."


@pytest.mark.parametrize("meanwhile", ["a result", "play begins", "another correction"])
def test_a_confirmation_is_refused_once_its_preview_is_stale(meanwhile):
    event = Event(4)
    wrong = event.win("P2", "P4")
    preview = corrections.preview(event.owner, wrong, won_by(event, "P1"))
    if meanwhile == "a result":
        event.win("P4")
    elif meanwhile == "play begins":
        venue.begin(event.owner, event.pairing("M2-1"))
    else:
        corrections.correct(event.owner, wrong, won_by(event, "P4", (1, 3)), "The score was left out.")
    with refused(Conflict, "moved on"):
        corrections.correct(event.owner, wrong, won_by(event, "P1"), "Wrong slip.", preview.token)


def test_a_preview_names_only_those_who_move_in_a_half_empty_pairing():
    event = Event(8)
    wrong = event.win("P4", "P8")
    event.win("P8")
    assert [change.text for change in event.correct(wrong, "P1").changes] == [
        "P8 v P4 becomes P1 v P4. Its result is voided.",
        "P8 is taken out.",
    ]
    (change,) = event.correct(event.win("P2"), "P7").changes
    assert change.text == "P7 is seated in place of P2."


def test_a_result_elsewhere_does_not_make_a_preview_stale():
    event = Event(8)
    wrong = event.win("P8")
    preview = corrections.preview(event.owner, wrong, won_by(event, "P1"))
    event.win("P2")
    corrections.correct(event.owner, wrong, won_by(event, "P1"), "Wrong slip.", preview.token)
    assert names(event.pairing("M2-1")) == ("P1", None)


def test_a_preview_tells_nobody_and_starts_nothing(worker):
    event = Event(4, play="hosted")
    wrong = event.win("P2", "P4")
    worker.drain()
    worker.published.clear()
    corrections.preview(event.owner, wrong, won_by(event, "P1"))
    assert (worker.queued, worker.published) == ([], [])
    assert event.pairing("M2-1").match.status == "waiting"


@pytest.mark.parametrize("begun", [False, True])
def test_a_hosted_match_of_the_wrong_players_is_replaced(begun):
    event = Event(4, play="hosted")
    wrong = event.win("P2", "P4")
    old = event.pairing("M2-1").match
    for name in ("P4", "P2")[: 1 + begun]:
        playing.ready(old.pk, event[name].player)
    assert event.correct(wrong, "P1").needs_confirmation == begun
    assert reload(old).ending == "void"
    assert [player.name for player in event.pairing("M2-1").match.players] == ["P1", "P2"]


def test_a_corrected_score_disturbs_nothing():
    event = Event(4, length=7)
    first = event.win("P1", score=(7, 2))
    event.play_out()
    done = corrections.correct(event.owner, first, won_by(event, "P1", (7, 5)), "Misread.")
    assert (done.changes, event.pairing("M1-1").score, event.status) == ([], (7, 5), "finished")


def test_a_correction_reopens_a_finished_event():
    event = Event(4)
    event.play_out()
    event.correct(event.pairing("M1-1"), "P4")
    assert (event.status, event.tournament.finished_at) == ("running", None)
    event.win("P4")
    assert (event.status, event.table()[0]) == ("finished", (1, "P4", 2, 0))


def test_an_event_that_was_closed_early_stays_closed():
    event = Event(4)
    wrong = event.win("P2", "P4")
    running.close(event.owner, event.tournament)
    event.correct(wrong, "P1")
    final = event.pairing("M2-1")
    assert (event.status, final.status, names(final)) == ("finished", "void", ("P1", "P2"))


def test_an_annulled_match_is_played_again_and_unrated_until_then():
    event = Event(2, play="hosted")
    final = event.win("P1")
    event.correct(final, None)
    again = event.pairing("M1-1")
    assert (again.status, again.match.status, event.ratings()) == ("ready", "waiting", {})
    assert again.match != final.match


def test_played_swiss_rounds_stand():
    event = Event(8, {"format": "swiss", "rounds": 3})
    event.play_round()
    second_round = [names(pairing) for pairing in event.open()]
    event.win(second_round[0][0])
    assert event.correct(event.pairing("R1-1"), "P5").changes == []
    assert [names(pairing) for pairing in event.pairings().filter(round=2)] == second_round


@pytest.mark.parametrize("keep_round", [False, True])
def test_a_swiss_round_that_has_not_begun_is_paired_again_unless_it_is_kept(keep_round):
    event = Event(8, {"format": "swiss", "rounds": 3})
    event.play_round()
    event.correct(event.pairing("R1-1"), "P5", keep_round=keep_round)
    winners = {"P5", "P2", "P3", "P4"}
    assert all(len(winners & set(names(pairing))) != 1 for pairing in event.open()) != keep_round


def test_an_unpublished_round_is_paired_again_and_stays_unpublished():
    event = Event(4, {"format": "swiss", "rounds": 2}, auto_publish=False)
    drafting.publish(event.owner, event.tournament)
    event.play_round()
    event.correct(event.pairing("R1-1"), "P3")
    assert [set(names(pairing)) for pairing in event.pairings().drafts()] == [{"P3", "P2"}, {"P1", "P4"}]


def test_a_group_result_changes_who_plays_in_the_knockout():
    event = Event(6, GROUPS, KNOCKOUT)
    event.play_round()
    before = {names(pairing) for pairing in event.open()}
    for_second = next(each for each in event.pairings() if set(names(each)) == {"P4", "P5"})
    event.correct(for_second, "P5")
    assert {names(pairing) for pairing in event.open()} == {
        tuple("P5" if name == "P4" else name for name in pair) for pair in before
    }


def test_reopening_a_group_takes_the_knockout_back_but_keeps_its_record():
    event = Event(6, GROUPS, KNOCKOUT)
    event.play_out()
    group_match = event.pairings().first()
    assert sum(change.begun for change in event.correct(group_match, None).changes) == 3
    assert (event.status, event.open()) == ("running", [group_match])
    assert Result.objects.filter(pairing__release=Pairing.Release.RETIRED, kind="played").count() == 3
    event.play_out()
    assert (event.status, event.table()[0]) == ("finished", (1, "P1", 4, 0))


def test_the_rightful_winner_who_has_since_left_gives_a_bye():
    event = Event(4)
    wrong = event.win("P2", "P4")
    leaving.withdraw(event.owner, event["P1"])
    event.correct(wrong, "P1")
    assert (event.status, event.table()[0][1]) == ("finished", "P2")


def test_a_correction_needs_a_result_a_change_and_a_reason():
    event = Event(4)
    decided = event.win("P1")
    with refused(Conflict, "no result to correct"):
        corrections.correct(event.owner, event.pairing("M1-2"), won_by(event, "P2"), "Why not.")
    with refused(Conflict, "result already"):
        corrections.correct(event.owner, decided, won_by(event, "P1"), "Why not.")
    with refused(Invalid, "Say why"):
        corrections.correct(event.owner, decided, won_by(event, "P4"), " ")


STAGES = {
    "knock-out": [{"format": "single_elimination", "third_place": True}],
    "double": [{"format": "double_elimination"}],
    "consolation": [{"format": "consolation"}],
    "progressive": [{"format": "consolation", "progressive": True}],
    "round robin": [{"format": "round_robin", "by_rounds": True}],
    "groups": [GROUPS, KNOCKOUT],
    "swiss": [{"format": "swiss", "rounds": 3}],
    "lives": [{"format": "lives_swiss", "lives": 2}],
}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", STAGES)
def test_correcting_and_replaying_gives_the_event_and_ratings_of_entering_it_right(kind, seed):
    rng = random.Random(f"{kind}{seed}")
    players, is_swiss = rng.randint(5, 6), kind in ("swiss", "lives")

    def true_winner(pairing):
        return random.Random(f"{seed}{pairing.key}{sorted(names(pairing))}").choice(sorted(names(pairing)))

    def enter(event, pairing, winner):
        recording.enter(event.owner, pairing, event[winner].pk)
        event.advance()

    def play(event, matches, among=lambda pairing: True):
        while matches and (choices := list(filter(among, event.open()))):
            pairing, matches = rng.choice(choices), matches - 1
            enter(event, pairing, true_winner(pairing))

    slipped = Event(players, *STAGES[kind], accounts=True)
    play(slipped, rng.randrange(players - 1))
    wrong = rng.choice(slipped.open())
    enter(slipped, wrong, *set(names(wrong)) - {true_winner(wrong)})
    # A Swiss round that has been played stands, so there the slip is found before the next one begins.
    play(slipped, rng.randint(2, 3 * players), lambda pairing: not is_swiss or pairing.round == wrong.round)
    slipped.correct(wrong, true_winner(wrong))
    play(slipped, 1000)

    clean = Event(players, *STAGES[kind], accounts=True)
    for played in slipped.pairings().exclude(result=None).order_by("result__played_at"):
        pairing = clean.pairing(played.key, played.stage.number)
        enter(clean, pairing, true_winner(pairing))
    assert slipped.status == clean.status == "finished"
    assert slipped.sheet() == clean.sheet()
    assert slipped.table() == clean.table()
    assert slipped.ratings() == clean.ratings() != {}
