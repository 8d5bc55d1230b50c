"""Each input of each form in tables/ is spoilt in turn, and no page answers with a server error."""

import json
from itertools import cycle

from django.db import transaction

from tests.routes.test_roles import ROLES, TABLE, Caller
from tests.routes.world import World

JUNK = ("", "9" * 30, "-é" * 300, "NaN", "²")


def test_junk_in_a_form_is_no_server_error(db):
    world, junk, errors, sent = World(), cycle(JUNK), [], 0
    callers = [Caller(world, role) for role in ROLES]
    for row in (row for row in TABLE if row.part != "api" and row.method == "POST"):
        allowed = [each for each, status in zip(callers, row.statuses, strict=True) if status[0] in "23"]
        body = json.loads(world.fill(row.body) or "{}")
        for name in sorted(body.keys() - {"do", "file"}) if allowed else ():
            spoilt = row._replace(body=json.dumps(body | {name: next(junk)}))
            allowed[-1].browser.raise_request_exception = False
            with transaction.atomic():
                if allowed[-1]._send(spoilt, world.fill(row.path)).status_code >= 500:
                    errors.append(f"{row.path} {spoilt.body[:120]}")
                transaction.set_rollback(True)
            sent += 1
    assert errors == []
    assert sent > 100
