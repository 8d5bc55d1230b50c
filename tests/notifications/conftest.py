import pytest
from django.utils import timezone

from tests.notifications.receivers import Receiver


@pytest.fixture
def clock(time_machine):
    """Time runs, and `shift` moves it on."""
    time_machine.move_to(timezone.now())
    return time_machine


@pytest.fixture
def receiver(settings):
    settings.WEBHOOK_HOSTS = ["127.0.0.1"]
    with Receiver() as listening:
        yield listening
