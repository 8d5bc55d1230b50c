"""No contact detail, federation number or claim link leaves its club, by any route that can be read."""

from django.db import transaction

from tests.routes.test_roles import TABLE, Caller
from tests.routes.world import World


def test_only_its_directors_see_what_a_club_keeps_of_its_members(db):
    world, seen = World(), {}
    for role in ("anonymous", "player", "assistant", "rival", "organiser"):
        caller, seen[role] = Caller(world, role), set()
        for row in (row for row in TABLE if row.subject == "clubs"):
            with transaction.atomic():
                content = caller._send(row, world.fill(row.path)).getvalue().decode()
                transaction.set_rollback(True)
            seen[role] |= {secret for secret in world.club_secrets if secret in content}
    assert seen.pop("organiser") == set(world.club_secrets)
    assert not any(seen.values()), seen
