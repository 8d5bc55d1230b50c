from datetime import timedelta

from django.utils import timezone

from players.services import mail
from tests.notifications.receivers import Browser
from tournaments.brackets.models import Pairing
from tournaments.brackets.services.scheduling import appointments
from tournaments.clubs.models import Club
from tournaments.festivals.models import Festival
from tournaments.notifications.selectors.calendars import feed_path
from tournaments.notifications.services import announcing, messaging, pushing, webhooks


def extend(world):
    event = world.event("chatty", 0, 0)
    pairing, soon = event.pairing_of("opponent"), (timezone.now() + timedelta(days=1)).replace(microsecond=0)
    appointments.propose(world.opponent, pairing, [soon])
    missed = world.event("missed", 0, 0).pairing_of("opponent")
    Pairing.objects.filter(pk=missed.pk).update(scheduled_at=timezone.now() - timedelta(hours=1))
    hook = webhooks.create(world.organiser, event.tournament, "https://hooks.invalid/in")
    club = Club.objects.create(name="Loud", slug="loud")
    club.directors.add(world.organiser)
    keys = Browser().keys
    world.names |= {
        "talk": pairing.pk,
        "unplayed": missed.pk,
        "soon": soon.isoformat(),
        "said": messaging.write(world.opponent, pairing, "Hello").pk,
        "notice": world.player.notices.get().pk,
        "announced": announcing.announce(world.organiser, event.tournament, "Lunch").pk,
        "hook": hook.pk,
        "delivery": webhooks.test(world.organiser, hook).pk,
        "loud": club.pk,
        "loud-days": Festival.objects.create(name="Loud days", slug="loud-days", owner=world.organiser).pk,
        "device": pushing.subscribe(world.player, "https://push.invalid/1", **keys).pk,
        "feed": feed_path(world.player).split("/")[-2],
        "feed-owner": world.player.pk,
        "confirm": mail._confirmer(world.opponent).sign(str(world.opponent.pk)),
        **keys,
    }
