"""What every route shares: bodies, errors, pages, and a default that denies."""

import json
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import numpy
import pytest
from django.db import OperationalError
from django.urls import path
from django.utils.translation import gettext_lazy
from rest_framework import generics, serializers
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.renderers import JSONRenderer
from rest_framework.response import Response
from rest_framework.test import APIClient
from rest_framework.views import APIView

from config.urls import handler400, handler404, handler500  # noqa: F401 (this module is the URLconf)
from engine.rules.errors import Illegal, Impossible, NotNow, OutOfTurn
from tests.players.factories import make_user, token_for
from tournaments.core.api.parsers import MAX_BYTES, MAX_DEPTH
from tournaments.core.api.renderers import Json
from tournaments.core.queue import Due
from tournaments.core.refusals import Conflict, TooOften

pytestmark = pytest.mark.urls(__name__)

FAILURES = {
    "conflict": Conflict("Too late.", code="stale"),
    "often": TooOften("Slow down.", retry_after=7),
    "illegal": Illegal("You must play the 6."),
    "impossible": Impossible("A side has 16 checkers."),
    "turn": OutOfTurn("It is not your turn."),
    "not-now": NotNow("You cannot double."),
    "outage": OperationalError("server closed the connection"),
    "bug": KeyError("secret"),
}


class Stage(serializers.Serializer):
    rounds = serializers.IntegerField(min_value=1)


class Event(serializers.Serializer):
    stages = Stage(many=True)


class Echo(APIView):
    permission_classes = [AllowAny]

    def get(self, request, name):
        raise FAILURES[name]

    def post(self, request, name):
        if name == "event":
            Event(data=request.data).is_valid(raise_exception=True)
        return Response(request.data)


class Private(Echo):
    permission_classes = [IsAuthenticated]


class Forgetful(APIView):
    def get(self, request):
        return Response({})


class Numbers(generics.GenericAPIView):
    permission_classes = [AllowAny]

    def get(self, request):
        return self.get_paginated_response(self.paginate_queryset(list(range(6))))


urlpatterns = [
    path("api/echo/<name>/", Echo.as_view()),
    path("api/private/<name>/", Private.as_view()),
    path("api/forgetful/", Forgetful.as_view()),
    path("api/numbers/", Numbers.as_view()),
]


def post_raw(api, body):
    return api.post("/api/echo/raw/", body, content_type="application/json")


def nested(depth):
    return '{"a":' + "[" * (depth - 1) + "]" * (depth - 1) + "}"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{", "not valid JSON"),
        (b'{"a": "\xff"}', "not valid JSON"),
        ("[1]", "JSON object"),
        ("null", "JSON object"),
        ('{"a": "\\u0000"}', "NUL"),
        ('{"\\ud800": 1}', "surrogate"),
        ('{"a": NaN}', "finite"),
        ('{"a": 1e999}', "finite"),
        pytest.param('{"a": ' + "9" * 5000 + "}", "digits", id="huge"),
        pytest.param(nested(MAX_DEPTH + 1), "nested", id="deep"),
        pytest.param(nested(100_000), "nested", id="deeper than the stack"),
    ],
)
def test_an_unusable_body_is_refused_with_its_cause(api, body, cause):
    response = post_raw(api, body)
    assert response.status_code == 400
    assert cause in response.json()["detail"]


@pytest.mark.parametrize("body", [nested(MAX_DEPTH), '{"name": "Zo\\u00eb \\ud83c\\udfb2"}', "\ufeff{}"])
def test_a_body_within_the_limits_arrives_whole(api, body):
    assert post_raw(api, body).json() == json.loads(body.removeprefix("\ufeff"))


def test_a_large_body_is_413(api):
    assert post_raw(api, json.dumps({"a": "x" * MAX_BYTES})).status_code == 413


def test_a_form_body_is_told_what_to_send(api):
    response = api.post("/api/echo/raw/", '{"a": 1}', content_type="application/x-www-form-urlencoded")
    assert response.status_code == 415
    assert "Content-Type: application/json" in response.json()["detail"]


@pytest.mark.parametrize(
    ("name", "status", "code"),
    [
        ("conflict", 409, "stale"),
        ("often", 429, "too_often"),
        ("illegal", 400, "illegal"),
        ("impossible", 400, "impossible"),
        ("turn", 403, "out_of_turn"),
        ("not-now", 409, "not_now"),
    ],
)
def test_a_refusal_keeps_its_sentence(api, name, status, code):
    response = api.get(f"/api/echo/{name}/")
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert response.json()["detail"] == str(FAILURES[name])
    assert response.get("Retry-After") == ("7" if name == "often" else None)


def test_nested_fields_are_named_by_their_path(api):
    body = api.post("/api/echo/event/", {"stages": [{"rounds": 1}, {"rounds": 0}]}).json()
    assert list(body["fields"]) == ["stages.1.rounds"]
    assert body["detail"].startswith("stages.1.rounds: ")


@pytest.mark.parametrize(
    ("address", "status", "code"),
    [
        ("/api/nowhere/", 404, "not_found"),
        ("/api/echo/a%00b/", 400, "invalid"),
        ("/api/numbers/?q=%00", 400, "invalid"),
        ("/api/numbers/?limit=0", 400, "invalid"),
        (f"/api/numbers/?offset={10**30}", 400, "invalid"),
        ("/api/private/bug/", 401, "not_authenticated"),
        ("/api/echo/outage/", 503, "unavailable"),
        ("/api/echo/bug/", 500, "server_error"),
    ],
)
def test_every_error_has_one_shape(api, address, status, code):
    api.raise_request_exception = False
    response = api.get(address)
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert "secret" not in response.json()["detail"]


def test_a_route_that_names_no_permission_is_closed_to_everyone(api):
    api.force_authenticate(make_user("root", is_superuser=True, is_staff=True))
    response = api.get("/api/forgetful/")
    assert (response.status_code, response.json()["code"]) == (403, "forbidden")


def test_following_next_gives_each_row_once(api):
    address, pages = "/api/numbers/?limit=3", []
    while address:
        page = api.get(address).json()
        pages.append(page["results"])
        address = page["next"]
    assert pages == [[0, 1, 2], [3, 4, 5]]


def test_a_session_needs_the_csrf_token_and_a_bearer_token_does_not(db):
    user, secret = make_user("anna"), "k" * 32
    browser = APIClient(enforce_csrf_checks=True)
    browser.force_login(user)
    browser.cookies["csrftoken"] = secret
    assert browser.post("/api/private/x/", {}).status_code == 403
    assert browser.post("/api/private/x/", {}, headers={"X-CSRFToken": secret}).status_code == 200
    elsewhere = {"X-CSRFToken": secret, "Origin": "http://other.example"}
    assert browser.post("/api/private/x/", {}, headers=elsewhere).status_code == 403
    program = APIClient(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token_for(user)}"})
    assert program.post("/api/private/x/", {}).status_code == 200


def test_a_post_without_its_final_slash_is_sent_on_as_a_post(api):
    answer = api.post("/api/echo/raw", {"a": 1})
    assert (answer.status_code, answer["Location"]) == (308, "/api/echo/raw/")


@pytest.mark.parametrize(
    "value",
    [
        datetime(2026, 1, 2, 3, 4, 5, 678901, UTC),
        timedelta(days=1),
        Decimal("1.50"),
        {1: (2, 3), "é😀": None},
        Due("task", (1,), date(2026, 1, 2)),
        numpy.float64(0.1),
        gettext_lazy("Yes"),
        10**19 * 9,
    ],
)
def test_answers_are_written_as_drf_would_write_them(value):
    assert Json().render([value]) == JSONRenderer().render([value])
