"""Encounters, their line-ups and their boards."""

import pytest

from tests.brackets.events import KNOCKOUT, names, refused
from tests.festivals.weekend import play, teams, won_by
from tests.players.factories import api_as
from tests.public.pages import read, visitor, words
from tournaments.brackets.models import Result
from tournaments.brackets.selectors.standings import standings
from tournaments.brackets.services.entries import leaving, proxies, squads
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import running
from tournaments.brackets.services.results import recording
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.brackets.services.teams import boards, line_ups
from tournaments.core.refusals import Conflict, Forbidden, Invalid
from tournaments.matches.services import directing, playing
from tournaments.notifications.models import Notice
from tournaments.ratings.models import Rating

pytestmark = pytest.mark.django_db
ALL_PLAY_ALL = {"format": "round_robin"}


def records():
    rated = Rating.objects.filter(experience__gt=0).select_related("player")
    return {each.player.name: (each.wins, each.losses) for each in rated}


def seats(pairing):
    return [tuple(map(str, board.players)) for board in pairing.boards.all()]


def table(event):
    rows = (
        api_as(event.owner).get(f"/api/v1/tournaments/{event.tournament.slug}/standings/").json()["results"]
    )
    return [
        tuple(row[key] for key in ("rank", "name", "wins", "draws", "losses", "boards_won")) for row in rows
    ]


def correct(event, pairing, number, winner):
    asked = (event.owner, pairing, number, won_by(event, winner) if winner else Outcome(Result.Kind.ANNULLED))
    preview = boards.preview(*asked)
    boards.correct(*asked, "Wrong slip.", preview.token)
    event.advance()
    return preview


def test_three_a_side_all_play_all_is_ranked_by_boards():
    event = teams("ABC", ALL_PLAY_ALL, size=3, boards=9, rated=False)
    met = seats(play(event, "AB", "AAAAABBBB"))
    assert len({frozenset(two) for two in met}) == 9
    play(event, "BC", "B" * 9)
    play(event, "CA", "CCCCCAAAA")
    assert table(event) == [(1, "B", 1, 0, 1, 13), (2, "A", 1, 0, 1, 9), (3, "C", 1, 0, 1, 5)]
    assert standings(event.tournament)[0].why == "B is above A on boards won: 13 to 9."


def test_five_of_a_squad_of_seven_with_three_lives():
    event = teams("ABC", {"format": "lives_swiss", "lives": 3}, size=7, boards=5, rated=False)
    assert {name[1] for two in seats(event.open()[0]) for name in two} == set("12345")
    event.play_out()
    assert event.status == "finished"
    assert [(row[1], row[4]) for row in table(event)] == [("A", 0), ("B", 3), ("C", 3)]


def test_two_boards_one_each_is_a_draw_and_half_a_win():
    event = teams("ABC", ALL_PLAY_ALL, boards=2)
    drawn = play(event, "AB", "AB")
    assert (drawn.status, drawn.winner, drawn.score) == ("finished", None, (1, 1))
    assert records() == {"A1": (1, 0), "B1": (0, 1), "A2": (0, 1), "B2": (1, 0)}
    play(event, "AC", "CC")
    play(event, "BC", "BB")
    assert table(event) == [(1, "B", 1, 1, 0, 3), (2, "C", 1, 0, 1, 2), (3, "A", 0, 1, 1, 1)]
    assert "Team W D L Boards" in read(event, "standings/")
    assert "A drew with B 1–1" in event.tournament.audit.filter(what="result").last().text


def test_the_mutual_result_comes_before_boards():
    event = teams("ABCD", ALL_PLAY_ALL, rated=False)
    for between, winners in {
        "AB": "AAB",
        "AC": "AAC",
        "AD": "DDA",
        "BC": "BBB",
        "BD": "BBB",
        "CD": "CCD",
    }.items():
        play(event, between, winners)
    assert [(row[1], row[5]) for row in table(event)[:2]] == [("A", 5), ("B", 7)]


def test_a_level_knock_out_has_a_decider_which_a_correction_can_make_needless():
    event = teams("ABCD", KNOCKOUT, boards=2)
    semi = play(event, "AD", "AD")
    assert (semi.is_open, seats(semi)[2]) == (True, ("A1", "D1"))
    assert play(event, "AD", "D").score == (1, 2)
    play(event, "BC", "BB")
    play(event, "DB", "D")
    with refused(Conflict, "would void matches that have begun"):
        boards.correct(event.owner, semi, 2, won_by(event, "A"), "Wrong slip.")
    correct(event, semi, 2, "A")
    assert (event.pairing("M1-1").score, names(event.pairing("M2-1"))) == ((2, 0), ("A", "B"))
    assert (records()["D1"], records()["A1"], records()["B1"]) == ((0, 1), (1, 0), (1, 0))
    correct(event, semi, 2, "D")
    assert (event.pairing("M1-1").is_open, names(event.pairing("M2-1"))) == (True, (None, "B"))
    assert [board.table for board in semi.boards.undecided()] == [1]


def test_a_line_up_is_hidden_until_both_are_in(worker):
    event = teams("AB", KNOCKOUT, size=3, boards=2, line_ups=True)
    pairing, (a1, a2, a3), (b1, b2, _b3) = event.open()[0], event["A"].player.people, event["B"].player.people
    with refused(Forbidden, "Only the team's captain"):
        line_ups.name(a2.user, pairing, event["A"].pk, [a3, a2])
    with refused(Invalid, "B1 is not in the squad of A"):
        line_ups.name(a1.user, pairing, event["A"].pk, [a3, b1])
    line_ups.name(a1.user, pairing, event["A"].pk, [a3, a2])
    event.advance()

    def seen_by(player):
        api, path = api_as(player.user), f"/pairings/{pairing.pk}/"
        answers = [api.get(f"/api/v1{path}{part}").text for part in ("", "line-ups/")]
        return "".join(answers) + words(visitor(player.user).get(f"{path}boards/"))

    assert ("A3" in seen_by(a2), "A3" in seen_by(b1), a3.username + '"' in seen_by(b1)) == (
        True,
        False,
        False,
    )
    line_ups.name(b1.user, pairing, event["B"].pk, [b2, b1])
    worker.drain()
    worker.sweep()
    assert "A3 v B2" in seen_by(b1)
    assert [board.table for board in pairing.boards.all()] == [1, 2]
    told = {
        person: set(Notice.objects.filter(user=person.user).values_list("kind", flat=True))
        for person in (a1, a3)
    }
    assert ("line_up.wanted" in told[a1], "board.table" in told[a1], "board.table" in told[a3]) == (
        True,
        False,
        True,
    )
    with refused(Conflict, "Both line-ups are in"):
        line_ups.name(a1.user, pairing, event["A"].pk, [a1, a2])
    with refused(Conflict, "A3 is in a line-up"):
        squads.set_members(event.owner, event["A"], [Entrant(player=a1), Entrant(player=a2)])
    with refused(Forbidden, "The loser of the board"):
        boards.record(a3.user, pairing, 1, won_by(event, "A"))
    boards.record(b2.user, pairing, 1, won_by(event, "A"))
    assert records() == {"A3": (1, 0), "B2": (0, 1)}


def test_hosted_boards_are_rated_matches_that_decide_the_encounter(worker):
    event = teams("AB", KNOCKOUT, boards=2, play="hosted")
    pairing = event.open()[0]
    for number, loser in ((1, 0), (2, 1), (3, 0)):
        board = pairing.boards.get(number=number)
        for player in board.players:
            playing.ready(board.match_id, player)
        directing.concede(board.match_id, loser)
        if number == 2:
            worker.lose_all()
        worker.drain()
        worker.sweep()
    assert (event.status, event.pairing("M1-1").score, records()["B1"]) == ("finished", (1, 2), (2, 0))


def test_a_team_that_leaves_keeps_what_it_played_and_loses_the_rest():
    event = teams("ABC", ALL_PLAY_ALL)
    pairing = play(event, "AB", "B")
    with refused(Conflict, "decided by its boards"):
        recording.enter(event.owner, pairing, event["A"].pk)
    leaving.withdraw(event.owner, event["B"])
    event.advance()
    assert records() == {"B1": (1, 0), "A1": (0, 1)}
    assert {row[1]: row[2:] for row in table(event)} == {
        "A": (1, 0, 0, 2),
        "C": (1, 0, 0, 0),
        "B": (0, 0, 2, 1),
    }
    play(event, "AC", "A")
    running.close(event.owner, event.tournament)
    assert records()["A1"] == (1, 1)


def test_a_member_who_disowns_the_entry_takes_their_boards_out_of_the_ratings():
    event = teams("AB", KNOCKOUT)
    play(event, "AB", "AAA")
    proxies.disown(event["B"].player.people[1].user, event["B"])
    assert sorted(records()) == ["A1", "A3", "B1", "B3"]
