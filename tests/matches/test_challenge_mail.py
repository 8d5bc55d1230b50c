from datetime import timedelta

import pytest
from django.utils import timezone

from players.models import Letter
from tests.matches.factories import act, terms_of
from tests.players.factories import make_guest, make_player
from tournaments.matches.services import creation

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _mail(settings):
    settings.EMAIL_ENABLED = True


def reader(email="ann@example.org"):
    return make_player(email=email, wants_email=True)


def challenge(challenger, challenged):
    return creation.challenge(challenger, challenged.username, terms_of())


def test_one_challenger_causes_one_letter_a_day(time_machine):
    time_machine.move_to(timezone.now())
    ann, ben = reader(), make_player("ben7", name="Ben")
    for _ in range(3):
        match = act(challenge(ben, ann), "forfeit", seat=0)
        creation.rematch(match.pk, ben)
    assert "the account ben7." in Letter.objects.get().body
    time_machine.shift(timedelta(hours=25))
    challenge(ben, ann)
    assert Letter.objects.count() == 2


def test_one_address_hears_of_five_challengers_a_day_whichever_accounts_give_it():
    challenge(make_guest().player, reader())
    for _ in range(4):
        challenge(make_player(), reader())
        challenge(make_player(), reader("ANN@example.org"))
    assert Letter.objects.count() == 5
    challenge(make_player(), reader("cy@example.org"))
    assert Letter.objects.count() == 6
