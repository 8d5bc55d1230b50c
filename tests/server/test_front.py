import asyncio
import threading

import pytest
from django.http import HttpResponse, StreamingHttpResponse

from tournaments.server.web.front import Front

SCOPE = {
    "type": "http",
    "method": "POST",
    "path": "/",
    "query_string": b"",
    "http_version": "1.1",
    "headers": [],
}


def serve(view, sent, on_send=lambda message: None):
    """Fills `sent` with the ASGI messages, and with "closed" when the response is."""

    def handler(environ, start_response):
        response = view(environ["wsgi.input"].read())
        response.close = lambda: sent.append("closed")
        start_response(f"{response.status_code} Fine", [("Set-Cookie", " a=1"), ("Set-Cookie", "b=é")])
        return response

    async def send(message):
        sent.append(message)
        on_send(message)

    async def receive():
        return {"type": "http.request", "body": b"asked"}

    asyncio.run(Front(handler)(SCOPE, receive, send))


def test_a_whole_answer_is_sent_and_closed():
    serve(lambda body: HttpResponse(body.upper(), status=201), sent := [])
    headers = [(b"set-cookie", b"a=1"), (b"set-cookie", b"b=\xe9")]
    sent.remove("closed")
    assert sent == [
        {"type": "http.response.start", "status": 201, "headers": headers},
        {"type": "http.response.body", "body": b"ASKED", "more_body": True},
        {"type": "http.response.body", "body": b""},
    ]


def test_a_download_is_sent_as_it_is_made():
    first_sent = threading.Event()

    def parts():
        yield b"one"
        assert first_sent.wait(60)
        yield b"two"

    serve(lambda _: StreamingHttpResponse(parts()), sent := [], lambda _: first_sent.set())
    sent.remove("closed")
    assert [(each.get("body"), each.get("more_body", False)) for each in sent] == [
        (None, False),
        (b"one", True),
        (b"two", True),
        (b"", False),
    ]


def test_a_download_that_fails_is_never_passed_off_as_whole():
    def parts():
        yield b"one"
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        serve(lambda _: StreamingHttpResponse(parts()), sent := [])
    sent.remove("closed")
    assert sent[-1] == {"type": "http.response.body", "body": b"one", "more_body": True}


def test_no_thread_waits_for_a_slow_reader():
    closed = threading.Event()

    def handler(environ, start_response):
        start_response("200 OK", [])
        yield from [b"part"] * 100
        closed.set()

    async def receive():
        return {"type": "http.request"}

    async def send(message):
        assert await asyncio.to_thread(closed.wait, 60)

    asyncio.run(Front(handler)(SCOPE, receive, send))
