"""A festival with a break to come, a reserved table, qualifiers, pairs and two encounters."""

from datetime import timedelta

from django.utils import timezone

from tests.brackets.events import KNOCKOUT, Event
from tournaments.brackets.models import Result
from tournaments.brackets.services.entries import joining
from tournaments.brackets.services.entries.joining import Entrant
from tournaments.brackets.services.lifecycle import staff
from tournaments.brackets.services.results.revisions import Outcome
from tournaments.brackets.services.teams import boards
from tournaments.festivals.services import breaks, reservations, setup


def extend(world):
    organiser = world.organiser
    festival = setup.create(organiser, {"name": "Spring", "slug": "spring", "tables": 9})
    resting = setup.create(organiser, {"name": "Resting", "slug": "resting"})
    breaks.hold(organiser, resting)
    reservations.reserve(organiser, festival, 9)
    later = breaks.hold(organiser, festival, starts_at=timezone.now() + timedelta(hours=3))
    world.names |= {"spring": festival.pk, "resting": resting.pk, "break": later.pk}

    blitz = Event(
        0, {"format": "qualifier", "size": 4}, KNOCKOUT, owner=organiser, slug="blitz", festival=festival
    )
    staff.add_assistant(organiser, blitz.tournament, world.users["assistant"])
    for name in ("Q1", "Q2", "Q3", "Q4", "Q5"):
        blitz.enter(name)
    world.names |= {"blitz": blitz.tournament.pk, "blitz.winner": blitz["Q1"].pk}
    world.names["blitz.match"] = blitz.pairing_of("Q1").pk

    _sides(world, "doubles", start=False, sides="pair", registration_open=True)
    partners = Event(0, start=False, owner=organiser, slug="partners", sides="pair", registration_open=True)
    staff.add_assistant(organiser, partners.tournament, world.users["assistant"])
    world.names["partners"] = partners.tournament.pk
    _sides(world, "captains", sides="team", boards=2, line_ups=True)
    squads = _sides(world, "squads", sides="team", boards=2)
    boards.record(organiser, squads.open()[0], 2, Outcome(Result.Kind.PLAYED, squads["Ours"].pk))


def _sides(world, slug, start=True, **settings):
    event = Event(0, start=False, owner=world.organiser, slug=slug, **settings)
    staff.add_assistant(world.organiser, event.tournament, world.users["assistant"])
    for name, user in (("Ours", world.player), ("Theirs", world.opponent)):
        members = [Entrant(player=user.player), Entrant(name=f"Second of {name.lower()}")]
        entry = joining.enter(world.organiser, event.tournament, Entrant(name=name, members=members))
        world.names[f"{slug}.{name.lower()}"] = entry.pk
    ours = event["Ours"].player
    world.names |= {slug: event.tournament.pk, f"{slug}.side": ours.username}
    world.names[f"{slug}.second"] = ours.people[1].username
    world.names[f"{slug}.line-up"] = [person.pk for person in reversed(ours.people)]
    if start:
        event.start()
        world.names[f"{slug}.match"] = event.open()[0].pk
    return event
