import pytest

from tests.players.factories import make_organiser
from tournaments.clubs.models import Club


@pytest.fixture
def director(db):
    return make_organiser()


@pytest.fixture
def club(director):
    club = Club.objects.create(name="The club", slug="club")
    club.directors.add(director)
    return club
