import pytest

from tests.brackets.events import Event, names, refused
from tests.matches.factories import act, play_out, reload
from tests.players.factories import make_organiser, make_user
from tournaments.brackets.models import Report
from tournaments.brackets.selectors.desk import desk
from tournaments.brackets.services.entries import leaving
from tournaments.brackets.services.lifecycle import staff
from tournaments.brackets.services.results import recording, reports
from tournaments.brackets.services.scheduling import venue
from tournaments.core.refusals import Conflict, Forbidden, Invalid
from tournaments.matches.services import directing, playing

pytestmark = pytest.mark.django_db


def begin(pairing):
    for entry in pairing.entries:
        playing.ready(pairing.match_id, entry.player)
    return reload(pairing.match)


def test_if_both_of_a_semi_final_are_absent_the_other_winner_is_champion():
    event = Event(4, accounts=True)
    event.win("P2")
    before = event.ratings()
    recording.no_show(event.owner, event.pairing("M1-1"))
    event.advance()
    assert (event.status, event.table()[0][1], event.ratings()) == ("finished", "P2", before)


def test_a_walkover_moves_the_standings_but_not_ratings_or_experience():
    event = Event(2, {"format": "round_robin"}, accounts=True)
    recording.walkover(event.owner, event.open()[0], event["P2"].pk, "Never came.")
    event.advance()
    assert (event.table(), event.ratings()) == ([(1, "P2", 1, 0), (2, "P1", 0, 1)], {})


def test_a_result_is_rated_at_its_own_rounds_length():
    event = Event(2, {"format": "single_elimination", "by_round": [{"from_final": 0, "length": 7}]})
    event.win("P1")
    assert event.ratings() == {
        "P1": (pytest.approx(1526.087, abs=1e-3), 7),
        "P2": (pytest.approx(1473.913, abs=1e-3), 7),
    }


@pytest.mark.parametrize("settings", [{"rated": False}, {"preset": "plakoto"}])
def test_variants_and_unrated_events_move_no_ratings(settings):
    event = Event(2, **settings)
    event.win("P1")
    assert event.ratings() == {}


def test_a_result_must_fit_its_pairing():
    event = Event(4, length=5)
    pairing, first = event.pairing("M1-1"), event["P1"].pk
    for winner, score, words in [
        (event["P2"].pk, None, "one of this pairing's entries"),
        (first, (2, 5), "higher score"),
        (first, (3, 3), "higher score"),
        (first, (7, 5), "loser cannot have 5"),
    ]:
        with refused(Invalid, words):
            recording.enter(event.owner, pairing, winner, score)
    with refused(Conflict, "waiting for earlier"):
        recording.enter(event.owner, event.pairing("M2-1"), first)
    assert recording.enter(event.owner, pairing, first, (8, 4)).score == (5, 4)
    with refused(Conflict, "Correct it instead"):
        recording.enter(event.owner, pairing, first)


def test_a_result_for_players_who_have_since_been_reseated_is_refused():
    event = Event(4)
    wrong = event.win("P2", "P4")
    as_seen = event.pairing("M2-1")
    event.correct(wrong, "P1")
    with refused(Conflict, "It is now Final: P1 v P2"):
        recording.enter(event.owner, as_seen, event["P2"].pk)


def test_an_assistant_enters_results_and_nothing_else():
    event, helper, rival = Event(4), make_user(), make_organiser()
    staff.add_assistant(event.owner, event.tournament, helper)
    with refused(Forbidden, "organiser or an assistant"):
        recording.enter(rival, event.pairing("M1-1"), event["P1"].pk)
    assert recording.enter(helper, event.pairing("M1-1"), event["P1"].pk).result.author == helper
    with refused(Forbidden, "organiser"):
        leaving.withdraw(helper, event["P2"])
    staff.remove_assistant(make_user(is_superuser=True), event.tournament, helper)
    with refused(Forbidden, "organiser or an assistant"):
        recording.enter(helper, event.pairing("M1-2"), event["P2"].pk)


def test_a_hosted_match_becomes_its_pairings_result_and_is_rated_once(worker):
    event = Event(2, play="hosted", length=1)
    assert event.pairing("M1-1").state == "ready"
    match = begin(event.pairing("M1-1"))
    assert event.pairing("M1-1").state == "playing"
    match = play_out(match)
    worker.drain()
    final = event.pairing("M1-1")
    assert (final.winner_id, final.score, final.result.author) == (
        final.entry_ids[match.winner],
        match.score,
        None,
    )
    assert (event.status, [experience for _, experience in event.ratings().values()]) == ("finished", [1, 1])


def test_a_forfeit_loses_the_whole_match(worker):
    event = Event(2, play="hosted", length=5)
    act(begin(event.pairing("M1-1")), "forfeit", seat=0)
    worker.drain()
    assert (event.pairing("M1-1").score, event.table()[0][1]) == ((0, 5), "P2")


def test_a_typed_result_ends_a_hosted_match_unless_that_has_ended_first():
    event = Event(4, play="hosted")
    first, second = event.open()
    recording.enter(event.owner, first, event["P4"].pk)
    assert (reload(first.match).ending, reload(first.match).winner) == ("ruling", 1)
    act(begin(second), "forfeit", seat=0)
    with refused(Conflict, "just ended by itself"):
        recording.enter(event.owner, second, event["P2"].pk)


def test_a_match_that_is_voided_from_outside_is_played_again(worker):
    event = Event(2, play="hosted")
    voided = directing.void(event.pairing("M1-1").match_id)
    worker.drain()
    assert event.pairing("M1-1").match not in (None, voided)


def test_a_report_counts_once_the_opponent_confirms_it():
    event = Event(4, accounts=True)
    report = reports.report(event.user("P1"), event.pairing("M1-1"), event["P1"].pk, (3, 1))
    assert event.pairing("M1-1").winner is None
    for name in ("P1", "P2"):
        with refused(Forbidden, "opponent or the director"):
            reports.confirm(event.user(name), report)
    assert reports.confirm(event.user("P4"), report).status == "confirmed"
    assert (event.pairing("M1-1").winner.name, event.pairing("M1-1").score) == ("P1", (3, 1))


def test_two_reports_that_agree_are_a_result():
    event = Event(2, accounts=True)
    reports.report(event.user("P1"), event.open()[0], event["P2"].pk)
    reports.report(event.user("P2"), event.open()[0], event["P2"].pk, (2, 3))
    assert event.pairing("M1-1").score == (2, 3)


def test_of_two_different_reports_neither_counts_until_one_is_confirmed_and_never_both():
    event = Event(2, accounts=True)
    mine, theirs = (reports.report(event.user(n), event.open()[0], event[n].pk) for n in ("P1", "P2"))
    event.advance()
    assert (event.status, event.ratings(), desk(event.tournament).reports) == ("running", {}, [mine, theirs])
    assert "The players disagree" in desk(event.tournament).notes[0].text
    reports.confirm(event.owner, theirs)
    with refused(Conflict, "superseded"):
        reports.confirm(event.owner, mine)
    assert [report.status for report in Report.objects.all()] == ["superseded", "confirmed"]


def test_a_player_can_change_their_report_but_not_without_end(monkeypatch):
    monkeypatch.setattr(reports, "MOST_REPORTS", 2)
    event = Event(2, accounts=True)
    _, second = (reports.report(event.user("P1"), event.open()[0], event[name].pk) for name in ("P1", "P2"))
    assert desk(event.tournament).reports == [second]
    with refused(Conflict, "too often"):
        reports.report(event.user("P1"), event.open()[0], event["P1"].pk)


def test_a_disputed_report_reaches_the_director():
    event = Event(2, accounts=True)
    reports.reject(event.user("P2"), reports.report(event.user("P1"), event.open()[0], event["P1"].pk))
    assert "the opponent disputes it" in event.tournament.notes.get().text
    assert desk(event.tournament).reports == []


def test_only_its_players_report_and_only_from_a_board():
    event = Event(4, play="hosted")
    with refused(Forbidden, "two players"):
        reports.report(event.user("P2"), event.pairing("M1-1"), event["P1"].pk)
    with refused(Conflict, "played on the site"):
        reports.report(event.user("P1"), event.pairing("M1-1"), event["P1"].pk)
    event = Event(2, accounts=True, player_reports=False)
    with refused(Forbidden, "give your result to the director"):
        reports.report(event.user("P1"), event.open()[0], event["P1"].pk)


def test_any_one_pairing_can_be_played_the_other_way():
    event = Event(4, accounts=True)
    venue.switch_play(event.owner, event.pairing("M1-1"), "hosted")
    venue.switch_play(event.owner, event.pairing("M2-1"), "hosted")
    event.advance()
    online = event.pairing("M1-1")
    assert (online.match.status, online.table) == ("waiting", None)
    venue.switch_play(event.owner, online, "board", "The Wi-Fi is down.")
    event.advance()
    assert (reload(online.match).ending, event.pairing("M1-1").table) == ("void", 1)
    event.play_round()
    assert event.pairing("M2-1").match is not None
    no_accounts = Event(2)
    with refused(Conflict, "P1 has no account"):
        venue.switch_play(no_accounts.owner, no_accounts.open()[0], "hosted")


def test_tables_are_handed_on_as_they_come_free():
    event = Event(8, tables=2)
    assert [pairing.table for pairing in event.open()] == [1, 2, None, None]
    event.win("P4")
    assert [pairing.table for pairing in event.open()] == [1, 2, None]
    venue.set_table(event.owner, event.open()[0], 2)
    assert [pairing.table for pairing in event.open()] == [2, 1, None]
    with refused(Invalid, "from 1 to 2"):
        venue.set_table(event.owner, event.open()[0], 3)


def test_nobody_is_called_to_two_tables_at_once():
    event = Event(6, {"format": "round_robin"})
    while event.open():
        seated = [pairing for pairing in event.open() if pairing.table]
        players = [name for pairing in seated for name in names(pairing)]
        assert len(players) == len(set(players)) and len({each.table for each in seated}) == len(seated)
        recording.enter(event.owner, seated[-1], seated[-1].entry0_id)
        event.advance()


def test_the_desk_shows_what_holds_others_up():
    event = Event(8)
    event.win("P1")
    assert [names(pairing) for pairing in desk(event.tournament).holding_up] == [("P4", "P5")]
