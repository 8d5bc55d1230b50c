"""Flags on play that is too good, and on results that look arranged."""

from random import Random

import pytest
from django.utils import timezone

from tests.brackets.events import Event
from tests.matches.factories import make_match, terms_of
from tests.players.factories import api_as
from tournaments.analysis.care import Care
from tournaments.analysis.models import Analysis
from tournaments.fair_play import strength, trading
from tournaments.fair_play.strength import Sign
from tournaments.fair_play.trading import Meeting, Pattern
from tournaments.matches.models import Match


def care(pr, rng, difficulty=0.023, decisions=95):
    """Errors of 0.05 on average, as often as gives this PR."""
    losses = (rng.expovariate(20) * (rng.random() < pr / 25) for _ in range(decisions))
    return Care.total(Care.of_decision(loss, difficulty) for loss in losses)


def share_flagged(record, recent, sign=None, **options):
    rng = Random(1)
    careers = (
        [care(record, rng) for _ in range(6)] + [care(recent, rng, **options) for _ in range(5)]
        for _ in range(40)
    )
    signs = [strength.review(career)[1].signs for career in careers]
    return sum(sign in each if sign else bool(each) for each in signs) / len(signs)


@pytest.mark.parametrize(("record", "recent"), [(12, 12), (3, 3), (24, 9), (8, 5)])
def test_steady_strong_and_improving_players_are_not_flagged(record, recent):
    assert share_flagged(record, recent) == 0


def test_each_sign_has_its_own_cause():
    assert share_flagged(14, 2.8, Sign.BEYOND_RECORD) > 0.9
    assert share_flagged(14, 2.8, Sign.BEYOND_PEOPLE) == 0
    assert share_flagged(0.4, 0.4, Sign.BEYOND_PEOPLE) > 0.9


def test_easy_decisions_and_few_decisions_prove_nothing():
    assert share_flagged(12, 1, difficulty=0.002) == 0
    assert share_flagged(12, 0, decisions=25) == 0


def test_honest_pairs_seldom_show_a_pattern_and_arranged_ones_do():
    rng = Random(1)

    def patterns(wins, given_up=0, chance=0.5):
        found = trading.by_chance([Meeting(won, chance) for won in wins], len(wins), given_up)
        return [pattern for pattern, odds in found.items() if odds < trading.UNLIKELY]

    assert trading.at_least(2, [0.5, 0.5, 0.1]) == pytest.approx(0.3)
    assert sum(bool(patterns([rng.random() < 0.6 for _ in range(20)], 2, 0.6)) for _ in range(300)) <= 2
    assert patterns([False] * 12) == [Pattern.ONE_SIDED]
    assert patterns([True] * 12, chance=0.8) == []
    assert patterns([True, False] * 6) == [Pattern.TAKING_TURNS]
    assert patterns([True, True, False, False], given_up=4) == [Pattern.GIVEN_UP]


def finished(first, second, prs, winner=0, ending="played"):
    match, rng = make_match(terms_of(), (first, second), ready=False), Random(Match.objects.count())
    now = timezone.now()
    Match.objects.filter(pk=match.pk).update(
        status="finished", started_at=now, finished_at=now, winner=winner, ending=ending
    )
    summary = {"version": 1, "seats": [{"care": care(pr, rng)} for pr in prs]}
    Analysis.objects.create(match=match, status="done", summary=summary, decisions0=95, decisions1=95)
    return match.pk


@pytest.mark.django_db
def test_the_director_sees_the_evidence_and_nothing_else_changes(client):
    event = Event(5, accounts=True)
    one, two, three, four, five = (event[f"P{n}"].player for n in range(1, 6))
    matches = [finished(one, two, (12 if n < 5 else 0.3, 5), n % 3 % 2) for n in range(10)]
    for _ in range(4):
        finished(three, two, (12, 24))
        finished(four, five, (12, 12), ending="forfeit")
    before = event.tournament.revision
    found = api_as(event.owner).get(f"/api/v1/tournaments/{event.tournament.slug}/fair-play/").json()
    flagged, *others = found["players"]
    assert (flagged["player"], flagged["flags"]) == (one.username, ["beyond_people", "beyond_record"])
    assert flagged["matches"] == matches[5:]
    assert flagged["recent"]["high"] < 2 < flagged["record"]["low"] < 12 < flagged["record"]["high"]
    assert [each["flags"] for each in others] == [[]] * 4
    assert [(each["players"], each["flags"]) for each in found["pairs"]] == [
        ([two.username, three.username], ["thrown"]),
        ([four.username, five.username], ["given_up"]),
    ]
    client.force_login(event.owner)
    page = client.get(f"/admin/brackets/tournament/{event.tournament.pk}/fair-play/").text
    assert all(
        words in page for words in ("better than the best people", "4 ended by a forfeit", "far worse")
    )
    assert (event.status, event.tournament.revision) == ("running", before)

    type(one).objects.filter(pk=one.pk).update(is_engine=True)
    assert (
        "better than the best people"
        not in client.get(f"/admin/brackets/tournament/{event.tournament.pk}/fair-play/").text
    )
