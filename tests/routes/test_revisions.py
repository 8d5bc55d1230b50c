"""Whatever a route changes that the public can see, it changes the edition that the caches go by."""

import pytest
from django.db import transaction

from tests.routes.test_roles import ROLES, TABLE, Caller
from tests.routes.world import World
from tournaments.brackets.models import Tournament
from tournaments.brackets.selectors import editions

pytestmark = pytest.mark.django_db

UNSHOWN = {"revision", "advance_due", "advance_from", "owner_id"}


def shown(tournament):
    """More than any page shows: every column of the event, its stages, entries, players and pairings."""
    pairings = tournament.pairings.published()
    return (
        {
            name: value
            for name, value in Tournament.objects.values().get(pk=tournament.pk).items()
            if name not in UNSHOWN
        },
        list(tournament.stages.values()),
        list(tournament.entries.values()),
        list(tournament.entries.values_list("player__name", "player__username", "player__user")),
        list(pairings.values()),
        list(pairings.values_list("match__started_at", "match__score0", "match__score1")),
    )


def states():
    return {each.pk: (editions.of_event(each.slug).stamp, shown(each)) for each in Tournament.objects.all()}


def test_no_route_changes_an_event_behind_its_editions_back():
    world = World()
    callers, before, changes = [Caller(world, role) for role in ROLES], states(), 0
    for row in (row for row in TABLE if row.method != "GET"):
        allowed = [each for each, got in zip(callers, row.statuses, strict=True) if got[0] in "23"]
        for caller in allowed[:1]:
            with transaction.atomic():
                caller._send(row, world.fill(row.path))
                for pk, (stamp, columns) in states().items():
                    if pk in before and columns != before[pk][1]:
                        assert stamp != before[pk][0], row
                        changes += 1
                transaction.set_rollback(True)
    assert changes >= 50
