"""Each kind of fault once, then the checks, then proof that each check can fail."""

import copy
import random
from collections import Counter

import pytest

from tests.journeys.faults import checks, kinds, notice_checks, people
from tests.journeys.faults.cluster import running_cluster
from tests.journeys.faults.trial import Trial


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("faults")) as cluster:
        trial = Trial(cluster, seed=1).run(len(kinds.SHARES))
        for process in cluster.site.processes:
            process.kill()  # or the workers would mend what the tests below spoil
        yield trial


@pytest.fixture(scope="module")
def evidence(trial):
    return trial.evidence()


@pytest.mark.parametrize("check", [*checks.CHECKS, *notice_checks.NOTICE_CHECKS])
def test_after_every_kind_of_fault(evidence, check):
    assert list(check(evidence)) == []


def test_the_faults_met_real_play(trial, evidence):
    assert sorted(name for name, _ in trial.recoveries) == sorted(kind.__name__ for kind in kinds.SHARES)
    assert len(evidence.events) >= people.EVENTS_AT_ONCE
    assert len(evidence.acknowledged) > 50
    assert trial.statuses[0] > 0
    assert trial.organiser.previewed
    assert len({call.headers["webhook-id"] for call in evidence.calls}) < len(evidence.calls)
    given_back = [sum(event.get("milliseconds", 0) for event in match["log"]) for match in evidence.matches]
    assert max(given_back) > (people.DELAY + people.RESERVE) * 1000


def test_no_request_got_a_500_and_no_process_ended_by_itself(trial):
    assert {status for status in trial.statuses if status >= 500} <= {503}, trial.cluster.site.logs
    assert trial.cluster.crashes == []


def test_each_check_finds_damage_done_to_the_database(trial, evidence):
    sql = trial.cluster.sql
    answered = {match_id: events[0]["seq"] for match_id, events in evidence.acknowledged}
    (lost, seq), (altered, _), (doubled, _), (flagged, _), *_ = answered.items()
    slug = evidence.events[0]["slug"]
    sql("DELETE FROM matches_matchevent WHERE match_id = %s AND seq = %s", lost, seq)
    sql("UPDATE matches_match SET snapshot = snapshot || '{\"since\": 0}' WHERE id = %s", altered)
    sql("UPDATE brackets_pairing SET match_id = NULL WHERE match_id = %s", doubled)
    sql("UPDATE matches_match SET ending = 'time' WHERE id = %s", flagged)
    sql("UPDATE brackets_tournament SET status = 'running' WHERE slug = %s", slug)
    spoilt = trial.evidence()
    assert [{breach.partition(":")[0] for breach in check(spoilt)} for check in checks.CHECKS] == [
        {f"match {lost}"},
        {f"match {lost}", f"match {altered}"},
        {f"match {doubled}"},
        {f"match {flagged}"},
        {slug},
    ]


def apply_a_move_twice(evidence):
    match_id, [move, *_] = next(each for each in evidence.acknowledged if each[1][0]["type"] == "move")
    log = next(match["log"] for match in evidence.matches if match["id"] == match_id)
    log.append(move | {"seq": len(log) + 1})


def accept_two_actions_at_one_seq(evidence):
    evidence.acknowledged.append(evidence.acknowledged[0])


def pair_a_round_twice(evidence):
    evidence.events[0]["pairings"] *= 2


def take_a_result_in_twice(evidence):
    next(each for each in evidence.events[0]["pairings"] if each["match"])["results"] += 1


def lose_a_notice(evidence):
    evidence.told["notices"].pop()


def tell_of_a_preview(evidence):
    evidence.told["notices"].append([1, "correct", evidence.events[0]["slug"]])


def repeat_a_webhook_with_a_new_id(evidence):
    call = next(each for each in evidence.calls if each.json["type"] == "pairing.finished")
    evidence.calls.append(call._replace(headers={"webhook-id": "msg_new"}))


@pytest.mark.parametrize(
    ("spoil", "check", "breach"),
    [
        (apply_a_move_twice, checks.acknowledged_actions_are_logged_once, "nobody sent"),
        (accept_two_actions_at_one_seq, checks.acknowledged_actions_are_logged_once, "acknowledged 2 times"),
        (pair_a_round_twice, checks.no_pairing_is_doubled, "paired 2 times"),
        (pair_a_round_twice, checks.no_pairing_is_doubled, "of at most"),
        (take_a_result_in_twice, checks.no_pairing_is_doubled, "2 results"),
        (lose_a_notice, notice_checks.no_notice_is_lost, ": no "),
        (tell_of_a_preview, notice_checks.none_is_doubled_or_for_a_change_that_rolled_back, "was not due"),
        (
            repeat_a_webhook_with_a_new_id,
            notice_checks.each_result_reached_its_webhook_under_one_id,
            "came under",
        ),
    ],
)
def test_the_checks_find_work_done_twice(evidence, spoil, check, breach):
    spoil(spoilt := copy.deepcopy(evidence))
    assert breach in " ".join(check(spoilt))


def test_a_hundred_faults_follow_the_shares_and_the_seed():
    faults = kinds.schedule(100, random.Random(1))
    assert Counter(faults) == kinds.SHARES
    assert faults == kinds.schedule(100, random.Random(1)) != kinds.schedule(100, random.Random(2))
