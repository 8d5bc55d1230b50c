import io
import random
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.players.factories import bot, make_guest, make_player
from tournaments.formats.ratings import Strength, after_match
from tournaments.ratings.models import Change, Rating, Result
from tournaments.ratings.selectors import ratings_of, standing_results
from tournaments.ratings.services import record, replay_all, retract

pytestmark = pytest.mark.django_db


def hour(n):
    return datetime(2026, 1, 1, tzinfo=UTC) + timedelta(hours=n)


def stored():
    return {each.player_id: Strength(each.rating, each.experience) for each in Rating.objects.all()}


def by_the_formula():
    players = defaultdict(Strength)
    for each in standing_results().order_by("at", "place"):
        won, lost = each.winner_id, each.loser_id
        players[won], players[lost] = after_match(players[won], players[lost], each.length)
    return players


def histories():
    fields = [field.attname for field in Change._meta.fields if field.name != "id"]
    return set(Change.objects.values_list(*fields)), set(Rating.objects.values_list())


def test_a_result_counts_once():
    ann, bob, cat = make_player(), make_player(), make_player()
    record("a", ann, bob, 7, hour(0))
    record("a", ann, bob, 7, hour(1))
    expected = {ann.pk: 1526.087, bob.pk: 1473.913, cat.pk: 1500}
    assert ratings_of(expected) == pytest.approx(expected, abs=0.001)
    assert Result.objects.count() == 1


def test_a_correction_equals_entering_it_right_and_deletes_nothing():
    a, b, c, x, y, z = (make_player() for _ in range(6))
    record("wrong", b, a, 7, hour(0))
    record("next", a, c, 5, hour(1))
    record("wrong", a, b, 7, hour(9))
    record("right", x, y, 7, hour(0))
    record("then", x, z, 5, hour(1))
    now = stored()
    assert [now[each.pk] for each in (a, b, c)] == [now[each.pk] for each in (x, y, z)]
    assert Result.objects.get(withdrawn_at__isnull=False).winner == b


def test_retracting_the_only_result_leaves_both_unrated():
    record("a", make_player(), make_player(), 3, hour(0))
    retract("a")
    retract("a")
    assert (stored(), Change.objects.count(), Result.objects.count()) == ({}, 0, 1)


def test_bots_guests_and_playing_oneself_are_unrated():
    ann = make_player()
    for other in (bot(), make_guest().player, ann):
        record("a", ann, other, 3, hour(0))
        record("b", other, ann, 3, hour(0))
    assert not Result.objects.exists()


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_results_corrections_and_retractions_equals_a_clean_replay(seed):
    rng = random.Random(seed)
    players = [make_player() for _ in range(3 + seed)]
    for _ in range(40):
        key = str(rng.randrange(15))
        if rng.random() < 0.2:
            retract(key)
        else:
            record(key, *rng.sample(players, 2), rng.choice([1, 7]), hour(rng.randrange(6)))
        assert stored() == by_the_formula()
    kept = histories()
    assert replay_all() == 0
    assert histories() == kept


def test_a_new_result_costs_the_same_after_many():
    ann, bob = make_player(), make_player()
    costs = []
    for n in range(30):
        with CaptureQueriesContext(connection) as queries:
            record(str(n), ann, bob, 5, hour(n))
        costs.append(len(queries))
    assert costs[1] == costs[-1] <= 13


def test_the_command_repairs_a_damaged_rating():
    ann = make_player()
    record("a", ann, make_player(), 7, hour(0))
    Rating.objects.filter(player=ann).update(rating=9000)
    call_command("replay_ratings", stdout=(out := io.StringIO()))
    assert "Ratings corrected: 1." in out.getvalue()
    assert stored() == by_the_formula()


@pytest.mark.django_db(transaction=True)
def test_workers_that_race_and_repeat_lose_nothing():
    players = [make_player() for _ in range(4)]
    rng = random.Random(1)
    results = [(str(n), *rng.sample(players, 2), 5, hour(n)) for n in range(12)]

    def work(seed):
        try:
            for result in random.Random(seed).sample(results, len(results)):
                record(*result)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert Result.objects.count() == 12
    assert stored() == by_the_formula()
