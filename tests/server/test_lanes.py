"""Players come first, and a crowd that asks one thing gets one answer."""

import asyncio
import threading
import time
from itertools import count
from unittest import mock

import pytest
from django.conf import settings
from django.db import connection

from tournaments.core import arrival
from tournaments.matches.models import Match
from tournaments.server.streams import lookups
from tournaments.server.web import precedence
from tournaments.server.web.front import Front
from tournaments.server.web.lanes import THREADS, Lane, Sorter

TOKEN = {"authorization": "Bearer one"}
MOVE = "POST /api/v1/matches/7/actions/"
PAGE = "GET /tournaments/open/"


def scope_of(request, headers):
    method, address = request.split()
    path, _, query = address.partition("?")
    pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
    known = {"type": "http", "http_version": "1.1"}
    return known | {"method": method, "path": path, "query_string": query.encode(), "headers": pairs}


async def ask(front, request, headers=None):
    sent = []

    async def receive():
        return {"type": "http.request"}

    async def send(message):
        sent.append(message)

    async with asyncio.timeout(60):
        await front(scope_of(request, headers or {}), receive, send)
    return b"".join(message.get("body", b"") for message in sent).decode()


def front_for(view, status="200 OK", headers=()):
    def handler(environ, start_response):
        body = view(environ)
        start_response(status, list(headers))
        return [str(body).encode()]

    return Front(handler)


def start(*requests):
    return asyncio.gather(*requests)


@pytest.mark.parametrize(
    ("asked", "headers", "lane"),
    [
        (MOVE, TOKEN, Lane.PLAY),
        (MOVE, {"cookie": "csrftoken=a; sessionid=b"}, Lane.PLAY),
        ("GET /api/v1/matches/7/", TOKEN, Lane.PLAY),
        ("GET /api/v1/matches/7/steps/", TOKEN, Lane.PLAY),
        ("GET /api/v1/me/matches/", TOKEN, Lane.PLAY),
        ("GET /api/v1/matches/7/", {"cookie": "csrftoken=a"}, Lane.CROWD),
        ("GET /api/v1/matches/7/replay/", TOKEN, Lane.CROWD),
        (PAGE, TOKEN, Lane.CROWD),
        ("GET /matches/7/", TOKEN, Lane.ERRANDS),
        ("POST /api/v1/matches/7/hint/", TOKEN, Lane.ERRANDS),
        ("GET /admin/brackets/tournament/3/", TOKEN, Lane.ERRANDS),
        ("GET /healthz", {}, Lane.ERRANDS),
        ("GET /static/public/print/sheet.css", {}, Lane.ERRANDS),
        ("GET /tournaments/open/print/pairings/", {}, Lane.BULK),
        ("GET /tournaments/open/standings.csv", {}, Lane.BULK),
        ("GET /api/v1/tournaments/open/matches.zip", {}, Lane.BULK),
        ("GET /api/v1/matches/7/export.mat", TOKEN, Lane.BULK),
        ("GET /account/export/", TOKEN, Lane.BULK),
    ],
)
def test_each_request_has_its_lane(asked, headers, lane):
    assert Sorter().lane_of(scope_of(asked, headers)) is lane


def test_the_pool_of_connections_is_sized_for_the_lanes():
    assert sum(THREADS.values()) == settings.WEB_THREADS


def test_a_player_is_served_while_every_other_thread_is_stuck():
    free = threading.Event()

    def view(environ):
        arrival.current().is_onlooker = environ.get("HTTP_AUTHORIZATION") == "Bearer watcher"
        return "?" in environ["QUERY_STRING"] and free.wait(60)

    async def run():
        front, watcher = front_for(view), {"authorization": "Bearer watcher"}
        await ask(front, "GET /api/v1/matches/7/", watcher)
        others = (PAGE, "GET /tournaments/open/print/", "POST /account/sign-in/", "GET /api/v1/matches/7/")
        stuck = start(*(ask(front, f"{each}??{n}", watcher) for each in others for n in range(20)))
        await asyncio.sleep(0.1)
        answers = [await ask(front, each, TOKEN) for each in (MOVE, "GET /api/v1/matches/7/")]
        assert (answers, stuck.done()) == (["False"] * 2, False)
        free.set()
        assert set(await stuck) == {"True"}

    asyncio.run(run())


def test_moves_that_queue_have_their_flags_held_and_know_how_long_they_waited():
    free, held = threading.Event(), []

    async def hold(question):
        held.append(*question.args)
        free.set()

    async def run():
        front = front_for(lambda _: free.wait(60) and arrival.current().waited)
        return await start(*(ask(front, f"POST /api/v1/matches/{n}/actions/", TOKEN) for n in range(1, 11)))

    with mock.patch.object(lookups, "ask", hold):
        assert min(map(int, asyncio.run(run()))) >= 250
    assert held[0] == set(range(1, 11))


def test_a_reader_is_not_shut_out_by_a_move_that_never_ends():
    free = threading.Event()

    async def run():
        front = front_for(lambda environ: "matches" in environ["PATH_INFO"] and free.wait(60))
        stuck = start(ask(front, "GET /api/v1/matches/7/", TOKEN))
        assert await ask(front, PAGE) == "False"
        free.set()
        assert await stuck == ["True"]

    asyncio.run(run())


def answers_to(askers, **answer):
    numbers = count()

    async def run():
        front = front_for(lambda _: next(numbers), **answer)
        return await start(*(ask(front, *asker) for asker in askers))

    return asyncio.run(run())


def test_a_crowd_gets_one_answer():
    crowd = [(PAGE, {"x-forwarded-for": f"192.0.2.{n}", "user-agent": str(n)}) for n in range(100)]
    assert answers_to(crowd) == ["0"] * 100


@pytest.mark.parametrize("name", ["cookie", "authorization", "accept-language", "if-none-match", "host"])
def test_those_who_ask_differently_share_nothing(name):
    askers = [(PAGE, {name: "a"}), (PAGE, {name: "b"}), (PAGE,), (f"{PAGE}?round=2",)]
    assert len(set(answers_to(askers))) == 4


@pytest.mark.parametrize("answer", [{"status": "429 Later"}, {"headers": [("Set-Cookie", "csrftoken=a")]}])
def test_a_refusal_or_a_cookie_is_not_shared(answer):
    assert len(set(answers_to([(PAGE,)] * 10, **answer))) == 10


def test_nobody_gets_an_answer_that_was_begun_before_they_asked():
    begun, free, revision = threading.Event(), threading.Event(), [1]

    def view(environ):
        seen = revision[0]
        begun.set()
        return free.wait(60) and seen

    async def run():
        front = front_for(view)
        early = start(ask(front, PAGE))
        await asyncio.to_thread(begun.wait, 60)
        revision[0] = 2
        late = start(ask(front, PAGE), ask(front, PAGE))
        await asyncio.sleep(0.05)
        free.set()
        return await early + await late

    assert asyncio.run(run()) == ["1", "2", "2"]


def test_one_failure_does_not_fail_those_who_waited_with_it():
    numbers = count()

    async def run():
        front = front_for(lambda _: 2 // next(numbers))
        return await asyncio.gather(ask(front, PAGE), ask(front, PAGE), return_exceptions=True)

    failed, answered = asyncio.run(run())
    assert (type(failed), answered) == (ZeroDivisionError, "2")


@pytest.mark.django_db(transaction=True)
def test_a_reader_that_has_begun_stands_aside_at_its_next_query(monkeypatch):
    monkeypatch.setattr(precedence, "SECONDS_ASIDE", 60)
    reading, moving, done = threading.Event(), threading.Event(), []

    def view(environ):
        if environ["REQUEST_METHOD"] == "GET":
            reading.set()
            moving.wait(60)
            Match.objects.exists()
            connection.close()
        else:
            moving.set()
            time.sleep(0.15)
        done.append(environ["REQUEST_METHOD"])

    async def run():
        front = front_for(view)
        reader = start(ask(front, PAGE))
        await asyncio.to_thread(reading.wait, 60)
        await start(ask(front, "POST /api/v1/me/matches/", TOKEN), reader)

    asyncio.run(run())
    assert done == ["POST", "GET"]
