"""Requests that arrive together leave one outcome."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from tests.matches.factories import assert_replays, make_match, reload
from tests.players.factories import api_as, make_player

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(match, route, *requests):
    barrier = Barrier(len(requests))

    def post(client, body):
        barrier.wait(timeout=60)
        try:
            return client.post(f"/api/v1/matches/{match.pk}/{route}/", body).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as pool:
        sent = [pool.submit(post, client, body) for client, body in [(api_as(p), b) for p, b in requests]]
    assert_replays(match)
    return sorted(each.result() for each in sent)


def test_two_moves_and_a_forfeit():
    match = make_match()
    moves = [{"seq": match.seq, "action": "move", "play": play} for play in ("8/5 6/5", "13/9")]
    forfeit = (match.player1, {"seq": match.seq, "action": "forfeit"})
    assert at_once(match, "actions", *((match.player0, move) for move in moves), forfeit) == [200, 409, 409]
    assert reload(match).seq == match.seq + 1


def test_both_seats_ready():
    match = make_match(ready=False)
    assert at_once(match, "actions", *((player, {"action": "ready"}) for player in match.players)) == [
        200,
        200,
    ]
    assert match.events.filter(data__type="game_started").count() == 1


def test_two_friends_for_one_seat():
    match = make_match(players=(make_player(), None), ready=False)
    assert at_once(match, "join", *((make_player(), {"invite": match.invite}) for _ in range(2))) == [
        200,
        409,
    ]
