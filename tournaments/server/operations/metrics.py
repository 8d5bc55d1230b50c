"""Prometheus metrics. Requests and streams are one `crawford serve`'s; the rest is the installation's."""

import os
import time
from collections.abc import Callable

from django.db.models import Count
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    REGISTRY,
    CollectorRegistry,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector
from rest_framework.permissions import IsAdminUser
from rest_framework.request import Request
from rest_framework.views import APIView

from tournaments.brackets.models import Tournament
from tournaments.matches.models import Match
from tournaments.server.operations.health import overdue_seconds

METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"}
#: The variable that names the folder in which several web processes keep their counts.
SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"

REQUESTS = Histogram("crawford_request_seconds", "Time to answer a request.", ["method", "route", "status"])
OPEN_STREAMS = Gauge("crawford_open_streams", "Streams that this server holds.", multiprocess_mode="livesum")
OVERDUE = Gauge(
    "crawford_overdue_seconds",
    "Age of the oldest work that is due and not done.",
    ["queue"],
    multiprocess_mode="mostrecent",
)
MATCHES = Gauge("crawford_matches", "Unfinished matches.", ["status"], multiprocess_mode="mostrecent")
TOURNAMENTS = Gauge("crawford_running_tournaments", "Tournaments under way.", multiprocess_mode="mostrecent")


class Timing:
    """Middleware. Labels hold the route's pattern and never the path, so they are few and name nobody."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        began = time.perf_counter()
        response = self.get_response(request)
        method = request.method if request.method in METHODS else "other"
        route = f"/{request.resolver_match.route}" if request.resolver_match else "other"
        REQUESTS.labels(method, route, response.status_code).observe(time.perf_counter() - began)
        return response


class Metrics(APIView):
    permission_classes = [IsAdminUser]
    schema = None

    def get(self, request: Request) -> HttpResponse:
        for queue, seconds in overdue_seconds().items():
            OVERDUE.labels(queue).set(seconds)
        unfinished = (Match.Status.WAITING, Match.Status.PLAYING)
        under_way = Match.objects.filter(finished_at=None)  # unlike the status, this is in an index
        counts = dict(under_way.values_list("status").annotate(Count("pk")))
        for status in unfinished:
            MATCHES.labels(status).set(counts.get(status, 0))
        TOURNAMENTS.set(Tournament.objects.filter(status=Tournament.Status.RUNNING).count())
        return HttpResponse(generate_latest(_registry()), content_type=CONTENT_TYPE_LATEST)


def _registry() -> CollectorRegistry:
    """A scraper cannot choose among the processes on one port, so whichever answers speaks for them all."""
    if SHARED_FOLDER not in os.environ:
        return REGISTRY
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    ProcessCollector(registry=registry)
    return registry
