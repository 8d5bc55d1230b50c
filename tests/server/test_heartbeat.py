"""A restart counts as an outage however quick it is."""

from datetime import UTC, datetime

import pytest
import time_machine
from django.utils import timezone

from tournaments.matches.models import Uptime
from tournaments.server.web import heartbeat

pytestmark = pytest.mark.django_db


@pytest.fixture
def down_after():
    """The total downtime in milliseconds, once a heart has beaten three seconds on."""
    with time_machine.travel(datetime(2027, 3, 6, 19, tzinfo=UTC), tick=False) as clock:

        def beat(heart):
            clock.shift(3)
            heart.beat()
            return Uptime.objects.get().down

        yield beat


def test_a_web_process_that_starts_again(down_after):
    first, second = heartbeat.Heart(), heartbeat.Heart()
    assert [down_after(heart) for heart in (first, first, second, second)] == [0, 0, 3000, 3000]


def test_a_database_that_starts_again(down_after, monkeypatch):
    heart = heartbeat.Heart()
    assert [down_after(heart), down_after(heart)] == [0, 0]
    restarted = timezone.now()
    monkeypatch.setattr(heartbeat, "_database_started", lambda: restarted)
    assert [down_after(heart), down_after(heart)] == [3000, 3000]
