"""Server-sent events on real servers, with and without Redis."""

import itertools
from contextlib import ExitStack

import pytest

from tests.support.processes import wait_for


def new_match(site, prefix):
    first, second = site.player(f"{prefix}-anna"), site.player(f"{prefix}-boris")
    match = first.post("matches/", preset="standard", opponent=second.username)
    return match["id"], (first, second)


def play(match_id, players, rounds=2):
    for _ in range(rounds):
        for player in players:
            match = player.step(match_id)
    return match["seq"]


def seqs_until(frames, last):
    seqs = []
    while last not in seqs:
        frame = next(frames)
        assert frame["id"] == str(frame["data"]["seq"]) and "event" not in frame
        seqs.append(frame["data"]["seq"])
    return seqs


def test_a_stream_gives_the_log_and_then_each_new_event(shared_server):
    match_id, players = new_match(shared_server, "log")
    play(match_id, players)
    with shared_server.client().stream(f"matches/{match_id}/stream/") as frames:
        last = play(match_id, players)
        streamed = [frame["data"] for frame in itertools.islice(frames, last)]
    assert streamed == players[0].all(f"matches/{match_id}/events/")


def test_a_stream_resumes_after_the_last_event_seen(shared_server):
    match_id, players = new_match(shared_server, "resume")
    last = play(match_id, players)
    with shared_server.client().stream(f"matches/{match_id}/stream/?after=0", last_event_id=2) as frames:
        assert seqs_until(frames, last) == list(range(3, last + 1))


def test_a_stream_can_carry_the_match_itself(shared_server):
    match_id, players = new_match(shared_server, "state")
    last = play(match_id, players)
    with shared_server.client().stream(f"matches/{match_id}/stream/?state=1&after={last}") as frames:
        state = next(frames)
    assert (state["event"], state["data"]["seq"], state["data"]["legal_actions"]) == ("state", last, [])


def test_a_player_hears_of_a_challenge_and_of_a_gap(shared_server):
    anna, boris = shared_server.player("news-anna"), shared_server.player("news-boris")
    with boris.stream("players/NEWS-boris/stream/") as frames:
        anna.post("matches/", preset="standard", opponent="news-boris")
        assert next(frames)["data"] == {"type": "changed"}
    with boris.stream("players/news-boris/stream/", last_event_id=0) as frames:
        assert next(frames)["data"] == {"type": "changed"}


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "matches/999999/stream/", 404),
        ("GET", f"matches/{'9' * 30}/stream/", 404),
        ("GET", "matches/1/stream/?after=soon", 400),
        ("GET", "tournaments/none/stream/", 404),
        ("GET", "tournaments/a%00b/stream/", 404),
        ("GET", "players/nobody/stream/", 404),
        ("POST", "ratings/stream/", 405),
    ],
)
def test_a_stream_that_cannot_be_had_is_refused_like_any_route(shared_server, method, path, status):
    response = shared_server.client().http.request(method, path)
    assert (response.status_code, set(response.json())) == (status, {"code", "detail"})


def test_streams_are_capped_freed_and_no_bar_to_stopping(site):
    site.env["CRAWFORD_MAX_STREAMS"] = "2"
    site.add_web().start()
    client = site.client()

    def status():
        with client.http.stream("GET", "ratings/stream/") as response:
            return response.status_code

    with client.stream("ratings/stream/") as kept:
        with ExitStack() as stack:
            stack.enter_context(client.stream("ratings/stream/"))
            assert status() == 429
        wait_for(lambda: status() == 200, "the closed stream's place to be free")
        site.web.stop()
        assert list(kept) == []
    assert site.web.child.returncode == 0


def test_streams_and_bots_go_on_while_redis_is_away(cluster, redis_server):
    anna = cluster.player("anna")
    match_id = anna.post("matches/", preset="no-cube", opponent="bot-easy")["id"]

    def play_on(turns=2):
        goal = len(anna.acknowledged) + turns
        wait_for(lambda: anna.step(match_id) and len(anna.acknowledged) >= goal, "the bot to reply")
        return anna.acknowledged[-1][2]

    with anna.stream(f"matches/{match_id}/stream/") as frames, anna.stream("ratings/stream/") as notices:
        seqs = seqs_until(frames, play_on())
        redis_server.kill()
        seqs += seqs_until(frames, play_on())
        assert next(notices)["data"] == {"type": "changed"}
        redis_server.start()
        seqs += seqs_until(frames, play_on())
    assert seqs == list(range(1, len(seqs) + 1))
